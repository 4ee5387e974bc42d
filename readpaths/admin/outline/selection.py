"""Changes many steps at once: those that are selected, or those of a stage."""

from uuid import UUID

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from articles.actors import Actor
from articles.languages import pick
from readpaths.actions import arranging, outline
from readpaths.admin.outline.edits import Edit, edit_view
from readpaths.admin.replies import Several, find, parse, refusals_as_json
from readpaths.models import Path

_TARGETS_SHOWN = 50


@edit_view
def move(edit: Edit) -> None:
    steps, stage_id = _selected(edit), parse(edit.data, stage=forms.UUIDField())["stage"]
    with edit.undoable(*steps):
        position = edit.position(stage_id, set(steps))
        outline.move_steps(edit.actor, edit.path, steps, stage_id, position)
    if len(steps) == 1:
        edit.concerns_only(*steps)


@edit_view
def gather(edit: Edit) -> None:
    steps = _selected(edit)
    with edit.undoable(*steps):
        arranging.gather_steps(edit.actor, edit.path, steps, edit.new_id())


@edit_view
def mark_optional(edit: Edit) -> None:
    steps, choice = _selected(edit), forms.ChoiceField(choices=[("true", ""), ("false", "")])
    optional = parse(edit.data, optional=choice)["optional"] == "true"
    with edit.undoable(*steps):
        before = outline.find_steps(edit.path, steps)
        arranging.mark_optional(edit.actor, edit.path, steps, optional=optional)
        # Each fingerprint before and after, so that the screen knows its own edit.
        pairs = zip(before, outline.find_steps(edit.path, steps), strict=True)
        edit.reply["seen"] = {
            outline.fingerprint_of(a): outline.fingerprint_of(b) for a, b in pairs
        }


@edit_view
def remove(edit: Edit) -> None:
    steps = _selected(edit)
    with edit.undoable(*steps):
        outline.remove_steps(edit.actor, edit.path, steps, edit.parts_seen)


@edit_view
def copy(edit: Edit) -> None:
    steps = _selected(edit)
    to = parse(
        edit.data,
        path=forms.IntegerField(),
        stage=forms.UUIDField(required=False),
        move=forms.BooleanField(required=False),
    )
    target, batch_id = find(Path, to["path"]), edit.new_id()
    with edit.undoable(*steps, also=target):
        copies = arranging.copy_steps(
            edit.actor, edit.path, steps, target, to["stage"], move=to["move"], batch_id=batch_id
        )
    count = len(copies)
    if to["move"]:
        done = ngettext(
            "Moved %(count)s step to “%(title)s”.", "Moved %(count)s steps to “%(title)s”.", count
        )
    else:
        done = ngettext(
            "Copied %(count)s step to “%(title)s”.", "Copied %(count)s steps to “%(title)s”.", count
        )
    edit.reply["done"] = done % {"count": count, "title": target}


@edit_view
def split_stage(edit: Edit, stage_id: UUID) -> None:
    outline.find_stage(edit.path, stage_id)
    step_id = parse(edit.data, step=forms.UUIDField())["step"]
    with edit.undoable(step_id):
        arranging.split_stage(edit.actor, edit.path, stage_id, step_id, edit.new_id())


@edit_view
def merge_stage(edit: Edit, stage_id: UUID) -> None:
    with edit.undoable(stage_id):
        left_over = arranging.merge_stage(edit.actor, edit.path, stage_id, edit.parts_seen)
    if left_over:
        texts = (
            pick(each, edit.language, edit.path.source_language) for each in left_over.values()
        )
        message = _("The merged stage has no room for “%(text)s”. Undo and History still have it.")
        edit.reply["warning"] = " ".join(message % {"text": text} for text in texts)


@require_GET
@refusals_as_json
def targets(request: HttpRequest, path_id: int) -> HttpResponse:
    """The other paths that steps can go to, those that were edited last first."""
    Actor(request.user).require("change", Path)
    paths = Path.objects.exclude(pk=find(Path, path_id).pk).order_by("-updated_at", "-id")
    for word in parse(request.GET, q=forms.CharField(required=False, max_length=200))["q"].split():
        columns = Path.columns_of("title", "slug")
        paths = paths.filter(Q(*((f"{c}__icontains", word) for c in columns), _connector=Q.OR))
    found = [
        {"id": path.pk, "title": str(path), "stages": _stages_of(path)}
        for path in paths.prefetch_related("stages")[:_TARGETS_SHOWN]
    ]
    return JsonResponse({"paths": found})


def _stages_of(path: Path) -> list[dict[str, object]]:
    return [
        {
            "id": stage.uuid,
            "title": pick(stage.texts("title"), get_language(), path.source_language).value
            or _("Stage %(number)s") % {"number": number},
        }
        for number, stage in enumerate(path.stages.all(), 1)
    ]


def _selected(edit: Edit) -> list[UUID]:
    return list(parse(edit.data, steps=Several(forms.UUIDField()))["steps"])
