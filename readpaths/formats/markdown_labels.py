"""Keeps the footnotes and reference links of texts apart when they share one document."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from mdit_py_plugins.footnote import footnote_plugin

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
    code = [t.map for t in _parser.parse(markdown, found) if t.type in {"fence", "code_block"}]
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

    lines, pieces, done = re.split(r"(?<=\n)", re.sub(r"\r\n?", "\n", markdown)), [], 0
    for start, stop in [*filter(None, code), [len(lines), len(lines)]]:
        pieces += [LABEL.sub(rename, "".join(lines[done:start])), *lines[start:stop]]
        done = stop
    return "".join(pieces)
