"""Prepares the HTML that editors write for the sanitiser."""

import html
import re

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from articles.dialect import maths

TAGS = nh3.ALLOWED_TAGS | {"section", "source", "tfoot", "video"}
TAGS -= {"area", "map", "nav", "header", "footer"}
# The sanitiser looks through all open elements at each tag, so depth makes it quadratic.
DEEPEST = 100

_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
# The elements whose end tag may be left out, each with those that its start ends.
_ENDS = {
    "p": {"p"},
    "li": {"p", "li"},
    **{name: {"p", "dd", "dt"} for name in ("dd", "dt")},
    **{name: {"p", "td", "th"} for name in ("td", "th")},
    "tr": {"p", "td", "th", "tr"},
    **{name: {"p", "td", "th", "tr", "tbody", "thead"} for name in ("tbody", "thead")},
}
_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z][^\s/<>]*)(?:"[^"<]*"|[^<>])*+>?""", re.DOTALL
)
_NAME = re.compile(r"(?<=\s)name(?=\s*=)", re.IGNORECASE)


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("inline", "raw_html", _prepare)


def _prepare(state: StateCore) -> None:
    still_open: list[str] = []
    for token in (each for block in state.tokens for each in block.children or [block]):
        # In a sentence, a tag that would be dropped is more likely prose, as in `Vec<T>`.
        tag = token.type == "html_inline" and re.match(r"</?([\w-]+)", token.content)
        if tag and tag[1].lower() not in TAGS:
            token.content = html.escape(token.content)
        elif token.type in ("html_inline", "html_block"):
            token.content = _TAG.sub(lambda found: _prepared(found, still_open), token.content)


def _prepared(tag: re.Match[str], still_open: list[str]) -> str:
    name = (tag[2] or "").lower()
    if name in maths.TAGS:
        # Only formulas give MathML, as only theirs is known to be well formed.
        return "<!---->"
    if tag[1]:
        while still_open and still_open[-1] != name and still_open[-1] in _ENDS:
            still_open.pop()
        if still_open[-1:] == [name]:
            still_open.pop()
    elif name and not _is_empty(name, tag[0], still_open) and not _enter(name, still_open):
        return html.escape(tag[0])
    return _NAME.sub("id", tag[0]) if name == "a" else tag[0]


def _is_empty(name: str, tag: str, still_open: list[str]) -> bool:
    """HTML ignores the slash of `<div/>`, but the shapes of an SVG mean it."""
    return name in _VOID or (tag.endswith("/>") and "svg" in still_open and name not in TAGS)


def _enter(name: str, still_open: list[str]) -> bool:
    """False if it is too deep."""
    while still_open and still_open[-1] in _ENDS.get(name, ()):
        still_open.pop()
    if has_room := len(still_open) < DEEPEST:
        still_open.append(name)
    return has_room
