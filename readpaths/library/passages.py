"""Finds a quoted passage in a text that may have been edited since.

Only words are compared, so a quote from the rendered page is found in the Markdown, and the other
way round. Nothing is stored, so a passage that an undo or a restore brings back is found again.
"""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

# Readers see nothing of a link's address, a tag, an entity or a heading's id. Chinese, Japanese and
# Thai put no spaces between words, so each of their characters counts as one.
_TOKEN = re.compile(
    r"""\]\([^()\s]{0,2000}(?:\ "[^"\n]{0,200}")?\) | </?[a-z][^<>:]{0,200}> | &\w{1,10};
    | \{\#[\w-]{1,100}\} | (?P<word>[^\W_\u0e00-\u0e7f\u3000-\u9fff]+|[^\W_])""",
    re.VERBOSE,
)
# How alike a passage and its edited form must be, from 0 to 1, where its surroundings agree.
_ALIKE = 0.6
# Elsewhere, text that is only similar is more often another passage, and "gone" misleads less.
_ALIKE_ELSEWHERE = 0.9
# The share of the words around it that must still be there.
_AGREEING = 0.4
# A passage of fewer words could stand anywhere, so it is never looked for elsewhere.
_TELLING_WORDS = 6
_SEAM_WORDS = 4
_DRIFT_WORDS = 5
_PLACES_TRIED = 5
_VOTERS = 40
_OCCURRENCES_COUNTED = 200

# Where each word of a text stands.
_Index = dict[str, list[int]]


class Span(NamedTuple):
    """Counted in code points, as Python does. A browser counts UTF-16 units."""

    start: int
    end: int


class _Fit(NamedTuple):
    likeness: float
    # Of its surroundings.
    agreement: float
    first: int
    last: int


def locate(text: str, quote: str, before: str = "", after: str = "") -> Span | None:
    """Where `quote` now is, or None if it has gone. `before` and `after` stood right beside it."""
    if not quote:
        return None
    whole = before + quote + after
    if (at := text.find(whole)) >= 0:
        return Span(at + len(before), at + len(before) + len(quote))
    wanted, spans = _words(whole)
    own = [n for n, s in enumerate(spans) if len(before) < s.end and s.start < len(before + quote)]
    if not own:
        return _exactly(text, quote, Span(0, len(text))) if text.count(quote) == 1 else None
    words, places, index = _indexed(text)
    first, last = own[0], own[-1] + 1
    fits = []
    if not _has_closed_up(wanted[:first], wanted[last:], words, index):
        fits = _fits(wanted, first, last, words, index, _ALIKE)
    if not fits and len(own) >= _TELLING_WORDS:
        # It may have moved away from its surroundings. Of several copies, nothing tells which.
        fits = _fits(wanted[first:last], 0, len(own), words, index, _ALIKE_ELSEWHERE)
        if len({fit.first for fit in fits}) > 1:
            return None
    if not fits:
        return None
    best = max(fits, key=lambda fit: fit.likeness + fit.agreement)
    found = Span(places[best.first].start, places[best.last - 1].end)
    # The quote may begin or end with punctuation, or inside a word.
    lead = max(0, spans[first].start - len(before))
    tail = max(0, len(before + quote) - spans[last - 1].end)
    return _exactly(text, quote, Span(max(0, found.start - lead), found.end + tail)) or found


def _exactly(text: str, quote: str, within: Span) -> Span | None:
    at = text.find(quote, *within)
    return Span(at, at + len(quote)) if at >= 0 else None


def _words(text: str) -> tuple[list[str], list[Span]]:
    found = [match for match in _TOKEN.finditer(text) if match["word"]]
    return [match[0].casefold() for match in found], [Span(*match.span()) for match in found]


# An article's threads are all looked for in the same few texts.
@lru_cache(maxsize=4)
def _indexed(text: str) -> tuple[list[str], list[Span], _Index]:
    words, spans = _words(text)
    index = defaultdict(list)
    for n, word in enumerate(words):
        index[word].append(n)
    return words, spans, dict(index)


def _has_closed_up(before: list[str], after: list[str], words: list[str], index: _Index) -> bool:
    """Whether the words on either side of a passage now meet, so that it was cut from there."""
    seam = before[-_SEAM_WORDS:] + after[:_SEAM_WORDS]
    if len(seam) < 2 * _SEAM_WORDS:
        return False
    return any(words[n : n + len(seam)] == seam for n in index.get(seam[0], ()))


def _fits(
    wanted: list[str], first: int, last: int, words: list[str], index: _Index, alike: float
) -> list[_Fit]:
    tried = (_fit(wanted, first, last, words, start) for start in _likely_starts(wanted, index))
    return [fit for fit in tried if fit and fit.likeness >= alike]


def _likely_starts(wanted: list[str], index: _Index) -> list[int]:
    """Its rarest words vote for where `wanted` would begin, and the rarer with more weight."""
    votes: Counter[int] = Counter()
    known = [(n, index[word]) for n, word in enumerate(wanted) if word in index]
    for n, places in sorted(known, key=lambda each: len(each[1]))[:_VOTERS]:
        for place in places[:_OCCURRENCES_COUNTED]:
            votes[place - n] += 1 + _OCCURRENCES_COUNTED // len(places)
    return [start for start, _votes in votes.most_common(_PLACES_TRIED)]


def _fit(wanted: list[str], first: int, last: int, words: list[str], start: int) -> _Fit | None:
    """What `wanted[first:last]` has become, if `wanted` begins near `start` in `words`."""
    slack = 3 + (last - first) // 2
    offset = max(0, start - slack)
    near = words[offset : max(0, start + len(wanted) + slack)]
    old = wanted[first:last]
    # Spares the slow comparison where it could not succeed.
    if len(old) >= _TELLING_WORDS and (Counter(old) & Counter(near)).total() < len(old) / 3:
        return None
    runs = SequenceMatcher(None, wanted, near, autojunk=False).get_matching_blocks()
    went = {run.a + n: run.b + n for run in runs for n in range(run.size)}
    kept = [n for n in range(first, last) if n in went]
    # An edited first or last word is what now stands between the kept ones and the surroundings.
    left, right = went.get(first - 1, None if first else -1), went.get(last)
    if kept:
        begin, end = went[kept[0]], went[kept[-1]] + 1
        if left is not None and first and begin - left - 1 <= 2 * (kept[0] - first):
            begin = left + 1
        if right is not None and right - end <= 2 * (last - 1 - kept[-1]):
            end = right
    elif left is not None:
        begin, end = left + 1, len(near) if right is None else right
    elif right is not None:
        begin, end = 0, right
    else:
        return None
    new = near[begin:end]
    likeness = 2 * len(kept) / (len(old) + len(new))
    around = len(wanted) - len(old)
    # Single words, such as "the", agree by chance, and those far off are beside another passage.
    paired = [run.a + n for run in runs if run.size > 1 for n in range(run.size)]
    drifts = [went[n] - n - (begin - first) for n in paired if n < first]
    drifts += [went[n] - n - (end - last) for n in paired if n >= last]
    agreement = sum(abs(drift) <= _DRIFT_WORDS for drift in drifts) / around if around else 1
    if agreement < _AGREEING:
        return None
    if len(old) < _TELLING_WORDS:
        # By letters, or mending a misspelt word would lose it.
        likeness = max(likeness, SequenceMatcher(None, " ".join(old), " ".join(new)).ratio())
    return _Fit(likeness, agreement, offset + begin, offset + end)
