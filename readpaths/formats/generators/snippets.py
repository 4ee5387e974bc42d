"""PyMdown's includes, which are written with scissors: `--8<-- "file.md"`."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from readpaths.formats.generators import excerpts
from readpaths.formats.markdown_code import continued
from readpaths.formats.problems import NOT_INCLUDED
from readpaths.formats.sources import beside

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

_SCISSORS = re.compile(r"""([ \t>]*+)(;*)-++8<-++(?:[ \t]+(["'])(.+)\3)?[ \t]*""")
_SECTION = re.compile(
    r"(?<![;-])-++8<-++[ \t]+\[[ \t]*(?:start|(?P<end>end))[ \t]*:[ \t]*(?P<name>[\w-]+)"
)
_LINES = re.compile(r"(-?\d{1,9})?(?::(-?\d{1,9})?)?")
_MAX_RANGES = 20


def expanded(text: str, folders: Sequence[str], manuscript: "Manuscript") -> str:
    """`folders` are where files are looked for. One may also be a file, which is found by name."""
    return "\n".join(_lines(text, folders, manuscript))


def _lines(text: str, folders: Sequence[str], manuscript: "Manuscript") -> Iterator[str]:
    is_list = False
    for line in text.split("\n"):
        scissors = _SCISSORS.fullmatch(line)
        if scissors and scissors[2]:
            yield manuscript.hold(line.replace(";", "", 1))
        elif scissors and not scissors[4]:
            is_list = not is_list
        elif scissors or (is_list and line.strip()):
            lead = scissors[1] if scissors else line.removesuffix(line.lstrip())
            name = (scissors[4] if scissors else line).strip()
            if not name.startswith(";"):
                snippet = _snippet(name, folders, manuscript)
                yield manuscript.hold(line) if snippet is None else lead + continued(snippet, lead)
        elif not _SECTION.search(line):
            yield re.sub(r";(?=;{0,9}-+8<-+ +\[)", "", line, count=1)


def _snippet(asked: str, folders: Sequence[str], manuscript: "Manuscript") -> str | None:
    name, _colon, part = asked.partition(":")
    places = (each if posixpath.basename(each) == name else f"{each}/{name}" for each in folders)
    files = (beside("", place) for place in places)
    if not (file := manuscript.include(asked, *files, part=part)):
        return None
    if (text := _part(file.written.removesuffix("\n"), part)) is None:
        manuscript.report(asked, NOT_INCLUDED)
        return None
    return expanded(text, folders, file)


def _part(text: str, part: str) -> str | None:
    ranges = [found for each in part.split(",") if (found := _LINES.fullmatch(each))]
    if not 0 < len(ranges) <= _MAX_RANGES:
        return excerpts.section(text, part, _SECTION)
    lines, kept = text.split("\n"), []
    for each in ranges:
        # Lines count from 1, or back from -1.
        ends = (int(each[1] or 1), int(each[2] or -1))
        first, last = (end + len(lines) + 1 if end < 0 else end for end in ends)
        kept += lines[max(first, 1) - 1 : max(last, 0)]
    return "\n".join(kept)
