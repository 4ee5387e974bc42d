"""Edits the stages and steps of a path's draft, one change at a time.

`arranging` builds on it to regroup steps, and to take them to other paths.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from articles.actions.conflicts import Seen, assign_over, fingerprint
from articles.actions.items import lock, lock_all, record, update
from articles.actions.values import Values, assign
from articles.actors import Actor
from articles.errors import Invalid, Missing, Refused, invalid
from articles.languages import language_name, site_languages
from articles.models import Article, Reason
from articles.publishing.version import lock_site
from readpaths.actions.bulk import update_each
from readpaths.actions.order import final_index, place
from readpaths.models import Path, Stage, Step
from readpaths.models.parts import as_uuid
from readpaths.models.parts import find_stage as find_stage
from readpaths.models.paths import MAX_STAGES, MAX_STEPS, Part

Id = UUID | str


@contextmanager
def editing(
    actor: Actor,
    path: Path,
    reason: Reason = Reason.EDITED,
    *,
    parts_only: bool = False,
    steps_only: Collection[Id] = (),
) -> Iterator[Path]:
    """What every change to an outline needs around it: permission, the lock, and history.

    `parts_only` is as for `record`. `steps_only` promises more: nothing but these steps changes.
    """
    actor.require("change", Path)
    with transaction.atomic():
        path = lock(path)
        yield path
        ids = [str(as_uuid(each)) for each in steps_only]
        redo = partial(path.snapshot_after, step_ids=ids) if ids else None
        record(actor, path, reason, parts_only=parts_only or bool(ids), redo=redo)


def add_stage(
    actor: Actor,
    path: Path,
    values: Values | None = None,
    position: int | None = None,
    *,
    stage_id: UUID | None = None,
) -> Stage:
    with editing(actor, path, parts_only=True) as path:
        require_within_limits(stages=path.stages.count() + 1)
        stage = Stage(path=path, uuid=stage_id or uuid4())
        assign(stage, values or {})
        stage.save()
        place(stage, position)
    return stage


def update_stage(
    actor: Actor, path: Path, stage_id: Id, values: Values, seen: Seen | None = None
) -> Stage:
    with editing(actor, path, parts_only=True) as path:
        stage = find_stage(path, stage_id)
        assign_over(path, stage, values, seen)
        stage.save()
    return stage


def move_stage(actor: Actor, path: Path, stage_id: Id, position: int) -> Stage:
    with editing(actor, path, parts_only=True) as path:
        stage = find_stage(path, stage_id)
        place(stage, position)
    return stage


def remove_stage(
    actor: Actor, path: Path, stage_id: Id, seen: Collection[str] | None = None
) -> None:
    """Its steps go with it; their articles stay. `seen` is as for `remove_step`."""
    with editing(actor, path, parts_only=True) as path:
        stage = find_stage(path, stage_id)
        require_seen([stage, *stage.steps.all()], seen)
        stage.delete()


def add_step(
    actor: Actor, path: Path, stage_id: Id, values: Values, position: int | None = None
) -> Step:
    """`values` holds the "article", and may hold a "note"."""
    with editing(actor, path, parts_only=True) as path:
        require_within_limits(steps=steps_of(path).count() + 1)
        step = Step(stage=find_stage(path, stage_id))
        _save_step(path, step, {"article": None, **values})
        place(step, position)
    return step


def append_steps(
    actor: Actor,
    path: Path,
    stage_id: Id,
    articles: Mapping[UUID, Article],
    position: int | None = None,
) -> list[Step]:
    """`articles` are keyed by their steps' ids. An id that the path has is not added again."""
    with editing(actor, path, parts_only=True) as path:
        stage = find_stage(path, stage_id)
        steps = {step.uuid: step for step in steps_of(path).filter(uuid__in=articles)}
        new = {key: Step(uuid=key, article=articles[key]) for key in articles if key not in steps}
        insert_steps(stage, list(new.values()), position)
    return [steps.get(key) or new[key] for key in articles]


