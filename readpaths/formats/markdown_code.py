"""Sets a Markdown text's code aside, so that the rest can be rewritten without touching it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from readpaths.formats.markdown_text import fence_for

# No decoded text holds these control characters.
HELD = re.compile("\x01([0-9]+)\x02")
CODE = re.compile(
    r"""(?P<lead>^[ \t>]*+(?:(?:[-*+:]|\d+[.)])[ \t]+)*)
        (?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?P<info>[^\n]*)
      | \{\{[<%][^{}\n]{0,999}\}\}(?P<shortcode>)
      | (?<![`\\])(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*(?:\n|```))){1,2000}?(?<!`)(?P=ticks)(?!`)
      | \$\$(?:[^\n$`]|\n(?![ \t]*\n)){1,5000}+\$\$
      | <pre\b.*?(?:</pre>|\Z)
      | <!--(?P<comment>.*?)(?:-->|(?P<unclosed>\Z))""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_BLANK_LINES = re.compile(r"\n([ \t>]*)\n(?:\1\n)+(?=(?:[ \t>]*\x01([0-9]+))?)")
_WRITTEN = re.compile(r"(?m)^([ \t]*)(\S.*)$")

_blocks = MarkdownIt("commonmark").disable("inline")


class Listing(NamedTuple):
    """A fenced block, without the indentation of its place."""

    info: str
    code: str

    def fenced(self) -> str:
        fence = fence_for(self.code)
        return "\n".join([fence + self.info, *([self.code] if self.code else []), fence])


class Shelf:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._firsts: set[int] = set()

    def put_aside(
        self,
        text: str,
        *,
        is_mdx: bool = False,
        restate: Callable[[Listing], Listing] = lambda listing: listing,
    ) -> str:
        """`text` with marks in place of its code, and without comments. MDX indents no code."""
        text, kept, done = text if is_mdx else self._without_indented(text), [], 0
        for found, end in _pieces(text):
            kept.append(text[done : found.start()])
            if found["fence"]:
                kept.append(found["lead"] + self.hold(_restated(found, end, restate)))
            elif found["shortcode"] is not None:
                kept.append(found[0])
            elif found["comment"] is None or found["unclosed"] is not None:
                kept.append(self.hold(found[0]))
            done = end
        return "".join([*kept, text[done:]])

    def restore(self, text: str) -> str:
        return HELD.sub(lambda mark: self.pieces[int(mark[1])], text)

    def hold(self, code: str) -> str:
        """A mark for each line, after its indentation, so that a block can still be moved."""
        self._firsts.add(len(self.pieces))
        return _WRITTEN.sub(self._marked, self.restore(code))

    def tidy(self, text: str) -> str:
        """With one blank line for several, unless they are within a held block."""

        def shortened(run: re.Match[str]) -> str:
            return run[0] if run[2] and int(run[2]) not in self._firsts else f"\n{run[1]}\n"

        return _BLANK_LINES.sub(shortened, re.sub(r"(?m)^[ \t]+$", "", text))

    def _marked(self, line: re.Match[str]) -> str:
        self.pieces.append(line[2])
        return f"{line[1]}\x01{len(self.pieces) - 1}\x02"

    def _without_indented(self, text: str) -> str:
        if not re.search(r"(?m)^(    |\t)", text):
            return text
        lines = text.split("\n")
        spans = [token.map for token in _blocks.parse(text) if token.type == "code_block"]
        for start, end in filter(None, reversed(spans)):
            lines[start:end] = [self.hold("\n".join(lines[start:end]))]
        return "\n".join(lines)


def without_code(text: str) -> str:
    """With spaces in place of its code and comments, so that the rest keeps its positions."""
    kept, done = [], 0
    for found, end in (each for each in _pieces(text) if each[0]["shortcode"] is None):
        kept += [text[done : found.start()], " " * (end - found.start())]
        done = end
    return "".join([*kept, text[done:]])


def continued(markdown: str, lead: str) -> str:
    """`markdown` to follow `lead`, such as "> - ", with its later lines kept in that place."""
    first, *rest = markdown.split("\n")
    margin = _margin(lead)
    return "\n".join([first, *(margin + line if line else margin.rstrip() for line in rest)])


def outdented(markdown: str, lead: str) -> str:
    """The reverse of `continued`."""
    margin = _margin(lead)
    marks = r"[ \t]*>" * margin.count(">") + rf"[ \t]{{0,{len(margin.rpartition('>')[2])}}}"
    return re.sub(f"\n{marks}", "\n", markdown)


def _margin(lead: str) -> str:
    return re.sub(r"[^>\t]", " ", lead)


def _pieces(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each piece of code or comment, and where it ends."""
    end = 0
    while found := CODE.search(text, end):
        end = _fence_end(found) if found["fence"] else found.end()
        yield found, end


def _fence_end(opening: re.Match[str]) -> int:
    # A fence that is indented further, or quoted more often, is an example within this one.
    lead, fence = opening["lead"], opening["fence"]
    lines = re.compile(rf"^([ \t>]*){fence}{fence[0]}*[ \t]*$", re.MULTILINE)
    for line in lines.finditer(opening.string, opening.end()):
        is_deeper = len(line[1].expandtabs(4)) > len(lead.expandtabs(4)) + 3
        if not is_deeper and line[1].count(">") <= lead.count(">"):
            return line.end()
    return len(opening.string)


def _restated(opening: re.Match[str], end: int, restate: Callable[[Listing], Listing]) -> str:
    """As it was written, unless `restate` changes it."""
    written = opening.string[opening.start("fence") : end]
    lines = outdented(written, opening["lead"]).split("\n")[1:]
    is_closed = bool(lines) and lines[-1].strip().startswith(opening["fence"])
    listing = Listing(opening["info"].strip(), "\n".join(lines[:-1] if is_closed else lines))
    new = restate(listing)
    return written if new == listing else continued(new.fenced(), opening["lead"])
