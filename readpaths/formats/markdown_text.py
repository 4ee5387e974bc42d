"""Writes Markdown in which titles stay text, and editors' own Markdown stays in its place."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, urljoin

from markdown_it import MarkdownIt
from markdown_it.token import Token

_parser = MarkdownIt("commonmark").enable("table")

# An underscore inside a word and an ampersand that starts no entity mean nothing, so they stay.
SPECIAL = re.compile(
    r"[\\`*\[\]<~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<!\S)#(?=#*$)|\$(?=.*\$)|\{(?=#)"
)
STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")
LINK_TARGET = re.compile(
    r"""
      \\.                                                   # an escaped character
    | (?<!`)(?P<ticks>`+)(?!`)(?:(?!\n\n).)+?(?<!`)(?P=ticks)(?!`)  # a code span
    | (?P<lead>
          \]\(\s*<?                                         # [text](target)
        | ^[ >]*\[(?!\^)[^\]\n]+\]:\s*<?(?=\S+[ ]*(?:$|["'(]))  # [label]: target
        | <(?:a|img|source|video)\s(?:[^<>]*\s)?(?:href|src)=["']  # HTML
      )(?![a-zA-Z][\w+.-]*:)(?P<target>[^\s<>()"']+)
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def escape(text: str) -> str:
    """`text` on one line, meaning only itself within a heading, a link or a sentence."""
    return SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def paragraph(text: str) -> str:
    """Like `escape`, for text that starts a line."""
    return STARTS_A_BLOCK.sub(r"\1\\", escape(text))


def link(title: str, url: str) -> str:
    target = re.sub(r"[\s<>\\]", lambda found: quote(found[0]), url)
    target = re.sub(r"[()]|&(?=#?\w+;)", r"\\\g<0>", target)
    return f"[{escape(title)}]({target})"


def blockquote(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in _lines(markdown))


def labelled(label: str, markdown: str) -> str:
    """`markdown` after `label`: on the same line, unless it opens with a list, code or the like."""
    first = next(iter(_parser.parse(markdown)), None)
    runs_on = first and first.type == "paragraph_open" and _span(first).start == 0
    # This parser takes the dialect's formulas, tabs and definitions for paragraphs.
    runs_on = runs_on and not re.match(r"\$\$|:::|.*\n+: ", markdown)
    return label + (" " if runs_on else "\n\n") + markdown


def list_item(marker: str, markdown: str) -> str:
    """Indentation keeps whatever `markdown` holds inside the item."""
    first, *rest = _lines(markdown)
    indent = " " * (len(marker) + 1)
    return "\n".join([f"{marker} {first}", *(line and indent + line for line in rest)])


def section(markdown: str, top_heading: int) -> str:
    """`markdown` with no heading above level `top_heading`, and no block left open at its end."""
    lines = _lines(markdown)
    tokens = _parser.parse("\n".join([*lines, "", "end"]))
    if _span(last := tokens[-1]).stop > len(lines):
        if last.type != "fence":
            return blockquote(markdown)
        lines.append(last.markup)
    _lower_headings(lines, tokens, top_heading)
    return "\n".join(lines)


def above_list(markdown: str) -> str:
    """`markdown`, quoted if it has a list that would run into the one below."""
    blocks = {token.tag for token in _parser.parse(markdown) if token.level == 0}
    return blockquote(markdown) if blocks & {"ol", "ul"} else markdown


def absolute_links(markdown: str, base_url: str) -> str:
    """`markdown` with its links as they resolve from `base_url`. Code is left as it is."""
    if not re.search(r"\][(:]|<(a|img|source|video)\s", markdown):
        return markdown

    def resolve(found: re.Match[str]) -> str:
        try:
            return found["lead"] + urljoin(base_url, found["target"]) if found["lead"] else found[0]
        except ValueError:
            return found[0]

    return outside_code(markdown, _parser.parse(markdown), partial(LINK_TARGET.sub, resolve))


def outside_code(markdown: str, tokens: list[Token], change: Callable[[str], str]) -> str:
    """`markdown` with `change` made to the text between the code blocks among its `tokens`."""
    lines, pieces, done = re.split(r"(?<=\n)", "\n".join(_lines(markdown))), [], 0
    for code in (_span(token) for token in tokens if token.type in {"fence", "code_block"}):
        pieces += [change("".join(lines[done : code.start])), *lines[code]]
        done = code.stop
    return "".join([*pieces, change("".join(lines[done:]))])


def _lower_headings(lines: list[str], tokens: list[Token], top: int) -> None:
    headings = [
        (int(token.tag[1]), _span(token), " ".join(tokens[index + 1].content.split("\n")))
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0
    ]
    shift = top - min((level for level, _, _ in headings), default=top)
    for level, span, text in reversed(headings) if shift > 0 else ():
        lines[span] = [f"{'#' * min(level + shift, 6)} {text}"]


def _span(token: Token) -> slice:
    """The lines that a block covers."""
    return slice(*token.map or (0, 0))


def _lines(markdown: str) -> list[str]:
    # Not splitlines(), which also breaks at characters that Markdown does not.
    return re.split(r"\r\n?|\n", markdown)


def fence_for(code: str) -> str:
    """Longer than any run of backticks within `code`, so that none can close it."""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
