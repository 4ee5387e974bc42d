"""Keeps the footnotes and reference links of texts apart when they share one document."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from mdit_py_plugins.footnote import footnote_plugin

from readpaths.formats.markdown_text import outside_code

_parser = MarkdownIt("commonmark").enable("table").use(footnote_plugin, move_to_end=False)

LABEL = re.compile(
    r"""
      \\.                                                           # an escaped character
    | (?<!`)(?P<ticks>`+)(?!`)(?:(?!\n\n).)+?(?<!`)(?P=ticks)(?!`)  # a code span
    | \[\^(?P<note>[^\]\s]+)\]
    | ^(?P<indent>[ >]*(?:[-*+][ ]+)?)\[(?P<defined>[^\[\]]+)\]:
    | \[(?P<text>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\](?!\()(?:\[(?!\^)(?P<label>[^\[\]]*)\])?
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def scoped(markdown: str, scope: str) -> str:
    """`markdown` with `scope` before each label that it defines. Code is left as it is."""
    if "]:" not in markdown:
        return markdown
    found: dict[str, Any] = {}
    tokens = _parser.parse(markdown, found)
    notes, links = found.get("footnotes", {}).get("refs", {}), found.get("references", {})

    def rename(match: re.Match[str]) -> str:
        if f":{match['note']}" in notes:
            return f"[^{scope}-{match['note']}]"
        if normalizeReference(match["defined"] or "") in links:
            return f"{match['indent']}[{scope}-{match['defined'].strip()}]:"
        if match["text"] is None:
            return match[0]
        text, label = LABEL.sub(rename, match["text"]), match["label"] or match["text"]
        if normalizeReference(label) in links:
            return f"[{text}][{scope}-{label.strip()}]"
        return f"[{text}]" + match[0][len(match["text"]) + 2 :]

    return outside_code(markdown, tokens, lambda text: LABEL.sub(rename, text))
