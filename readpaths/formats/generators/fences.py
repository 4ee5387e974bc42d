"""A listing's options, as Shiki, Expressive Code and Docusaurus take them."""

import re
from collections.abc import Iterator

from readpaths.formats.generators import writing
from readpaths.formats.markdown_code import Listing

_LANGUAGE = re.compile(r"[^\s{\[:=]*+(?!=)")
_OPTION = re.compile(
    r"""(?:([\w-]++)=)?(?:"([^"]*)"|'([^']*)'|\{([^{}]*)\}|/(?:\\.|[^/\\])+/|([^\s{}]+))"""
)
_OPENER = r"(?://|/\*|\{/\*|<!--|#|--|;|%)"
_CLOSER = r"(?:\*/\}?|-->)"
# Shiki's: `// [!code ++]`, perhaps for several lines, and perhaps after a real comment.
_NOTATION = re.compile(r" ?\[!code ([a-z]+|\+\+|--)(?::([^\]\n]{1,99}))?\]")
_EMPTY_COMMENT = re.compile(rf"(?<![ \t])[ \t]*+{_OPENER}[ \t]*+{_CLOSER}?$")
# Docusaurus's: `// highlight-next-line`, or `-start` and `-end`.
_MAGIC = re.compile(rf"\s*+{_OPENER}\s*+highlight-(next-line|start|end)\s*+{_CLOSER}?\s*")
_SIGNS = {"ins": "+", "++": "+", "del": "-", "--": "-"}
_DROPPED = ("", "mark", "ins", "del", "title", "lang", "frame", "collapse", "wrap")


def restated(listing: Listing, title: str = "") -> Listing:
    """With its title and marked lines. One that shows removed lines becomes a diff."""
    found = _LANGUAGE.match(listing.info)
    language = found[0] if found else ""
    options = list(_OPTION.finditer(listing.info, len(language)))
    titles = (each[2] or each[3] or each[5] or "" for each in options if each[1] == "title")
    lines, marks = _without_comments(listing.code)
    for option in options:
        if option[4] and (option[1] or "mark") in ("mark", *_SIGNS):
            marks |= dict.fromkeys(_numbers(option[4], len(lines)), option[1] or "mark")
    signs = {number: _SIGNS[kind] for number, kind in marks.items() if kind in _SIGNS}
    if "-" in signs.values() and language != "diff":
        lines = [(signs.get(n, " ") + line).rstrip() for n, line in enumerate(lines, 1)]
        language, marks = "diff", {n: kind for n, kind in marks.items() if n not in signs}
    info = writing.fence_info(language, title or next(titles, ""), _ranges(set(marks)))
    # These may be another generator's.
    others = [each[0] for each in options if (each[1] or "") not in _DROPPED]
    return Listing(" ".join([info, *others]).strip(), "\n".join(lines))


def _without_comments(code: str) -> tuple[list[str], dict[int, str]]:
    """Its lines, and how the comments that were among them mark each, by number."""
    lines, marks = list[str](), dict[int, str]()
    kind, left = "", 0
    for line in code.split("\n"):
        if magic := _MAGIC.fullmatch(line):
            kind, left = "mark", {"next-line": 1, "start": len(code), "end": 0}[magic[1]]
            continue
        if notation := _NOTATION.search(line):
            if notation[1] != "word":
                count = notation[2] or ""
                kind, left = notation[1], int(count) if count.isdecimal() else 1
            if not (line := _EMPTY_COMMENT.sub("", _NOTATION.sub("", line).rstrip())):
                continue
        lines.append(line)
        if left:
            marks[len(lines)], left = kind, left - 1
    return lines, marks


def _numbers(ranges: str, last: int) -> Iterator[int]:
    """Expressive Code may put a label before them."""
    for start, end in re.findall(r"(\d{1,6})(?:-(\d{1,6}))?", ranges.rpartition(":")[2][:999]):
        yield from range(int(start), min(int(end or start), last) + 1)


def _ranges(numbers: set[int]) -> list[str]:
    starts = sorted(number for number in numbers if number - 1 not in numbers)
    ends = sorted(number for number in numbers if number + 1 not in numbers)
    return [f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True)]
