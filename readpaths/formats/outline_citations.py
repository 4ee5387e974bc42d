"""Reads a citation, whose link says "pdf" or is a bare address, and whose title stands in it."""

import re

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.markdown_source import parse_inline, plain
from readpaths.formats.outline_links import CHECKBOX, Link, has_only_links, links_in
from readpaths.formats.table_values import read_link

_LONGEST = 2000
_LABEL = re.compile(
    r"\W*(?:pdf|paper|link|url|html|abs(?:tract)?|preprint|full text|(?:arxiv|doi)\b.*|10\.\d+/.+)?"
    r"\W*",
    re.IGNORECASE,
)
_LAST_ADDRESS = re.compile(r"(?<!\S)(https?://[^\s<>]+?|doi: ?10\.\d+/\S+?)\.?$", re.IGNORECASE)
_NUMBER = re.compile(r"[*_]*\\?\[[\d.]{1,9}\\?\][*_]*\s+")
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?[).,;]")
# In the order of how surely each marks a title. Italics are as often the journal's.
_TITLES = [
    re.compile(r'["“]([^"“”]{3,})["”]'),
    re.compile(r"\*\*([^*]*[^\W\d][^*]*)\*\*"),
    re.compile(r"\(\d{4}[^()]{0,20}\)\. (.+?(?:[?!]|(?=\.)))\.?(?:\s|$)"),
    re.compile(r"(?<![\w*])[*_]([^*_]{3,})[*_]"),
]


def cited(inline: Node, *, is_listed: bool) -> Link | None:
    """Its `after` is the whole citation. Outside a list, it takes more to tell one from prose."""
    text = CHECKBOX.sub("", inline.content)
    link = _link(inline) if len(text) <= _LONGEST else None
    if not link:
        return None
    number = _NUMBER.match(text)
    words = CHECKBOX.sub("", link.before).removeprefix(number[0] if number else "")
    title = next((found[1] for each in _TITLES if (found := each.search(words))), "")
    if not (is_listed and link.text) and not (number or (title and _YEAR.search(words))):
        return None
    if not has_only_links(parse_inline(link.after)) and not (is_listed and title):
        return None
    name = plain(parse_inline(title or words)).strip(" .,:;-–—([")
    after = link.after.lstrip("]) .,")
    note = f"{words.rstrip(' ([,:-–—') if title else ''} {after}".strip()
    return Link(name, link.target, "", note) if re.search(r"[^\W\d]", name) else None


def _link(inline: Node) -> Link | None:
    first = next(iter(links_in(inline)), None)
    if first and first.before:
        return first if _LABEL.fullmatch(first.text) else None
    last = None if "](" in inline.content else _LAST_ADDRESS.search(inline.content)
    return Link("", read_link(last[1]), inline.content[: last.start()], "") if last else None
