"""Changes to a path's stages and steps, which are recognised by their ids.

Steps that fared alike share a sentence, so that one action on many reads as one change.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from articles.languages import pick
from articles.models import Article, Snapshot
from readpaths.history.fields import plain_changes, text_changes
from readpaths.history.names import Ref
from readpaths.history.order import unmoved
from readpaths.history.phrases import Phrase
from readpaths.models import Stage, Step
from readpaths.models.paths import Located, walk

_NO_TEXT: Snapshot = {"text": {}}


class Placed(NamedTuple):
    """The start of a `Located`, which has taken its place."""

    node: Snapshot
    number: int
    stage_id: str = ""
    stage_number: int = 0


def structure_changes(old: Snapshot, new: Snapshot) -> Iterator[Phrase]:
    source = new["source_language"]
    former = {stage["id"]: stage["steps"] for stage in old["stages"]}
    idle = {stage["id"] for stage in new["stages"] if former.get(stage["id"]) == stage["steps"]}
    parts = list(walk(old, idle)), list(walk(new, idle))
    stages = _of_kind(parts[0], Stage), _of_kind(parts[1], Stage)
    steps = _of_kind(parts[0], Step), _of_kind(parts[1], Step)
    made, merged = _made_of_old_steps(*stages, steps[0]), _merged(*stages, steps[1])
    yield from _stage_changes(*stages, source, made, merged)
    yield from _step_changes(*steps, source, made, merged)


def _of_kind(parts: list[Located], model: type[Stage | Step]) -> dict[str, Located]:
    return {part.id: part for part in parts if part.model is model}


def _made_of_old_steps(
    old: dict[str, Located], new: dict[str, Located], old_steps: dict[str, Located]
) -> dict[str, Phrase]:
    """By id, the new stages that were split off or gathered, each with its sentence."""
    made = {}
    for previous, stage in zip([None, *new.values()], new.values(), strict=False):
        ids = _step_ids(stage)
        if stage.id in old or not ids or not all(key in old_steps for key in ids):
            continue
        steps = [old_steps[key] for key in ids]
        former = _step_ids(old[previous.id]) if previous and previous.id in old else []
        if previous and len(former) > len(ids) and former[-len(ids) :] == ids:
            values = _about(steps[0]) | {"stage": previous.number}
            made[stage.id] = Phrase(_("Split stage %(stage)s at “%(title)s”"), values)
        else:
            message = ngettext(
                "Made stage %(stage)s of %(count)s step: %(titles)s",
                "Made stage %(stage)s of %(count)s steps: %(titles)s",
                len(steps),
            )
            made[stage.id] = Phrase(message, _about_all(steps) | {"stage": stage.number})
    return made


def _merged(
    old: dict[str, Located], new: dict[str, Located], new_steps: dict[str, Located]
) -> dict[str, str]:
    """For each stage that is gone, and left all its steps to the one before it: that one's id."""
    merged: dict[str, str] = {}
    for previous, stage in itertools.pairwise(old.values()):
        heir = merged.get(previous.id, previous.id)
        homes = {key in new_steps and new_steps[key].stage_id for key in _step_ids(stage)}
        if stage.id not in new and homes == {heir}:
            merged[stage.id] = heir
    return merged


def _step_ids(stage: Located) -> list[str]:
    return [step["id"] for step in stage.node["steps"]]


def _stage_changes(
    old: dict[str, Located],
    new: dict[str, Located],
    source: str,
    made: dict[str, Phrase],
    merged: dict[str, str],
) -> Iterator[Phrase]:
    in_place = set(unmoved(old, new))
    edited = _("Edited the %(field)s of stage %(stage)s in %(language)s")
    edits = {
        key: list(text_changes(Stage, old[key].node, stage.node, edited, stage=stage.number))
        for key, stage in new.items()
        if key in old
    }
    for key, stage in old.items():
        if key in new:
            continue
        texts = _texts(Stage, stage.node, _NO_TEXT)
        if heir := merged.get(key):
            message = _("Merged stage %(stage)s into stage %(new)s")
            phrase = _whole_stage(message, stage, source, new=new[heir].number)
            yield phrase.with_texts(texts + edits.pop(heir, []))
        else:
            yield _whole_stage(_("Removed stage %(stage)s"), stage, source).with_texts(texts)
    for key, stage in new.items():
        if key not in old:
            added = made.get(key) or _whole_stage(_("Added stage %(stage)s"), stage, source)
            yield added.with_texts(_texts(Stage, _NO_TEXT, stage.node))
            continue
        if key not in in_place:
            message = _("Moved stage %(stage)s to position %(new)s")
            yield _whole_stage(message, old[key], source, new=stage.number)
        yield from edits.get(key, ())
        for phrase in plain_changes(Stage, old[key].node, stage.node):
            yield phrase._replace(message=f"{stage.label}: {phrase.message}")


def _whole_stage(message: str, stage: Located, source: str, **values: object) -> Phrase:
    title = pick(stage.node["text"].get("title", {}), get_language(), source)
    name = f"{stage.number} “{title}”" if title else stage.number
    return Phrase(message, {"stage": name, **values})


