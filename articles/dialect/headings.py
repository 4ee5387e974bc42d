"""Gives each heading the names that links to it may use."""

import re
import unicodedata
from collections import Counter
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_OWN_ID = re.compile(r"\{ ?#([^\s{}<>\"'&]+) ?\}$")
_WORDS = {"text", "code_inline", "math"}


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "own_ids", _take_own_ids)
    parser.core.ruler.push("name_headings", _name_headings)
    parser.core.ruler.push("demote_headings", _demote_headings)


def _headings(state: StateCore) -> list[tuple[Token, Token]]:
    pairs = zip(state.tokens, state.tokens[1:], strict=False)
    return [(opening, inline) for opening, inline in pairs if opening.type == "heading_open"]


def _take_own_ids(state: StateCore) -> None:
    for opening, inline in _headings(state):
        own = _OWN_ID.search(inline.content)
        if own and not inline.content[: own.start()].endswith("\\"):
            title = inline.content[: own.start()].rstrip()
            opening.meta = {"id": own[1], "suffix": inline.content[len(title) :]}
            inline.content = title


def _name_headings(state: StateCore) -> None:
    """Its own id, else GitHub's name for it. Its other names are ids too, where they are free."""
    taken, former_names = Counter[str](), Counter[str]()
    headings = [
        (opening, inline.children) for opening, inline in _headings(state) if inline.children
    ]
    for opening, _children in headings:
        if "id" in opening.meta:
            opening.attrSet("id", _numbered(opening.meta["id"], taken))
    others, names = [], []
    for opening, children in headings:
        words = "".join(child.content for child in children if child.type in _WORDS)
        if "id" not in opening.attrs:
            opening.attrSet("id", _numbered(as_on_github(words), taken))
        # Release 0.1.0 dropped the vowel signs of Hindi and Thai, and knew no `{#own-id}`.
        former = (words + opening.meta.get("suffix", "")).lower().replace(" ", "-")
        former = _numbered(re.sub(r"[^\w-]", "", former) or "_", former_names)
        others += [(children, former), (children, as_on_github(words))]
        names.append((opening.tag, [opening.attrs["id"], former, as_on_github(words)]))
        link = f'<a class="anchor" href="#{opening.attrs["id"]}" aria-hidden="true" tabindex="-1">'
        children.append(Token("html_inline", "", 0, content=f"{link}</a>"))
    state.env["headings"] = names
    others += _of_source([children for _opening, children in headings], state)
    for children, name in others:
        if name not in taken:
            taken[name] = 0
            children.insert(0, Token("html_inline", "", 0, content=f'<span id="{name}"></span>'))


def _of_source(headings: list[list[Token]], state: StateCore) -> list[tuple[list[Token], str]]:
    """A translation's headings take the names of those in `env["source"]`, if they run alike."""
    if not (headings and state.env.get("source")):
        return []
    source: dict[str, Any] = {}
    state.md.parse(state.env["source"], source)
    theirs, ours = source["headings"], state.env["headings"]
    if [tag for tag, _names in theirs] != [tag for tag, _names in ours]:
        return []
    pairs = list(zip(headings, (names for _tag, names in theirs), strict=True))
    # Each one's id comes before any other name, as it does in the source.
    return [(children, names[n]) for n in range(3) for children, names in pairs]


def as_on_github(words: str) -> str:
    name = words.lower().replace(" ", "-")
    return "".join(c for c in name if c in "-_" or unicodedata.category(c)[0] in "LMN") or "_"


def _numbered(stem: str, taken: Counter[str]) -> str:
    name = stem
    while name in taken:
        taken[stem] += 1
        name = f"{stem}-{taken[stem]}"
    taken[name] = 0
    return name


def _demote_headings(state: StateCore) -> None:
    """The page's title is its only `h1`."""
    headings = [token for token in state.tokens if token.type.startswith("heading_")]
    if any(token.tag == "h1" for token in headings):
        for token in headings:
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
