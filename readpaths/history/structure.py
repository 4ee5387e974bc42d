"""Changes to a path's stages and steps, which are recognised by their ids."""

import itertools
from collections.abc import Iterator

from django.utils.translation import get_language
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

Placed = Located


def structure_changes(old: Snapshot, new: Snapshot) -> Iterator[Phrase]:
    source = new["source_language"]
    yield from _stage_changes(_parts(old, Stage), _parts(new, Stage), source)
    yield from _step_changes(_parts(old, Step), _parts(new, Step), source)


def _parts(path: Snapshot, model: type[Stage | Step]) -> dict[str, Placed]:
    return {part.id: part for part in walk(path) if part.model is model}


def _stage_changes(old: dict[str, Placed], new: dict[str, Placed], source: str) -> Iterator[Phrase]:
    in_place = set(unmoved(old, new))
    for key, stage in old.items():
        if key not in new:
            removed = _whole_stage(_("Removed stage %(stage)s"), stage, source)
            yield removed._replace(texts=_texts(Stage, stage.node, _NO_TEXT))
    for key, stage in new.items():
        if key not in old:
            added = _whole_stage(_("Added stage %(stage)s"), stage, source)
            yield added._replace(texts=_texts(Stage, _NO_TEXT, stage.node))
            continue
        if key not in in_place:
            message = _("Moved stage %(stage)s to position %(new)s")
            yield _whole_stage(message, old[key], source, new=stage.number)
        message = _("Edited the %(field)s of stage %(stage)s in %(language)s")
        yield from text_changes(Stage, old[key].node, stage.node, message, stage=stage.number)
        for phrase in plain_changes(Stage, old[key].node, stage.node):
            yield phrase._replace(message=f"{stage.label}: {phrase.message}")


def _whole_stage(message: str, stage: Placed, source: str, **values: object) -> Phrase:
    title = pick(stage.node["text"].get("title", {}), get_language(), source)
    name = f"{stage.number} “{title}”" if title else stage.number
    return Phrase(message, {"stage": name, **values})


def _step_changes(old: dict[str, Placed], new: dict[str, Placed], source: str) -> Iterator[Phrase]:
    in_place = _steps_in_place(old, new)
    for key, step in old.items():
        if key not in new:
            message = _("Removed “%(title)s” from stage %(stage)s")
            texts = _texts(Step, step.node, _NO_TEXT)
            yield Phrase(message, _about(step), _note(step, source), "", source, texts)
    for key, step in new.items():
        if key not in old:
            message = _("Added “%(title)s” to stage %(stage)s")
            texts = _texts(Step, _NO_TEXT, step.node)
            yield Phrase(message, _about(step), "", _note(step, source), source, texts)
            continue
        if key not in in_place:
            yield _move(old[key], step)
        if old[key].node != step.node:
            yield from _step_edits(old[key], step)


def _steps_in_place(old: dict[str, Placed], new: dict[str, Placed]) -> set[str]:
    """Judged within each stage, so that a stage which moves takes its steps along."""
    stayed = (key for key in new if key in old and old[key].stage_id == new[key].stage_id)
    by_stage = (list(keys) for _id, keys in itertools.groupby(stayed, lambda k: new[k].stage_id))
    return {
        key for keys in by_stage for key in unmoved(sorted(keys, key=lambda k: old[k].number), keys)
    }


def _move(old: Placed, new: Placed) -> Phrase:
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


def _step_edits(old: Placed, new: Placed) -> Iterator[Phrase]:
    if old.node["article"] != new.node["article"]:
        former = Ref(Article, old.node["article"])
        yield Phrase(_("Replaced “%(old)s” with “%(title)s”"), _about(new) | {"old": former})
    message = _("Edited the %(field)s on “%(title)s” in %(language)s")
    yield from text_changes(Step, old.node, new.node, message, **_about(new))
    for phrase in plain_changes(Step, old.node | {"article": new.node["article"]}, new.node):
        yield Phrase(f"“%(title)s”: {phrase.message}", phrase.values | _about(new))


def _texts(model: type[Stage | Step], old: Snapshot, new: Snapshot) -> list[Phrase]:
    return list(text_changes(model, old, new, "%(field)s · %(language)s"))


def _about(step: Placed) -> dict[str, object]:
    return {"title": Ref(Article, step.node["article"]), "stage": step.stage_number}


def _note(step: Placed, language: str) -> str:
    return str(step.node["text"].get("note", {}).get(language, ""))
