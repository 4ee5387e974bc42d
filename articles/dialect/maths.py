"""LaTeX between dollar signs, as MathML."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element, tostring

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar

from articles.dialect.mathml import fit, on_one_line

TAGS = {
    *("math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot"),
    *("mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext"),
    *("mtr", "munder", "munderover", "mmultiscripts", "mprescripts", "none"),
}
ATTRIBUTES = {
    *("accent", "accentunder", "alttext", "columnalign", "columnlines", "columnspacing", "depth"),
    *("display", "displaystyle", "fence", "form", "height", "largeop", "linethickness", "lspace"),
    *("mathcolor", "mathsize", "mathvariant", "maxsize", "minsize", "movablelimits", "notation"),
    *("rowlines", "rowspacing", "rspace", "scriptlevel", "stretchy", "voffset", "width"),
}
_TAG = re.compile(rf"</?(?:{'|'.join(TAGS)})\b[^<>]*>")
_RENDERED = re.compile(r'<math display="\w+" alttext="([^"]*)">(?:[^<]|<(?!/?math\b))*+</math>')
_ARGUMENTS = dict.fromkeys(("mfrac", "mover", "mroot", "msub", "msup", "munder"), 2)
_ARGUMENTS |= {"msubsup": 3, "munderover": 3}
LONGEST = 5000
# Writing a formula out recurses once for each level.
_DEEPEST = 100
# How far to look for the end of a block. Looking further from every `$$` would be quadratic.
_BLOCK_LINES = 60
_FORMULA = r"(?:\\.|[^\\$`])++"
# Prices and shell variables stay text: "$5 and $10", "$HOME/$USER", "cheap ($$) or dear ($$)".
_INLINE = re.compile(
    rf"""(?<![A-Za-z0-9$])(?:
        (?:^\$\$|\$\$(?![\s),.]))(?P<display>{_FORMULA})\$\$(?!\$)
        | \$(?![\s),"”]|\.[a-z]|[\d.,]++[\u3000-\uffef])(?P<inline>{_FORMULA})
            (?<![\s(])\$(?![A-Za-z0-9_{{($]|(?<=/\$)\.\d))""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Each macro may double the one before it.
_DEFINES_MACRO = re.compile(r"\\(def|newcommand|newenvironment|renewcommand)(?![a-zA-Z])")
_find_block = math_block_dollar(allow_labels=False)


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "math_block", _block, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "math", _inline)
    parser.add_render_rule("math_block", lambda _, tokens, n, *__: displayed(tokens[n].content))
    parser.add_render_rule("math", _within_text)


def displayed(source: str) -> str:
    formula = mathml(source, "block") or f'<code class="faulty">{escape(source.strip())}</code>'
    return f'<div class="math" tabindex="0">{formula}</div>\n'


@lru_cache(maxsize=1024)
def mathml(source: str, display: str = "inline") -> str | None:
    """None for a faulty formula."""
    root = _converted(source, display)
    return None if root is None else tostring(root, "unicode", short_empty_elements=False)


def as_words(markup: str) -> str:
    """`markup` with each formula as a line of text."""

    def line(found: re.Match[str]) -> str:
        root = _converted(unescape(found[1]), "inline")
        return found[0] if root is None else escape(on_one_line(root))

    return _TAG.sub("", _RENDERED.sub(line, markup))


@lru_cache(maxsize=256)
def _converted(source: str, display: str) -> Element | None:
    # Here, or every process would read its table of symbols.
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\.", "", source)
    if len(source) > LONGEST or _DEFINES_MACRO.search(source) or bare.count("{") != bare.count("}"):
        return None
    try:
        root = convert_to_element(_as_understood(source), display=display)
    except Exception:  # Its errors share no base class.
        return None
    for element in root.iter():
        # A command, or a column of an environment, that it does not know comes through as a name.
        if element.tag == "mi" and re.match(r"\\|&$", element.text or ""):
            return None
        if _ARGUMENTS.get(element.tag, len(element)) != len(element):
            return None
        fit(element)
    level = [root]
    for _ in range(_DEEPEST):
        level = [child for element in level for child in element]
    if level:
        return None
    root.attrib = {"display": display, "alttext": source.strip()}
    return root


def _as_understood(source: str) -> str:
    """The converter lays out rows only in some environments, and knows no labels."""
    if r"\\" in source and r"\begin" not in source:
        source = rf"\begin{{gathered}}{source}\end{{gathered}}"
    source = re.sub(r"\\label\{[^{}]*\}|\\(nonumber|notag)\b", "", source)
    source = re.sub(r"(\\begin|\\end)\{(aligned|eqnarray\*?)\}", r"\1{align*}", source)
    return re.sub(r"(\\begin|\\end)\{(gathered|gather\*?|multline\*?)\}", r"\1{matrix}", source)


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    end = min(end, start + _BLOCK_LINES)
    if not silent:
        return _find_block(state, start, end, silent)
    # Under a line of text, only `$$` alone opens one, and only if the next `$$` stands alone too.
    lines = (state.src[state.bMarks[n] : state.eMarks[n]].strip() for n in range(start, end))
    return next(lines) == "$$" and next((x for x in lines if not x or "$$" in x), "") == "$$"


def _inline(state: StateInline, silent: bool) -> bool:
    found = state.src[state.pos] == "$" and _INLINE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("math", "math", 0)
        token.content = found["inline"] or found["display"]
        token.markup = "$" if found["inline"] else "$$"
    state.pos = found.end()
    return True


def _within_text(_renderer: Any, tokens: Sequence[Token], index: int, *_context: Any) -> str:
    source, mark = tokens[index].content, tokens[index].markup
    formula = mathml(source, "inline" if mark == "$" else "block")
    return formula or f'<code class="faulty">{escape(mark + source + mark)}</code>'