def add_written_steps(
    actor: Actor, path: Path, stage_id: Id, values: Sequence[Values], position: int | None = None
) -> list[Step]:
    """As `add_step` for each, side by side. A problem's pointer begins with the index."""
    with editing(actor, path, parts_only=True) as path:
        steps = [Step() for _each in values]
        for index, (step, each) in enumerate(zip(steps, values, strict=True)):
            try:
                assign(step, each)
            except Invalid as error:
                raise error.under(f"/{index}") from None
        insert_steps(find_stage(path, stage_id), steps, position)
    return steps


def update_parts(actor: Actor, path: Path, edits: Sequence[tuple[Id, Values]]) -> None:
    """Edits many stages and steps, but not which article a step has. Pointers are as above."""
    with editing(actor, path, parts_only=True) as path:
        for index, (part_id, values) in enumerate(edits):
            try:
                stage = path.stages.filter(uuid=as_uuid(part_id)).first()
                assign(part := stage or find_step(path, part_id), values)
            except Missing as error:
                raise invalid(f"/{index}/id", str(error)) from None
            except Invalid as error:
                raise error.under(f"/{index}") from None
            part.save()


def step_ids_from(first: UUID, count: int) -> list[UUID]:
    """Ids for `append_steps` that are the same each time a request is sent."""
    return [uuid5(first, str(n)) if n else first for n in range(count)]


def update_step(
    actor: Actor, path: Path, step_id: Id, values: Values, seen: Seen | None = None
) -> Step:
    with editing(actor, path, steps_only=[step_id]) as path:
        step = find_step(path, step_id)
        _save_step(path, step, values, seen)
    return step


@transaction.atomic
def update_article_of_step(
    actor: Actor, path: Path, step_id: Id, article_id: int | None, values: Values, seen: Seen
) -> Article:
    """`article_id` names the article that the editor was shown there."""
    lock_site()
    article = find_step(lock(path), step_id).article
    if article_id not in (None, article.pk):
        raise Missing(_("Someone else has just given this step another article."))
    return update(actor, article, values, seen=seen)


def move_step(actor: Actor, path: Path, step_id: Id, stage_id: Id, position: int | None) -> Step:
    return move_steps(actor, path, [step_id], stage_id, position)[0]


def move_steps(
    actor: Actor,
    path: Path,
    step_ids: Collection[Id],
    stage_id: Id,
    position: int | None,
    *,
    as_named: bool = False,
) -> list[Step]:
    """They keep their order, or take that of `step_ids` if `as_named`.

    `position` is the first one's final index; None puts them last.
    """
    with editing(actor, path, steps_only=step_ids) as path:
        steps = find_steps(path, step_ids)
        if as_named:
            by_id = {step.uuid: step for step in steps}
            steps = [by_id[key] for key in dict.fromkeys(map(as_uuid, step_ids))]
        place_steps(find_stage(path, stage_id), steps, position)
    return steps


def remove_step(actor: Actor, path: Path, step_id: Id, seen: Collection[str] | None = None) -> None:
    remove_steps(actor, path, [step_id], seen)


def remove_steps(
    actor: Actor, path: Path, step_ids: Collection[Id], seen: Collection[str] | None = None
) -> None:
    """`seen` holds the `fingerprint_of` each part that the editor was shown."""
    with editing(actor, path, steps_only=step_ids) as path:
        steps = find_steps(path, step_ids)
        require_seen(steps, seen)
        # delete() would renumber the siblings after each row.
        rows = QuerySet[Step](Step).filter(pk__in=[step.pk for step in steps])
        rows._raw_delete(rows.db)
        _close_gaps({step.stage_id for step in steps})


def insert_steps(stage: Stage, steps: Sequence[Step], position: int | None = None) -> None:
    """Stores new steps side by side. For use inside `editing()`."""
    require_within_limits(steps=steps_of(stage.path).count() + len(steps))
    if stage.path.stages.filter(uuid__in=[step.uuid for step in steps]).exists():
        raise invalid("/id", _("Two stages or steps have the same id."))
    lock_all(Article, (step.article_id for step in steps))
    place_steps(stage, steps, position)


