"""Fenced blocks: code with a title and marked lines, formulas and diagrams."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from articles.dialect import maths

_LANGUAGE = re.compile(r"[^\s,{=]*(?![^\s,{])")
_TITLE = re.compile(r"""(?<!\S)title=(?:"([^"]*)"|'([^']*)'|(\S+))""")
_MARKED = re.compile(r"\{([0-9, -]{1,300})\}")
_formatter = HtmlFormatter(nowrap=True)


def plugin(parser: MarkdownIt) -> None:
    parser.add_render_rule("fence", _fence)


def language_of(fence: Token) -> str:
    found = _LANGUAGE.match(unescapeAll(fence.info).strip())
    return found[0] if found else ""


def _fence(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    token, words_only = tokens[index], env.get("words_only")
    language, info = language_of(token), unescapeAll(token.info)
    if language == "math":
        return maths.displayed(token.content)
    if language == "mermaid" and words_only:
        # Its first line names the kind of diagram, and the rest is labels between arrows.
        return (
            " ".join(re.findall(r"(?<![<\w])\w{2,}", token.content.strip().partition("\n")[2]))
            + "\n"
        )
    lexer = None if words_only else _lexer(language)
    code = pygments.highlight(token.content, lexer, _formatter) if lexer else escape(token.content)
    kind = f' class="language-{escape(language)}"' if language else ""
    block = f"<pre><code{kind}>{_marked(code, _TITLE.sub('', info))}</code></pre>\n"
    if language == "mermaid":
        block = f'<div class="diagram">{block}</div>\n'
    if title := _TITLE.search(info):
        caption = escape("".join(title.groups("")))
        block = f'<figure class="listing"><figcaption>{caption}</figcaption>\n{block}</figure>\n'
    return block


def _marked(code: str, info: str) -> str:
    """`{2,4-5}` marks those lines. Pygments ends every span with its line."""
    if not (ranges := _MARKED.search(info)):
        return code
    lines = re.findall(r"[^\n]*\n", code if code.endswith("\n") else f"{code}\n")
    numbers = {
        number
        for first, last in re.findall(r"(\d+)(?: *- *(\d+))?", ranges[1])
        for number in range(int(first), min(int(last or first), len(lines)) + 1)
    }
    return "".join(f"<mark>{x}</mark>" if n in numbers else x for n, x in enumerate(lines, 1))


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
