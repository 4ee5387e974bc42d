"""Cuts a body into the blocks that are translated one by one, and joins them again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from markdown_it.token import Token

from articles.dialect import parser
from articles.dialect.blocks import CALLOUTS

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SPACE = " \t\r\n"
_CALLOUT = re.compile(rf" *> *\[!({'|'.join(CALLOUTS)})\][-+]?(?:\s|$)", re.I | re.A)
_WITHOUT_PROSE = {"code_block", "container_tab", "container_tabs", "fence", "hr", "math_block"}
_NOT_WORDS = re.compile(
    r"""<!--.*?(?:-->|\Z) | <(pre|script|style)\b.*?(?:</\1>|\Z) | </?[a-z][^<>]*>
    | `[^`]*` | \$\$[^$]*\$\$ | \$[^\s$][^$]*(?<!\s)\$(?!\w)
    | \]\([^()\s]*\) | https?://[!-~]+ | \[[!^][\w-]+\] | &\w+;""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


@dataclass(frozen=True)
class Block:
    """A paragraph, a heading, a whole list, a listing. In a callout, its text keeps the `>`."""

    text: str
    # It has no words to translate, as code, maths and the markers of tabs have none.
    is_carried: bool = False
    # What its translation must be too, such as "h2" or "table". In a callout it starts with ">".
    kind: str = ""
    # The blank space around it. Only the first block has any before it.
    before: str = ""
    after: str = ""


class _Span(NamedTuple):
    start: int
    end: int
    kind: str
    is_carried: bool


def split(body: str) -> list[Block]:
    return list(_split(body))


def join(blocks: Iterable[Block]) -> str:
    return "".join(block.before + block.text + block.after for block in blocks)


# One save looks at the source, and at the translation as it was and as it will be, several times.
@lru_cache(maxsize=8)
def _split(body: str) -> tuple[Block, ...]:
    lines, tokens = _LINE.findall(body), list[Token]()
    # Blocks alone: what is inside them takes most of a parse.
    parser.block.parse(re.sub(r"\r\n?", "\n", body).replace("\0", "\ufffd"), parser, {}, tokens)
    spans = list(_spans(tokens, lines, 0, len(lines)))
    if not spans:
        return (Block("", True, after=body),) if body else ()
    blocks = []
    for span, end in zip(spans, [*(each.start for each in spans[1:]), len(lines)], strict=True):
        text = "".join(lines[span.start : span.end]).rstrip(_SPACE)
        after = "".join(lines[span.start : end])[len(text) :]
        blocks.append(Block(text, span.is_carried, span.kind, after=after))
    return (replace(blocks[0], before="".join(lines[: spans[0].start])), *blocks[1:])


def _spans(
    tokens: list[Token], lines: list[str], start: int, end: int, quote: str = ""
) -> Iterator[_Span]:
    """Between them, they hold each of those lines that is not blank."""
    for token, inside in _outermost(tokens):
        first, last = token.map or (start, start)
        first, last = max(first, start), min(last, end)
        if first >= last:
            continue
        yield from _between(lines, start, first, quote)
        name, start = token.type.removesuffix("_open"), last
        if name.startswith("container_"):
            yield _Span(first, first + 1, quote + name, True)
            start = first + 1
        elif name == "blockquote" and not quote and (kind := _callout(lines[first:last])):
            head, *rest = _spans(inside, lines, first, last, ">")
            yield from (head._replace(kind=f">{kind}"), *rest)
        elif filled := _filled(lines, first, last, quote):
            text = "".join(lines[first:last])
            is_carried = name in _WITHOUT_PROSE or not _has_words(text)
            kind = token.tag if name == "heading" else name + token.meta.get("label", "")
            yield _Span(filled[0], filled[-1] + 1, quote + kind, is_carried)
    yield from _between(lines, start, end, quote)


def _outermost(tokens: list[Token]) -> Iterator[tuple[Token, list[Token]]]:
    """Each block with the tokens inside it. Tabs are looked through."""
    depth = opened = 0
    for index, token in enumerate(tokens):
        if not depth and token.type.startswith("container_"):
            if token.nesting > 0:
                yield token, []
            continue
        opened = opened if depth else index
        depth += token.nesting
        if not depth:
            yield tokens[opened], tokens[opened + 1 : index]


def _between(lines: list[str], start: int, end: int, quote: str) -> Iterator[_Span]:
    """What the parser gives no token for: the ends of tabs, and the definitions of links."""
    if filled := _filled(lines, start, end, quote):
        ends = sum(lines[n].lstrip(_SPACE + quote).startswith(":::") for n in filled)
        yield _Span(filled[0], filled[-1] + 1, f"{quote}marks{ends}", True)


def _filled(lines: list[str], start: int, end: int, quote: str) -> list[int]:
    return [n for n in range(start, end) if lines[n].strip(_SPACE) not in ("", quote)]


def _callout(lines: list[str]) -> str:
    """Its kind, if it can be cut: a line without its `>` would not stand by itself."""
    found = _CALLOUT.match(lines[0])
    return found[1].lower() if found and all(x.lstrip(" ")[:1] == ">" for x in lines) else ""


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, _NOT_WORDS.sub("", text)))
