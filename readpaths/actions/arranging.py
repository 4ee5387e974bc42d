"""Regroups a path's steps, and takes steps and articles to other paths.

What an action adds has ids that follow from its arguments, so a repeat of it adds nothing.
"""

from collections.abc import Collection, Sequence
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import create, lock_all
from articles.actions.values import Values, assign
from articles.actors import Actor
from articles.errors import Refused, invalid
from articles.languages import Texts, site_languages, status
from articles.models import Article
from articles.publishing.version import lock_site
from readpaths.actions.order import place
from readpaths.actions.outline import (
    Id,
    editing,
    find_stage,
    find_steps,
    fingerprint_of,
    insert_steps,
    place_steps,
    remove_steps,
    require_within_limits,
    steps_of,
)
from readpaths.models import Path, Stage, Step


def mark_optional(actor: Actor, path: Path, step_ids: Collection[Id], *, optional: bool) -> None:
    with editing(actor, path) as path:
        pks = [step.pk for step in find_steps(path, step_ids)]
        Step.objects.filter(pk__in=pks).update(optional=optional)


def gather_steps(
    actor: Actor, path: Path, step_ids: Collection[Id], new_id: UUID | None = None
) -> Stage:
    """Makes a stage of them after the first one's stage, or before it if that step opens it."""
    with editing(actor, path) as path:
        if made := _made_already(path, new_id):
            return made
        steps = find_steps(path, step_ids)
        position = steps[0].stage.order + (1 if steps[0].order else 0)
        stage = _new_stage(path, new_id, position)
        place_steps(stage, steps)
    return stage


def split_stage(
    actor: Actor, path: Path, stage_id: Id, step_id: Id, new_id: UUID | None = None
) -> Stage:
    """Returns the new stage, which follows this one and begins with the step."""
    with editing(actor, path) as path:
        stage = find_stage(path, stage_id)
        if made := _made_already(path, new_id):
            return made
        [first] = find_steps(path, [step_id])
        if first.stage_id != stage.pk:
            raise invalid("/step", _("That step is in another stage. Someone may have moved it."))
        if first.order == 0:
            raise invalid("/step", _("The stage begins with that step already."))
        new = _new_stage(path, new_id, stage.order + 1)
        place_steps(new, list(stage.steps.filter(order__gte=first.order)))
    return new


def merge_stage(
    actor: Actor, path: Path, stage_id: Id, seen: Collection[str] | None = None
) -> dict[str, Texts]:
    """Gives it the next stage's steps and text. Returns, by field, the text that found no room.

    Summaries are joined, but a stage has one title. `seen` must hold the next stage's fingerprint.
    """
    with editing(actor, path) as path:
        stage = find_stage(path, stage_id)
        following = path.stages.filter(order=stage.order + 1).first()
        if following is None:
            raise Refused(_("This is the last stage, so there is none to merge it with."))
        if seen is not None and fingerprint_of(following) not in seen:
            raise Refused(_("Someone else has just changed the next stage, so it was not merged."))
        left_over = _join_texts(path, stage, following)
        place_steps(stage, list(following.steps.all()))
        following.delete()
    return left_over


@transaction.atomic
def copy_steps(
    actor: Actor,
    path: Path,
    step_ids: Collection[UUID],
    target: Path,
    stage_id: Id | None = None,
    *,
    move: bool = False,
    batch_id: UUID | None = None,
) -> list[Step]:
    """Returns the copies, which end a stage of `target`: its last, unless one is named.

    They have their notes in every language, and a translation that is outdated stays so.
    """
    actor.require("change", Path)
    if target.pk == path.pk:
        raise invalid("/path", _("Choose another path."))
    lock_site()
    lock_all(Path, [path.pk, target.pk])
    batch_id = batch_id or uuid4()
    new_ids = {str(each): str(uuid5(batch_id, str(each))) for each in step_ids}
    if made := list(steps_of(target).filter(uuid__in=new_ids.values())):
        return made
    with editing(actor, target) as target:
        copies = find_steps(path, step_ids)
        for step in copies:
            step.pk, step.uuid = None, UUID(new_ids[str(step.uuid)])
            step._state.adding = True
        insert_steps(_stage_to_add_to(target, stage_id), copies)
        status.carry_over(target, path, new_ids)
    if move:
        remove_steps(actor, path, step_ids)
    return copies


def add_articles(
    actor: Actor, path: Path, articles: Sequence[Article], stage_id: Id | None = None
) -> list[Step]:
    """Ends a stage, by default the last, with a step for each article that the path lacks."""
    with editing(actor, path) as path:
        present = set(steps_of(path).values_list("article", flat=True))
        steps = [Step(article=each) for each in dict.fromkeys(articles) if each.pk not in present]
        if steps:
            insert_steps(_stage_to_add_to(path, stage_id), steps)
    return steps


@transaction.atomic
def start_path(actor: Actor, values: Values, articles: Sequence[Article]) -> Path:
    path = create(actor, Path, values)
    add_articles(actor, path, articles)
    return path


def _stage_to_add_to(path: Path, stage_id: Id | None) -> Stage:
    if stage_id:
        return find_stage(path, stage_id)
    return path.stages.last() or _new_stage(path, None, 0)


def _made_already(path: Path, new_id: UUID | None) -> Stage | None:
    return path.stages.filter(uuid=new_id).first() if new_id else None


def _new_stage(path: Path, new_id: UUID | None, position: int) -> Stage:
    require_within_limits(stages=path.stages.count() + 1)
    if new_id and steps_of(path).filter(uuid=new_id).exists():
        raise invalid("/id", _("Two stages or steps have the same id."))
    stage = Stage(path=path, uuid=new_id or uuid4())
    stage.save()
    place(stage, position)
    return stage


def _join_texts(path: Path, stage: Stage, following: Stage) -> dict[str, Texts]:
    joined, left_over = {}, {}
    for name in Stage.translated_fields:
        own, other = stage.texts(name), following.texts(name)
        if not other or other == own:
            continue
        if own and name not in Stage.fields_that_are("markdown"):
            left_over[name] = other
        else:
            joined[name] = {
                code: "\n\n".join(texts[code] for texts in (own, other) if code in texts)
                for code in own | other
            }
    behind = {
        (unit.field, unit.language)
        for unit in _units_of(path, stage, following)
        if unit.field in joined and unit.state != status.State.CURRENT
    }
    assign(stage, joined)
    stage.save()
    # Or a new wording would pass for current, though a half of it is missing or outdated.
    unsure = (unit for unit in _units_of(path, stage) if (unit.field, unit.language) in behind)
    status.vouch(path, [(unit, "") for unit in unsure if unit.state == status.State.CURRENT])
    return left_over


def _units_of(path: Path, *stages: Stage) -> list[status.Unit]:
    ids = {str(stage.uuid) for stage in stages}
    return [unit for unit in status.units(path, site_languages()) if unit.part in ids]
