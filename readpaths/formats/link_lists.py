"""The lists of links that other programs export, each read as an outline."""

from readpaths.formats.bookmarks import is_bookmarks, read_bookmarks
from readpaths.formats.bundles import find_export
from readpaths.formats.files import Unreadable
from readpaths.formats.opml import is_opml, read_opml
from readpaths.formats.outline import Outline
from readpaths.formats.sources import Source

_FORMATS = {".html": (is_bookmarks, read_bookmarks), ".opml": (is_opml, read_opml)}


def is_link_list(source: Source) -> bool:
    return any(find_export(source, suffix, is_it) for suffix, (is_it, _read) in _FORMATS.items())


def read_link_list(source: Source) -> Outline | None:
    for suffix, (is_it, read) in _FORMATS.items():
        if data := find_export(source, suffix, is_it):
            outline = read(data)
            outline.stages = [stage for stage in outline.stages if stage.steps]
            if not outline.stages:
                raise Unreadable("The list has no http or https links.")
            return outline
    return None
