"""Sets a Markdown text's code aside, so that the rest can be rewritten without touching it."""

import re

from markdown_it import MarkdownIt

from readpaths.formats.markdown_text import fence_for

# No decoded text holds these control characters.
HELD = re.compile("\x01([0-9]+)\x02")
CODE = re.compile(
    r"""(?P<lead>^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ ]+)?)
        (?P<block>(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z))
      | \{%-?\s*raw\s*-?%\}(?P<raw>.*?)(?:\{%-?\s*endraw\s*-?%\}|\Z)
      | \{(?:%-?|\{[<%])\s*highlight\s+"?(?P<syntax>[\w+#-]*)[^{}]{0,200}\}\}?(?P<listing>.*?)
        (?:\{(?:%-?\s*end|\{[<%]\s*/\s*)highlight[^{}]{0,9}\}\}?|\Z)
      | \{\{[<%]/\*(?P<escaped>[^\n]{0,999}?)\*/[>%]\}\}
      | \{\{[<%][^{}\n]{0,999}\}\}(?P<shortcode>)
      | (?<![`\\])(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*(?:\n|```))){1,2000}?(?<!`)(?P=ticks)(?!`)
      | <pre\b.*?(?:</pre>|\Z)
      | <!--(?P<comment>.*?)(?:-->|(?P<unclosed>\Z))""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)

_blocks = MarkdownIt("commonmark").disable("inline")


class Shelf:
    def __init__(self) -> None:
        self.pieces: list[str] = []

    def put_aside(self, text: str, *, is_mdx: bool = False) -> str:
        """`text` with marks in place of its code, and without comments. MDX indents no code."""
        return CODE.sub(self._held, text if is_mdx else self._without_indented(text))

    def restore(self, text: str) -> str:
        return HELD.sub(lambda mark: self.pieces[int(mark[1])], text)

    def hold(self, code: str) -> str:
        self.pieces.append(self.restore(code))
        return f"\x01{len(self.pieces) - 1}\x02"

    def _held(self, code: re.Match[str]) -> str:
        if code["block"]:
            return code["lead"] + self.hold(code["block"])
        if code["listing"] is not None:
            listing = re.sub(r"\{%-?\s*(end)?raw\s*-?%\}", "", code["listing"])
            return self.hold(_fenced(self.restore(listing), code["syntax"], _indent_of(code)))
        if code["shortcode"] is not None:
            return code[0]
        if code["comment"] is not None and code["unclosed"] is None:
            return ""
        if code["escaped"] is not None:
            return self.hold(code[0][:3] + code["escaped"] + code[0][-3:])
        return self.hold(code[0] if code["raw"] is None else code["raw"])

    def _without_indented(self, text: str) -> str:
        if not re.search(r"(?m)^(    |\t)", text):
            return text
        lines = text.split("\n")
        spans = [token.map for token in _blocks.parse(text) if token.type == "code_block"]
        for start, end in filter(None, reversed(spans)):
            lines[start:end] = [self.hold("\n".join(lines[start:end]))]
        return "\n".join(lines)


def _indent_of(code: re.Match[str]) -> str | None:
    """None if it starts in the middle of a line."""
    before = code.string[code.string.rfind("\n", 0, code.start()) + 1 : code.start()]
    return None if before.strip() else before


def _fenced(listing: str, syntax: str, indent: str | None) -> str:
    fence = fence_for(listing)
    lines = listing.lstrip("\n").rstrip()
    block = f"{fence}{syntax}\n{lines}\n{indent or ''}{fence}"
    return f"\n{block}\n" if indent is None else block
