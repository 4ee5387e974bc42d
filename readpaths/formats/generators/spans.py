"""Marks within a line that several generators share."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from readpaths.formats.generators import tags, writing

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

# Addresses, tags, escapes and formulas, in which `==`, `^` and `~` are not marks.
_VERBATIM = (
    r"\]\([^()\s]*+|</?[a-zA-Z][^<>\n]*+>|https?://[^\s<>]++|\[\^[^\[\]\s]++\]|\\."
    r"|(?<![\w$])\$(?!\s)[^$\n]++(?<!\s)\$(?!\w)"
)
HIGHLIGHT = r"(?<!=)==(?![\s=])(?P<words>(?:[^=\n]|=(?!=)|\n(?![ >]*\n)){1,2000}+)(?<!\s)=="


def rewrite(markdown: str, pattern: str, restate: Callable[[re.Match[str]], str]) -> str:
    """Like `re.sub`, but only in prose."""
    either = f"(?P<span>{pattern})|{_VERBATIM}"
    return re.sub(either, lambda old: restate(old) if old["span"] else old[0], markdown)


def tagged(markdown: str, pattern: str, tag: str) -> str:
    """With the group `words` of each match in that HTML element."""
    return rewrite(markdown, pattern, lambda old: f"<{tag}>{old['words']}</{tag}>")


def with_formulas(markdown: str, manuscript: "Manuscript", backslash: str = "\\") -> str:
    """MathJax's brackets become dollars. `backslash` is how a page spells one of TeX's."""
    mark = re.escape(backslash)
    tex = rf"((?:(?!{mark}[()\[\]])[^\n\x01]|\n(?![ >]*\n)){{1,5000}}+)"

    def restate(old: re.Match[str]) -> str:
        formula = (old[1] or old[2]).replace(backslash, "\\").strip()
        if old[1]:
            return manuscript.hold(f"${' '.join(formula.split())}$")
        return writing.block(manuscript.hold(f"$$\n{tags.dedented(formula)}\n$$"))

    # Within a line, single backslashes only keep square brackets from making a link.
    end = r"(?=[ ]*$)" if len(backslash) == 1 else ""
    pattern = rf"(?m)(?<!\\){mark}(?:\({tex}{mark}\)|(?<![^\s>]{mark})\[{tex}{mark}\]{end})"
    return tags.rewrite(markdown, re.compile(pattern), restate)


def with_footnotes(markdown: str, manuscript: "Manuscript") -> str:
    """Those written within the line, as `^[a remark]`."""
    notes: list[str] = []

    def restate(old: re.Match[str]) -> str:
        mark = f"[^remark-{len(manuscript.included)}-{len(notes) + 1}]"
        notes.append(f"{mark}: {old['words']}")
        return mark

    pattern = r"\^\[(?P<words>(?:[^\[\]\n]|\[[^\[\]\n]*\])++)\]"
    return "\n\n".join([rewrite(markdown, pattern, restate), *notes])
