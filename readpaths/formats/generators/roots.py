"""Links that name a file from one of a site's own folders, rather than from the page."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote

from readpaths.formats import site_links
from readpaths.formats.sources import beside

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript


def rooted(markdown: str, manuscript: "Manuscript", *folders: str) -> str:
    """With such links written from the source's top. Each of `folders` ends in a slash."""
    source = manuscript.generators[0].source

    def restate(link: str) -> str | None:
        path = re.sub(r"^(@site)?/", "", link)
        files = (beside(manuscript.file, link), *(beside(folder, path) for folder in folders))
        file = next((each for each in files if each and source.read(each) is not None), None)
        return f"/{quote(file)}" if file and file != files[0] else None

    return site_links.rewrite_targets(markdown, restate)
