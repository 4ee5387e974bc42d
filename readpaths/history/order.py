"""What stayed in place when a list was rearranged."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)


def unmoved(old: Iterable[Key], new: Iterable[Key]) -> list[Key]:
    """The most keys that are in the same order in both. Moving the rest is the fewest moves."""
    places = {key: place for place, key in enumerate(old)}
    shared = [key for key in new if key in places]
    return [shared[index] for index in _longest_rise([places[key] for key in shared])]


def _longest_rise(values: Sequence[int]) -> list[int]:
    """The indexes of a longest increasing subsequence, by patience sorting."""
    ends: list[int] = []
    previous: list[int] = []
    for index, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    run = ends[-1:]
    while run and previous[run[-1]] >= 0:
        run.append(previous[run[-1]])
    return run[::-1]
