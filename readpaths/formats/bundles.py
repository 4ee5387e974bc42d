"""Finds another program's export, whether it is given by itself or in a folder or zip."""

from collections.abc import Callable

from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import Source

# What our own zip of a path calls its document.
PATH_DOCUMENT = "path.json"
_MOST_TRIED = 20


def find_export(source: Source, suffix: str, is_it: Callable[[bytes], bool]) -> bytes | None:
    """A folder with pages of its own is a site, whatever old export lies about in it."""
    if source.data is not None:
        return source.data if is_it(source.data) else None
    if any(MARKDOWN.search(name) and "themes/" not in name for name in source.names):
        return None
    names = (name for name in source.names if name.lower().endswith(suffix))
    nearest = sorted(names, key=lambda name: name.count("/"))[:_MOST_TRIED]
    return next((data for name in nearest if (data := source.read(name)) and is_it(data)), None)


def zipped_document(source: Source) -> bytes | None:
    return find_export(source, PATH_DOCUMENT, bool) if PATH_DOCUMENT in source.names else None