def place_steps(stage: Stage, steps: Sequence[Step], position: int | None = None) -> None:
    """Puts fresh steps side by side in a stage. For use inside `editing()`."""
    former_stages = {step.stage_id for step in steps if step.pk}
    moved = {step.pk for step in steps}
    others = [row for row in _orders(stage.pk) if row[0] not in moved]
    index = final_index(position, last=len(others))
    for order, step in enumerate(steps, index):
        step.stage_id, step.order = stage.pk, order
    # A plain queryset, because OrderedModel's own would overwrite the given orders.
    QuerySet[Step](Step).bulk_create(
        steps, update_conflicts=True, unique_fields=["id"], update_fields=["stage", "order"]
    )
    _number(others[:index], 0)
    _number(others[index:], index + len(steps))
    _close_gaps(former_stages - {stage.pk})


def fingerprint_of(part: Part) -> str:
    """Changes with its text in any language, and with a step's article, but not with its place."""
    return fingerprint((part.uuid, part.snapshot()))


def steps_of(path: Path) -> QuerySet[Step]:
    """In reading order."""
    return Step.objects.filter(stage__path=path).order_by("stage__order", "order")


def find_step(path: Path, step_id: Id) -> Step:
    return find_steps(path, [step_id])[0]


def find_steps(path: Path, step_ids: Collection[Id]) -> list[Step]:
    """In reading order, each once. All must be there."""
    wanted = {as_uuid(each) for each in step_ids}
    if not 0 < len(wanted) <= MAX_STEPS:
        raise invalid("/steps", _("Choose from 1 to %(limit)s steps.") % {"limit": MAX_STEPS})
    steps = list(steps_of(path).filter(uuid__in=wanted))
    if len(steps) < len(wanted):
        raise Missing(_("This path has no such step. Someone may have just removed it."))
    return steps


def require_within_limits(*, stages: int = 0, steps: int = 0) -> None:
    if stages > MAX_STAGES:
        raise invalid(
            "/stages", _("A path can have at most %(limit)s stages.") % {"limit": MAX_STAGES}
        )
    if steps > MAX_STEPS:
        raise invalid(
            "/stages", _("A path can have at most %(limit)s steps.") % {"limit": MAX_STEPS}
        )


def require_seen(parts: Sequence[Part], seen: Collection[str] | None) -> None:
    unseen = [part for part in parts if seen is not None and fingerprint_of(part) not in seen]
    if not unseen:
        return
    # In every language, since a screen shows only one.
    texts = [
        f"{language_name(code)}: “{Truncator(text).chars(200)}”"
        for texts in unseen[0].snapshot()["text"].values()
        for code, text in texts.items()
        if code in site_languages()
    ]
    message = _("Someone else has just changed this, so it was kept. Remove it again if you wish.")
    raise Refused(" ".join([message, *texts]))


def _close_gaps(stage_pks: Collection[int]) -> None:
    for pk in stage_pks:
        _number(_orders(pk), 0)


def _orders(stage_pk: int) -> list[tuple[int, int]]:
    """The primary key and the order of each of its steps."""
    return list(QuerySet[Step](Step).filter(stage=stage_pk).values_list("pk", "order"))


def _number(rows: Sequence[tuple[int, int]], first: int) -> None:
    update_each(Step, "order", {pk: n for n, (pk, order) in enumerate(rows, first) if n != order})


def _save_step(path: Path, step: Step, values: Values, seen: Seen | None = None) -> None:
    if "article" in values:
        if not isinstance(values["article"], Article):
            raise invalid("/article", _("A step needs an article."))
        # Or it could be deleted, as unused, before this step is committed.
        lock_all(Article, [values["article"].pk])
    assign_over(path, step, values, seen)
    step.save()
