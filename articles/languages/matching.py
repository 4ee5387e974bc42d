"""Tells which paragraph of a source each paragraph of its next version was."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from articles.languages.blocks import Block, split

# A longer body is translated whole: a screen with that many boxes would be of no use.
MOST_BLOCKS = 3000
# The share of their words that two paragraphs must have in common to pass for one that was edited.
_ALIKE = 0.5
# Beyond that many pairs the body has been rewritten, and only places are compared.
_MOST_COMPARED = 100_000
# Chinese, Japanese and Thai put no spaces between words, so each of their characters counts as one.
_WORD = re.compile(r"[^\W\u0e00-\u0e7f\u3000-\u9fff]+|\w")


def matched(old: Sequence[Block], new: Sequence[Block]) -> dict[int, int]:
    """By a place in `new`, the place in `old`. What was inserted has none."""
    before, after = [block.text for block in old], [block.text for block in new]
    if before == after:
        return {n: n for n in range(len(new))}
    # Runs come first, so that a paragraph which occurs twice keeps the translation of its place.
    runs = SequenceMatcher(None, before, after).get_matching_blocks()
    found = {run.b + n: run.a + n for run in runs for n in range(run.size)}
    moved = defaultdict(list)
    for place in _others(old, found.values()):
        moved[before[place]].append(place)
    for place in _others(new, found):
        if moved[after[place]]:
            found[place] = moved[after[place]].pop(0)
    free = set(_others(old, found.values()))
    edited = alike({n: before[n] for n in free}, {n: after[n] for n in _others(new, found)})
    for place, was in edited:
        if place not in found and was in free and _may_become(old[was], new[place]):
            found[place] = was
            free.remove(was)
    # What is left was rewritten, if it stands where another of its kind stood.
    for place in _others(new, found):
        was = found.get(place - 1, -2) + 1 if place else 0
        if was in free and old[was].kind == new[place].kind:
            found[place] = was
            free.remove(was)
    return found


def order_after_edit(
    order: Sequence[int], texts: tuple[str, str], sources: tuple[str, str]
) -> tuple[int, ...]:
    """`Marks.order` for a translation that was edited whole. Each pair is the old, then the new."""
    was, now, old_sources, new_sources = map(split, (*texts, *sources))
    if len(was) != len(old_sources) or not len(now) == len(new_sources) <= MOST_BLOCKS:
        return ()
    went = {old: new for new, old in matched(old_sources, new_sources).items()}
    stood = order or range(len(was))
    known = {
        new: went[stood[old]]
        for new, old in matched(was, now).items()
        if was[old].text == now[new].text and stood[old] in went
    }
    rest = iter(_others(new_sources, known.values()))
    found = [known[n] if n in known else next(rest) for n in range(len(now))]
    return () if found == sorted(found) else tuple(found)


def alike(old: dict[int, str], new: dict[int, str]) -> list[tuple[int, int]]:
    """The pairs of a new place and an old one whose texts are alike, the closest first."""
    if len(old) * len(new) > _MOST_COMPARED:
        return []
    before, after = ({n: set(_WORD.findall(x.lower())) for n, x in e.items()} for e in (old, new))
    scored = (
        (-2 * len(words & others) / (len(words) + len(others) or 1), abs(place - was), place, was)
        for place, words in after.items()
        for was, others in before.items()
    )
    return [each[2:] for each in sorted(each for each in scored if -each[0] >= _ALIKE)]


def _others(blocks: Sequence[Block], taken: Iterable[int]) -> list[int]:
    return sorted(set(range(len(blocks))).difference(taken))


def _may_become(old: Block, new: Block) -> bool:
    """A paragraph may become a heading or a list, but not code."""
    return old.kind == new.kind or not (old.is_carried or new.is_carried)
