"""What has changed in the source of an outdated translation."""

from collections.abc import Sequence
from typing import NamedTuple

from articles.languages.status import State, Unit, former_sources
from readpaths.admin.translate.entries import Entry
from readpaths.history.words import Piece, word_diff


class Change(NamedTuple):
    former: str
    pieces: list[Piece]


def changes_in(units: Sequence[Unit]) -> list[Change | None]:
    """One for each unit. A translation that came in unsure has no former source to compare."""
    sources = former_sources(unit for unit in units if unit.state == State.OUTDATED)
    return [_change(sources.get(unit.basis, ""), unit.source) for unit in units]


def changes_of(entries: Sequence[Entry]) -> list[Change | None]:
    whole = iter(changes_in([entry.unit for entry in entries if not entry.paragraph]))
    return [
        _change(entry.paragraph.former, entry.source) if entry.paragraph else next(whole)
        for entry in entries
    ]


def _change(former: str, now: str) -> Change | None:
    return Change(former, word_diff(former, now)) if former else None
