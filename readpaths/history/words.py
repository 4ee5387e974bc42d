"""Word-level differences between two texts."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from articles.publishing.revisions import shared_start
from readpaths.history.order import unmoved

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han put no spaces between words.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Combining marks are not in \w, yet belong to the letter before them.
MARKS = (
    "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc"
    "\u0ec8-\u0ecd\u0f71-\u0f84\u0f8d-\u0fbc\u102b-\u103e\u17b6-\u17d3\u3099\u309a\ufe0f"
)
INDIC = "\u0900-\u0963\u0966-\u0dff"
WORD = re.compile(rf"\s+|(?:[^\W{UNSPACED}]|[{INDIC}{MARKS}])+|.[{MARKS}]*")

CONTEXT = 80  # Characters kept on each side of a change.
MAX_PIECES = 1000
MAX_PIECE_LENGTH = 20_000
MAX_LENGTH = 50_000
# difflib is at least quadratic, so it only gets stretches with fewer pairs of words than this.
SMALL = 40_000
# Single words repeat too often to be landmarks in a long text; a few in a row do not.
LANDMARK_WORDS = 5
LANDMARKS = 10_000

Run = tuple[str, ...]
Stretch = tuple[list[str], list[str]]


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added", "gap"]
    text: str


GAP = Piece("gap", "…")


def word_diff(before: str, after: str) -> list[Piece]:
    """Pieces in reading order. A gap stands for a long run, or for all that is past the limit."""
    pieces = list(itertools.islice(_pieces(_joined(_pairs(before, after))), MAX_PIECES + 1))
    last, shown, length = len(pieces) - 1, list[Piece](), 0
    for index, piece in enumerate(pieces):
        if index == MAX_PIECES or length > MAX_LENGTH:
            return [*shown, GAP]
        parts = _elided(piece, is_first=index == 0, is_last=index == last)
        shown += parts
        length += sum(len(part.text) for part in parts)
    return shown


def _pairs(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Both texts, cut into stretches that correspond: by lines, and then by words."""
    for old, new in _align(before.splitlines(True), after.splitlines(True), 1):
        if old == new or not (old and new):
            yield "".join(old), "".join(new)
        elif len(old) == len(new) and any(map(str.__eq__, old, new)):
            for old_line, new_line in zip(old, new, strict=True):
                yield from _word_pairs(old_line, new_line)
        else:
            yield from _word_pairs("".join(old), "".join(new))


def _word_pairs(before: str, after: str) -> Iterator[tuple[str, str]]:
    for old, new in _align(WORD.findall(before), WORD.findall(after), LANDMARK_WORDS):
        if old == new or len(old) * len(new) > SMALL:
            yield "".join(old), "".join(new)
            continue
        for _tag, a, b, c, d in SequenceMatcher(str.isspace, old, new, False).get_opcodes():
            yield "".join(old[a:b]), "".join(new[c:d])


def _align(old: list[str], new: list[str], width: int) -> Iterator[Stretch]:
    """Cuts at runs of `width` tokens that each side has just once, as patience diff does."""
    head, (old, new), tail = _trim(old, new)
    yield head
    i = j = 0
    for a, b in _landmarks(old, new, width):
        yield from _trim(old[i:a], new[j:b])
        yield [old[a]], [new[b]]
        i, j = a + 1, b + 1
    yield from _trim(old[i:], new[j:])
    yield tail


def _landmarks(old: list[str], new: list[str], width: int) -> Iterator[tuple[int, int]]:
    """Where the same run starts in each. Of a long text, a sample of runs is enough."""
    # An odd stride, as words and spaces alternate, and an even one would fall into step with them.
    starts = range(0, len(old), len(old) // LANDMARKS | 1)
    in_old = _unique([(start, tuple(old[start : start + width])) for start in starts])
    runs = zip(*(new[offset:] for offset in range(width)), strict=False)
    in_new = _unique([(start, run) for start, run in enumerate(runs) if run in in_old])
    return ((in_old[run], in_new[run]) for run in unmoved(in_old, in_new))


def _unique(runs: list[tuple[int, Run]]) -> dict[Run, int]:
    counts = Counter(run for _start, run in runs)
    return {run: start for start, run in runs if counts[run] == 1}


def _trim(old: list[str], new: list[str]) -> tuple[Stretch, Stretch, Stretch]:
    """The shared start, what differs, and the shared end."""
    start = shared_start(old, new)
    end = shared_start(reversed(old[start:]), reversed(new[start:]))
    a, b = len(old) - end, len(new) - end
    return (old[:start], new[:start]), (old[start:a], new[start:b]), (old[a:], new[b:])


def _joined(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Changed and unchanged runs in turn."""
    for _same, run in itertools.groupby(filter(any, pairs), lambda pair: pair[0] == pair[1]):
        old, new = zip(*run, strict=True)
        yield "".join(old), "".join(new)


def _pieces(pairs: Iterable[tuple[str, str]]) -> Iterator[Piece]:
    """Changes with a mere space between them read better as one."""
    removed = added = space = ""
    for old, new in pairs:
        if old != new:
            removed, added, space = removed + space + old, added + space + new, ""
        elif old == " " and (removed or added):
            space = old
        else:
            yield from _nonempty(removed, added, old)
            removed = added = ""
    yield from _nonempty(removed, added, space)


def _nonempty(removed: str, added: str, same: str) -> list[Piece]:
    pieces = Piece("removed", removed), Piece("added", added), Piece("same", same)
    return [piece for piece in pieces if piece.text]


def _elided(piece: Piece, *, is_first: bool, is_last: bool) -> list[Piece]:
    kind, text = piece
    kept = CONTEXT if kind == "same" else MAX_PIECE_LENGTH // 3
    if len(text) <= 3 * kept:
        return [piece]
    # Ends at a space, where the script has any.
    start = Piece(kind, re.sub(r"(?<=\s)\S{1,20}\Z", "", text[:kept]))
    end = Piece(kind, re.sub(r"\A\S{1,20}(?=\s)", "", text[-kept:]))
    if kind != "same":
        return [start, GAP, end]
    return [*([] if is_first else [start]), GAP, *([] if is_last else [end])]