def _step_changes(
    old: dict[str, Located],
    new: dict[str, Located],
    source: str,
    made: dict[str, Phrase],
    merged: dict[str, str],
) -> Iterator[Phrase]:
    kept, in_place = [step for key, step in new.items() if key in old], _steps_in_place(old, new)
    if removed := [step for key, step in old.items() if key not in new]:
        yield _removal(removed, source)
    added = (step for key, step in new.items() if key not in old)
    for steps in _grouped(added, lambda step: step.stage_id):
        yield _addition(steps, source)
    moved = (
        step
        for step in kept
        if not (step.id in in_place or step.stage_id in made or old[step.id].stage_id in merged)
    )
    for steps in _grouped(moved, lambda step: step.stage_id):
        yield _move(old[steps[0].id], steps[0]) if len(steps) == 1 else _move_of_many(steps)
    marked = (step for step in kept if step.node["optional"] != old[step.id].node["optional"])
    for steps in _grouped(marked, lambda step: step.node["optional"]):
        is_optional = steps[0].node["optional"]
        message = _("Made %(titles)s optional") if is_optional else _("Made %(titles)s required")
        yield Phrase(message, _about_all(steps))
    for step in kept:
        if old[step.id].node != step.node:
            yield from _step_edits(old[step.id], step)


def _grouped(steps: Iterable[Located], by: Callable[[Located], object]) -> Iterable[list[Located]]:
    groups = defaultdict(list)
    for step in steps:
        groups[by(step)].append(step)
    return groups.values()


def _removal(steps: list[Located], source: str) -> Phrase:
    if len(steps) == 1:
        [step], message = steps, _("Removed “%(title)s” from stage %(stage)s")
        texts = _texts(Step, step.node, _NO_TEXT)
        return Phrase(message, _about(step), _note(step, source), "", source).with_texts(texts)
    message = ngettext(
        "Removed %(count)s step: %(titles)s", "Removed %(count)s steps: %(titles)s", len(steps)
    )
    texts = [text for step in steps for text in _titled_texts(step, step.node, _NO_TEXT)]
    return Phrase(message, _about_all(steps)).with_texts(texts)


def _addition(steps: list[Located], source: str) -> Phrase:
    if len(steps) == 1:
        [step], message = steps, _("Added “%(title)s” to stage %(stage)s")
        texts = _texts(Step, _NO_TEXT, step.node)
        return Phrase(message, _about(step), "", _note(step, source), source).with_texts(texts)
    message = ngettext(
        "Added %(count)s step to stage %(stage)s: %(titles)s",
        "Added %(count)s steps to stage %(stage)s: %(titles)s",
        len(steps),
    )
    texts = [text for step in steps for text in _titled_texts(step, _NO_TEXT, step.node)]
    return Phrase(message, _about_all(steps)).with_texts(texts)


def _move_of_many(steps: list[Located]) -> Phrase:
    message = ngettext(
        "Moved %(count)s step to a new place in stage %(stage)s: %(titles)s",
        "Moved %(count)s steps to a new place in stage %(stage)s: %(titles)s",
        len(steps),
    )
    return Phrase(message, _about_all(steps))


def _steps_in_place(old: dict[str, Located], new: dict[str, Located]) -> set[str]:
    """Judged within each stage, so that a stage which moves takes its steps along."""
    stayed = (key for key in new if key in old and old[key].stage_id == new[key].stage_id)
    by_stage = (list(keys) for _id, keys in itertools.groupby(stayed, lambda k: new[k].stage_id))
    return {
        key for keys in by_stage for key in unmoved(sorted(keys, key=lambda k: old[k].number), keys)
    }


def _move(old: Located, new: Located) -> Phrase:
    if old.stage_id != new.stage_id:
        message = _("Moved “%(title)s” from stage %(old)s to stage %(stage)s")
        if old.stage_number == new.stage_number:
            message = _("Moved “%(title)s” to another stage, which is now stage %(stage)s")
        return Phrase(message, _about(new) | {"old": old.stage_number})
    message = _("Moved “%(title)s” from step %(old)s to step %(new)s")
    if old.number == new.number:
        # Other changes have cancelled the move out in the numbering.
        message = _("Moved “%(title)s” within stage %(stage)s")
    return Phrase(message, _about(new) | {"old": old.number, "new": new.number})


def _step_edits(old: Located, new: Located) -> Iterator[Phrase]:
    if old.node["article"] != new.node["article"]:
        former = Ref(Article, old.node["article"])
        yield Phrase(_("Replaced “%(old)s” with “%(title)s”"), _about(new) | {"old": former})
    message = _("Edited the %(field)s on “%(title)s” in %(language)s")
    yield from text_changes(Step, old.node, new.node, message, **_about(new))
    told_apart = {name: new.node[name] for name in ("article", "optional")}
    for phrase in plain_changes(Step, old.node | told_apart, new.node):
        yield Phrase(f"“%(title)s”: {phrase.message}", phrase.values | _about(new))


def _texts(model: type[Stage | Step], old: Snapshot, new: Snapshot) -> list[Phrase]:
    return list(text_changes(model, old, new, "%(field)s · %(language)s"))


def _titled_texts(step: Located, old: Snapshot, new: Snapshot) -> Iterator[Phrase]:
    return text_changes(Step, old, new, "%(title)s · %(field)s · %(language)s", **_about(step))


def _about_all(steps: list[Located]) -> dict[str, object]:
    titles = [Ref(Article, step.node["article"]) for step in steps]
    return {"titles": titles, "count": len(steps), "stage": steps[0].stage_number}


def _about(step: Located) -> dict[str, object]:
    return {"title": Ref(Article, step.node["article"]), "stage": step.stage_number}


def _note(step: Located, language: str) -> str:
    return str(step.node["text"].get("note", {}).get(language, ""))
