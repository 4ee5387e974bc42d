"""CommonMark expects spaces between words, which Chinese and Japanese do not have."""

import re
from collections.abc import Callable
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

# Han, kana and their full-width punctuation.
_UNSPACED = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff"
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
# Korean has spaces, but joins its particles to a closing bracket.
_IS_CJK = re.compile(f"[{_UNSPACED}\uac00-\ud7af]").match


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", partial(_marks, emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", partial(_marks, strikethrough.tokenize))
    parser.core.ruler.push("cjk_lines", _join_lines)


def _marks(rule: Callable[[StateInline, bool], bool], state: StateInline, silent: bool) -> bool:
    """Beside such a character, punctuation does not keep `**` or `~~` from opening or closing."""
    start, count = state.pos, len(state.delimiters)
    if not rule(state, silent):
        return False
    before = state.src[start - 1 : start]
    after = state.src[state.pos] if state.pos < state.posMax else ""
    if state.src[start] != "_" and (_IS_CJK(before) or _IS_CJK(after)):
        for delimiter in state.delimiters[count:]:
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True


def _join_lines(state: StateCore) -> None:
    """A browser would show the line break as a space in the middle of a word."""
    for token in state.tokens:
        parts = [each for each in token.children or () if each.content or each.type == "softbreak"]
        for before, middle, after in zip(parts, parts[1:], parts[2:], strict=False):
            is_within = _IS_UNSPACED(before.content[-1:]) and _IS_UNSPACED(after.content)
            if middle.type == "softbreak" and is_within:
                middle.type = "text"
