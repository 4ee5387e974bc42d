"""Finds the outline in a folder or a zip."""

import posixpath

from readpaths.formats.files import Unreadable
from readpaths.formats.sources import Source

USUAL_NAMES = ("summary.md", "readme.md", "llms.txt", "index.md")


def find_outline(source: Source) -> tuple[str, bytes]:
    """The outline's name within the source, and its content."""
    if source.data is not None:
        return source.name, source.data
    for usual in USUAL_NAMES:
        for name in source.names:
            if posixpath.basename(name).lower() == usual:
                return name, source.read(name) or b""
    raise Unreadable("There is no outline here, such as a SUMMARY.md or a README.md.")
