"""Tells by their content which format articles come in, and reads them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from readpaths.formats.bundles import find_export, zipped_document
from readpaths.formats.entries import Collection
from readpaths.formats.files import Unreadable, decode, is_json, read_json
from readpaths.formats.generators import recognise
from readpaths.formats.link_lists import is_link_list, read_link_list
from readpaths.formats.markdown_articles import read_markdown
from readpaths.formats.outline import read_outline
from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import Source
from readpaths.formats.xml_files import head_of, is_xml, parse_xml

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t\r]*\n(\s*#.*\n)*\s*[\w\"'-]+[ \t]*[:=]")
UNKNOWN = (
    "This is not an RSS or Atom feed, a Markdown article, "
    "or an export of WordPress, Ghost or Substack."
)
_IS_A_PATH = "This is a path, and not articles. Bring it in with import_path."
_GHOST = re.compile(r'\s*\{\s*"(?:db"\s*:\s*\[|(?:meta|data)"\s*:\s*\{)')
_SUBSTACK = re.compile(r"(?:sep=.\s+)?(?=.*\bpost_id\b).*\bis_published\b", re.IGNORECASE)
_SUBSTACK_POST = re.compile(r"posts/\d+\.[^/]+\.html")


def holds_articles(source: Source) -> bool:
    """Whether it is a set of articles rather than a path."""
    if is_link_list(source) or zipped_document(source):
        return False
    if source.data is None:
        if any(name.rpartition("/")[2] == "SUMMARY.md" for name in source.names):
            return False
        site = recognise(source)[0]
        return not (site.found and site.navigation())
    return is_blog(source) or bool(FRONT_MATTER.match(head_of(source.data)))


def is_blog(source: Source) -> bool:
    """Whether it looks like a feed or a blog's export."""
    return bool(_ghost(source) or substack_posts(source) or find_export(source, ".xml", is_xml))


def substack_posts(source: Source) -> bytes | None:
    has_posts = any(map(_SUBSTACK_POST.fullmatch, source.names))
    return find_export(
        source, "posts.csv", lambda data: has_posts or bool(_SUBSTACK.match(head_of(data)))
    )


def _ghost(source: Source) -> bytes | None:
    return find_export(source, ".json", lambda data: bool(_GHOST.match(head_of(data))))


def read_articles(source: Source, languages: Sequence[str]) -> Collection:
    collection = _read(source, languages)
    if not collection.entries:
        raise Unreadable(" ".join(["There are no articles in it.", *collection.warnings]))
    return collection


def _read(source: Source, languages: Sequence[str]) -> Collection:
    if read_link_list(source) or zipped_document(source):
        raise Unreadable(_IS_A_PATH)
    # These two are imported late for the same reason as the XML formats.
    if data := _ghost(source):
        from readpaths.formats.ghost import read_ghost

        return read_ghost(source, data)
    if data := substack_posts(source):
        from readpaths.formats.substack import read_substack

        return read_substack(source, data)
    if source.data is None:
        files = [name for name in source.names if name.lower().endswith(".xml")]
        has_markdown = any(map(MARKDOWN.search, source.names))
        return read_markdown(source, languages) if has_markdown else _read_all(source, files)
    if is_xml(source.data):
        return _read_xml(source.data)
    if FRONT_MATTER.match(decode(source.data)) or MARKDOWN.search(source.name):
        return read_markdown(source, languages)
    raise Unreadable(_IS_A_PATH if _is_path(decode(source.data)) else UNKNOWN)


def _is_path(text: str) -> bool:
    if is_json(text):
        document = read_json(text)
        return isinstance(document, dict) and isinstance(document.get("stages"), list)
    with suppress(Unreadable):
        return not read_outline(text).is_mostly_prose
    return False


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
