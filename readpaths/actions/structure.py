"""Replaces the whole structure of a path's draft at once."""

from collections.abc import Sequence
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from articles.actions.items import lock_all
from articles.errors import invalid
from articles.models import Article, Snapshot
from readpaths.actions.outline import require_within_limits
from readpaths.models import Path, Stage, Step
from readpaths.models.paths import Part, every_step

PartT = TypeVar("PartT", bound=Part)


def write_structure(path: Path, stages: Sequence[Snapshot]) -> None:
    """Makes the draft hold `stages`, which are shaped like a snapshot's and hold checked text.

    For use inside `editing()`. Nothing refers to these rows but by uuid, so they are written anew.
    """
    steps = every_step(stages)
    require_within_limits(stages=len(stages), steps=len(steps))
    if len({node["id"] for node in (*stages, *steps)}) < len(stages) + len(steps):
        raise invalid("/stages", _("Two stages or steps have the same id."))
    lock_all(Article, (step["article"] for step in steps))
    clear_structure(path)
    # Plain querysets, because OrderedModel's own would overwrite the given orders.
    rows = QuerySet[Stage](Stage).bulk_create(
        _filled(Stage(path=path, order=order), stage) for order, stage in enumerate(stages)
    )
    QuerySet[Step](Step).bulk_create(
        _filled(Step(stage=row, order=order, article_id=step["article"]), step)
        for row, stage in zip(rows, stages, strict=True)
        for order, step in enumerate(stage["steps"])
    )


def clear_structure(path: Path) -> None:
    # delete() would renumber the siblings after each row, although all of them are going.
    for rows in (Step.objects.filter(stage__path=path), Stage.objects.filter(path=path)):
        rows._raw_delete(rows.db)


def _filled(row: PartT, node: Snapshot) -> PartT:
    row.uuid = UUID(node["id"])
    row.set_texts(node["text"])
    return row
