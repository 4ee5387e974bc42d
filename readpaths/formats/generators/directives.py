"""Fences that hold Markdown rather than code, and so must be opened before code is set aside."""

import re
from collections.abc import Callable

from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_code import Listing, continued, outdented

FENCE = (
    r"^(?P<lead>[ \t>]*+)(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+|:{3,}+(?=[ ]*\{))(?P<info>[^\n]*)"
    r"(?P<body>(?:\n[^\n]*+)*?)(?:\n(?P=lead)[ ]{0,3}(?P=fence)[`~:]*[ \t]*$|\Z)"
)
_MAX_DEPTH = 20


def rewrite(
    markdown: str,
    restate: Callable[[Listing, Callable[[str], str]], str | None],
    depth: int = 0,
) -> str:
    """`restate` is given each fenced block, and a function that rewrites those within it."""
    if depth > _MAX_DEPTH:
        raise Unreadable("Its blocks are nested too deeply.")

    def replace(old: re.Match[str]) -> str:
        block = Listing(old["info"].strip(), outdented(old["body"], old["lead"])[1:])
        new = restate(block, lambda inner: rewrite(inner, restate, depth + 1))
        return old[0] if new is None else old["lead"] + continued(new, old["lead"])

    return re.sub(FENCE, replace, markdown, flags=re.MULTILINE)
