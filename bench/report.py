"""The table that a run prints, and the rounds that its figures come from."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figures: str
    result: str = ""
    target: str = ""
    holds: bool = True

    def __str__(self) -> str:
        verdict = f"{self.target}: {'holds' if self.holds else 'MISSED'}" if self.target else ""
        return f"| {self.measure} | {self.figures} | {self.result} | {verdict} |"


HEAD = "| Measure | Figures | Ratio | Target |\n|---|---|---|---|"


def medians(trials: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """They take turns, so that a busy moment on the machine hits them all alike."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]
