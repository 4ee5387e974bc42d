"""Tells by their content which format articles come in, and reads them."""

import re
from collections.abc import Sequence

from readpaths.formats.entries import Collection
from readpaths.formats.files import Unreadable, decode
from readpaths.formats.markdown_articles import read_markdown
from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import Source
from readpaths.formats.xml_files import head_of, is_xml, parse_xml

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t\r]*\n(\s*#.*\n)*\s*[\w\"'-]+[ \t]*[:=]")
UNKNOWN = (
    "This is not an RSS or Atom feed, a WordPress export or a Markdown article. "
    "For a path document or an outline, use import_path."
)


def holds_articles(source: Source) -> bool:
    """Whether it is a set of articles rather than a path."""
    if source.data is None:
        return not any(name.rpartition("/")[2] == "SUMMARY.md" for name in source.names)
    return is_xml(source.data) or bool(FRONT_MATTER.match(head_of(source.data)))


def read_articles(source: Source, languages: Sequence[str]) -> Collection:
    collection = _read(source, languages)
    if not collection.entries:
        raise Unreadable(" ".join(["There are no articles in it.", *collection.warnings]))
    return collection


def _read(source: Source, languages: Sequence[str]) -> Collection:
    if source.data is None:
        files = [name for name in source.names if name.lower().endswith(".xml")]
        has_markdown = any(map(MARKDOWN.search, source.names))
        return read_markdown(source, languages) if has_markdown else _read_all(source, files)
    if is_xml(source.data):
        return _read_xml(source.data)
    if FRONT_MATTER.match(decode(source.data)) or MARKDOWN.search(source.name):
        return read_markdown(source, languages)
    raise Unreadable(UNKNOWN)


def _read_all(source: Source, files: Sequence[str]) -> Collection:
    """WordPress.com sends its export as a zip, in several files if it is large."""
    whole = Collection()
    for file in files:
        try:
            part = _read_xml(source.read(file) or b"")
        except Unreadable as error:
            raise Unreadable(f"{file}: {error}") from error
        whole.entries += part.entries
        whole.warnings += [each for each in part.warnings if each not in whole.warnings]
        whole.language, whole.origin = whole.language or part.language, part.origin
    return whole


def _read_xml(data: bytes) -> Collection:
    # Here, or every web worker would hold feedparser, Beautiful Soup and markdownify.
    from readpaths.formats.feeds import is_feed, read_feed
    from readpaths.formats.wordpress import is_wordpress, read_wordpress

    root = parse_xml(data)
    if is_wordpress(root):
        return read_wordpress(root)
    if not is_feed(root):
        raise Unreadable(UNKNOWN)
    return read_feed(root)
