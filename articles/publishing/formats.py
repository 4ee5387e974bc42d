"""Reads stored snapshots by their format number.

Old ones are brought to the current format when the database is upgraded or restored, so no other
code meets them: queries that reach into the JSON could not convert it as they read.

To change the shape of a snapshot, raise `SNAPSHOT_FORMAT` and add a function to `UPGRADES`. The
number is a column's default, so `makemigrations` then writes the migration that sets this off.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from articles.errors import Refused
from articles.models import Article, Companion, Revision, Schedule, Snapshot
from articles.models.history import SNAPSHOT_FORMAT

# By the format that each reads. It is given an item's kind and snapshot, and returns the next one.
UPGRADES: dict[int, Callable[[str, Snapshot], Snapshot]] = {}


def read_snapshot(kind: str, snapshot: Snapshot, number: int) -> Snapshot:
    """`snapshot`, which was stored in format `number`, in the current format."""
    if number > SNAPSHOT_FORMAT:
        raise Refused(
            f"This site's history has a snapshot in format {number}, and this release reads up to "
            f"{SNAPSHOT_FORMAT}. Install the newer release of Readpaths that wrote it."
        )
    for step in range(number, SNAPSHOT_FORMAT):
        snapshot = UPGRADES[step](kind, snapshot)
    return snapshot


def upgrade_snapshots() -> None:
    _upgrade(Revision.objects.all(), "content")
    _upgrade(Schedule.objects.filter(action=Schedule.Action.PUBLISH), "draft")
    _upgrade(Companion.objects.all(), "draft")


def _upgrade(rows: QuerySet[Any], field: str) -> None:
    for pk in list(rows.exclude(format=SNAPSHOT_FORMAT).values_list("pk", flat=True)):
        row = rows.get(pk=pk)
        kind = Article.kind() if isinstance(row, Companion) else row.kind
        snapshot = read_snapshot(kind, getattr(row, field), row.format)
        rows.filter(pk=pk).update(format=SNAPSHOT_FORMAT, **{field: snapshot})
