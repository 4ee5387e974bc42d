"""Edits the stages and steps of a path's draft, one change at a time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from articles.actions.conflicts import Seen, assign_over, fingerprint
from articles.actions.items import lock, lock_all, record, update
from articles.actions.values import Values, assign
from articles.actors import Actor
from articles.errors import Missing, Refused, invalid
from articles.languages import language_name, site_languages
from articles.models import Article, Reason
from articles.publishing.version import lock_site
from readpaths.actions.order import place
from readpaths.models import Path, Stage, Step
from readpaths.models.paths import MAX_STAGES, MAX_STEPS, Part

Id = UUID | str


@contextmanager
def editing(actor: Actor, path: Path, reason: Reason = Reason.EDITED) -> Iterator[Path]:
    """What every change to an outline needs around it: permission, the lock, and history."""
    actor.require("change", Path)
    with transaction.atomic():
        path = lock(path)
        yield path
        record(actor, path, reason)


def add_stage(
    actor: Actor,
    path: Path,
    values: Values | None = None,
    position: int | None = None,
    *,
    stage_id: UUID | None = None,
) -> Stage:
    with editing(actor, path) as path:
        require_within_limits(stages=path.stages.count() + 1)
        stage = Stage(path=path, uuid=stage_id or uuid4())
        assign(stage, values or {})
        stage.save()
        place(stage, position)
    return stage


def update_stage(
    actor: Actor, path: Path, stage_id: Id, values: Values, seen: Seen | None = None
) -> Stage:
    with editing(actor, path) as path:
        stage = find_stage(path, stage_id)
        assign_over(path, stage, values, seen)
        stage.save()
    return stage


def move_stage(actor: Actor, path: Path, stage_id: Id, position: int) -> Stage:
    with editing(actor, path) as path:
        stage = find_stage(path, stage_id)
        place(stage, position)
    return stage


def remove_stage(
    actor: Actor, path: Path, stage_id: Id, seen: Collection[str] | None = None
) -> None:
    """Its steps go with it; their articles stay. `seen` is as for `remove_step`."""
    with editing(actor, path) as path:
        stage = find_stage(path, stage_id)
        _require_seen([stage, *stage.steps.all()], seen)
        stage.delete()


def add_step(
    actor: Actor, path: Path, stage_id: Id, values: Values, position: int | None = None
) -> Step:
    """`values` holds the "article", and may hold a "note"."""
    with editing(actor, path) as path:
        require_within_limits(steps=steps_of(path).count() + 1)
        step = Step(stage=find_stage(path, stage_id))
        _save_step(path, step, {"article": None, **values})
        place(step, position)
    return step


def append_steps(
    actor: Actor, path: Path, stage_id: Id, articles: Mapping[UUID, Article]
) -> list[Step]:
    """`articles` are keyed by their steps' ids. An id that the path has is not added again."""
    with editing(actor, path) as path:
        stage = find_stage(path, stage_id)
        steps = {step.uuid: step for step in steps_of(path).filter(uuid__in=articles)}
        require_within_limits(steps=steps_of(path).count() + len(articles) - len(steps))
        lock_all(Article, (article.pk for article in articles.values()))
        for step_id, article in articles.items():
            if step_id not in steps:
                steps[step_id] = Step.objects.create(stage=stage, uuid=step_id, article=article)
    return [steps[step_id] for step_id in articles]


def update_step(
    actor: Actor, path: Path, step_id: Id, values: Values, seen: Seen | None = None
) -> Step:
    with editing(actor, path) as path:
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
    """`position` is the step's final index in the stage; None puts it last."""
    with editing(actor, path) as path:
        step = find_step(path, step_id)
        step.stage = find_stage(path, stage_id)
        step.save()
        place(step, position)
    return step


def remove_step(actor: Actor, path: Path, step_id: Id, seen: Collection[str] | None = None) -> None:
    """`seen` holds the `fingerprint_of` each part that the editor was shown."""
    with editing(actor, path) as path:
        step = find_step(path, step_id)
        _require_seen([step], seen)
        step.delete()


def fingerprint_of(part: Part) -> str:
    """Changes with its text in any language, and with a step's article, but not with its place."""
    return fingerprint((part.uuid, part.snapshot()))


def steps_of(path: Path) -> QuerySet[Step]:
    """In reading order."""
    return Step.objects.filter(stage__path=path).order_by("stage__order", "order")


def find_stage(path: Path, stage_id: Id) -> Stage:
    if stage := path.stages.filter(uuid=_as_uuid(stage_id)).first():
        return stage
    raise Missing(_("This path has no such stage. Someone may have just removed it."))


def find_step(path: Path, step_id: Id) -> Step:
    if step := steps_of(path).filter(uuid=_as_uuid(step_id)).first():
        return step
    raise Missing(_("This path has no such step. Someone may have just removed it."))


def require_within_limits(*, stages: int = 0, steps: int = 0) -> None:
    if stages > MAX_STAGES:
        raise invalid(
            "/stages", _("A path can have at most %(limit)s stages.") % {"limit": MAX_STAGES}
        )
    if steps > MAX_STEPS:
        raise invalid(
            "/stages", _("A path can have at most %(limit)s steps.") % {"limit": MAX_STEPS}
        )


def _require_seen(parts: Sequence[Part], seen: Collection[str] | None) -> None:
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


def _save_step(path: Path, step: Step, values: Values, seen: Seen | None = None) -> None:
    if "article" in values:
        if not isinstance(values["article"], Article):
            raise invalid("/article", _("A step needs an article."))
        # Or it could be deleted, as unused, before this step is committed.
        lock_all(Article, [values["article"].pk])
    assign_over(path, step, values, seen)
    step.save()


def _as_uuid(value: Id) -> UUID:
    try:
        return UUID(str(value))
    except ValueError:
        return UUID(int=0)
