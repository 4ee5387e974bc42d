"""Replaces the whole structure of a path's draft at once."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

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

    For use inside `editing()`. Only the rows that differ are written.
    """
    steps = every_step(stages)
    require_within_limits(stages=len(stages), steps=len(steps))
    if len({node["id"] for node in (*stages, *steps)}) < len(stages) + len(steps):
        raise invalid("/stages", _("Two stages or steps have the same id."))
    lock_all(Article, (step["article"] for step in steps))
    stage_ids = _write(Stage, "path_id", [(path.pk, stages)], path=path)
    homes = [(pk, stage["steps"]) for pk, stage in zip(stage_ids, stages, strict=True)]
    step_ids = _write(Step, "stage_id", homes, stage__path=path)
    _delete(
        Step.objects.filter(stage__path=path).exclude(pk__in=step_ids),
        path.stages.exclude(pk__in=stage_ids),
    )


def clear_structure(path: Path) -> None:
    _delete(Step.objects.filter(stage__path=path), path.stages.all())


def _delete(*tables: QuerySet[Any]) -> None:
    # delete() would renumber the siblings after each row, and their orders are right already.
    for rows in tables:
        rows._raw_delete(rows.db)


def _write(
    model: type[PartT], parent: str, lists: Iterable[tuple[int, Sequence[Snapshot]]], **within: Path
) -> list[int]:
    """`lists` holds each parent's id with its nodes. Returns the ids of their rows, in order."""
    stored = {str(row["uuid"]): row for row in model.rows(**within)}
    rows, changed = [], []
    for parent_id, children in lists:
        for order, node in enumerate(children):
            old = stored.get(node["id"], {})
            row = model(pk=old.get("id"), uuid=node["id"], order=order, **{parent: parent_id})
            row.set_texts(node["text"])
            for name in model.plain_fields:
                setattr(row, model.content_fields[name].attname, model.value_in(node, name))
            rows.append(row)
            was = old and (old[parent], old["order"], model.node(old))
            if was != (parent_id, order, model.node(vars(row))):
                changed.append(row)
    columns = [field.name for field in model._meta.fields if not field.primary_key]
    # A plain queryset, because OrderedModel's own would overwrite the given orders.
    QuerySet[PartT](model).bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=columns
    )
    return [row.pk for row in rows]
