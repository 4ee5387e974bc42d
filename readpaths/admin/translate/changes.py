"""What has changed in the source of an outdated translation."""

from collections.abc import Sequence
from typing import NamedTuple

from articles.languages.status import State, Unit, former_sources
from readpaths.history.words import Piece, word_diff


class Change(NamedTuple):
    former: str
    pieces: list[Piece]


def changes_in(units: Sequence[Unit]) -> list[Change | None]:
    """One for each unit. A translation that came in unsure has no former source to compare."""
    sources = former_sources(unit for unit in units if unit.state == State.OUTDATED)
    formers = [(sources.get(unit.basis, ""), unit.source) for unit in units]
    return [Change(former, word_diff(former, now)) if former else None for former, now in formers]
