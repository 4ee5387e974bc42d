"""Parses Markdown into blocks that can be traced back to the source that they were written in."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from mdit_py_plugins.front_matter import front_matter_plugin

Rule = Callable[[StateInline, bool], bool]

MARKER_THEN_NO_BREAK = re.compile(r"^( *(?:#{1,6}|\d+[.)]|[-*+]))[\xa0\u202f]", re.MULTILINE)
HTML_HEADING = re.compile(r"<(h[1-6]|summary)\b[^<>]*>(.{1,1000}?)</\1>", re.IGNORECASE | re.DOTALL)
REFERENCE = re.compile(r"(`[^`]*`|\\.)|\[([^\[\]]+)\](?:\[([^\[\]]*)\]|(?![(:]))")
LISTS = ("bullet_list", "ordered_list")


class _Parser(MarkdownIt):
    """Leaves targets as written, so that a bad one is refused by name rather than read as text."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url.replace(" ", "%20")


def _noting_span(rule: Rule) -> Rule:
    # Inline tokens do not say where in the source they stood.
    def noted(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and not silent:
            opening = next(token for token in state.tokens[count:] if token.type == "link_open")
            opening.meta["span"] = (start, state.pos)
        return matched

    return noted


# The default nesting stops at ten levels of list, and silently drops what is deeper.
_parser = _Parser("commonmark", {"maxNesting": 100}).enable("table").use(front_matter_plugin)
_parser.inline.ruler.at("link", _noting_span(rules_inline.link))
_parser.inline.ruler.at("autolink", _noting_span(rules_inline.autolink))


class Source:
    def __init__(self, text: str) -> None:
        # Pasted text has no-break spaces where a heading or a step needs a plain one.
        text = MARKER_THEN_NO_BREAK.sub(r"\1 ", text)
        self.lines = text.split("\n")
        self.env: dict[str, Any] = {"references": {}}
        tokens = _parser.parse(text, self.env)
        blocks = Node([each for token in tokens for each in _with_html_heading(token)]).children
        self.front_matter = "".join(b.content for b in blocks if b.type == "front_matter")
        self.blocks = [block for block in blocks if block.type != "front_matter"]

    def of(self, blocks: Sequence[Node]) -> str:
        """The Markdown from the first of `blocks` to the last."""
        lines = self.lines[span(blocks[0]).start : span(blocks[-1]).stop] if blocks else []
        return "\n".join(lines).rstrip()

    def standalone(self, markdown: str) -> str:
        """`markdown` with its reference links inline, as their definitions stay in the file."""

        def inline(found: re.Match[str]) -> str:
            label = found[3] or found[2] or ""
            known = self.env["references"].get(normalizeReference(label))
            is_here = f"[{label}]:".casefold() in markdown.casefold() if known else False
            return f"[{found[2]}](<{known['href']}>)" if known and not is_here else found[0]

        return REFERENCE.sub(inline, markdown)

    def quoted(self, quote: Node) -> str:
        return re.sub(r"(?m)^ {0,3}> ?", "", self.of([quote]))

    def rest_of(self, item: Node) -> str:
        """What follows the first block of a list item, without the item's indentation."""
        marker = re.match(r"\s*\S+\s{0,4}", self.lines[span(item).start].expandtabs(4))
        indent = re.compile(rf"^(?: {{1,{marker.end() if marker else 1}}}|\t)")
        lines = self.lines[span(item.children[0]).stop : span(item).stop]
        return "".join(f"\n{indent.sub('', line)}" for line in lines).rstrip()


def parse_inline(markdown: str) -> Node:
    return Node(_parser.parseInline(markdown)).children[0]


def _with_html_heading(token: Token) -> list[Token]:
    """READMEs write a heading in HTML to centre it, or to fold its section away."""
    is_html = token.type == "html_block" and not token.level and "<!--" not in token.content[:8]
    found = HTML_HEADING.search(token.content[:5000]) if is_html else None
    if not found:
        return [token]
    tag = found[1].lower().replace("summary", "h6")
    opening = Token("heading_open", tag, 1, map=token.map, markup=found[1].lower())
    return [opening, *_parser.parseInline(found[2].strip()), Token("heading_close", tag, -1)]


def span(block: Node) -> slice:
    return slice(*block.map or (0, 0))


def line_of(block: Node) -> int:
    return int(span(block).start) + 1


def level(block: Node) -> int:
    """A heading's level; 0 for any other block."""
    return int(block.tag[1]) if block.type == "heading" else 0


def plain(node: Node) -> str:
    """What a reader sees of it, on one line."""
    return re.sub(r"[ \t\n]+", " ", "".join(_words(node))).strip()


def _words(node: Node) -> Iterator[str]:
    if node.type in ("text", "code_inline"):
        yield node.content
    elif node.type in ("softbreak", "hardbreak"):
        yield " "
    elif node.type != "image":
        for child in node.children:
            yield from _words(child)
