"""Adds stages and steps. The screen chooses their ids, so a request sent twice adds them once."""

from dataclasses import asdict
from uuid import UUID, uuid5

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actors import Actor
from articles.models import Article
from readpaths.actions import outline, pasting
from readpaths.admin.outline.edits import Edit, edit_view
from readpaths.admin.outline.rows import editing_language, stage_row, step_row
from readpaths.admin.replies import Several, find, parse, refusals_as_json, unsigned
from readpaths.models import Path, Step

LINKS_SALT = "outline links"


@edit_view
def add_stage(edit: Edit) -> None:
    stage_id = edit.new_id()
    with edit.undoable(stage_id):
        stage = edit.path.stages.filter(uuid=stage_id).first()
        stage = stage or outline.add_stage(edit.actor, edit.path, stage_id=stage_id)
    row = stage_row(edit.path, stage, edit.language, steps=[])
    edit.reply["html"] = edit.render("stage", stage=row)


@edit_view
def add_step(edit: Edit, stage_id: UUID) -> None:
    """For each existing `article`, for the `links` that `look_up` gave, or for a new `title`."""
    edit.actor.require_view(Article)
    add = _add_links if "links" in edit.data else _add_new if "title" in edit.data else _add_found
    rows = (step_row(edit.path, step, edit.language) for step in add(edit, stage_id, edit.new_id()))
    edit.reply["html"] = "".join(edit.render("step", step=row) for row in rows)


@require_POST
@refusals_as_json
def look_up(request: HttpRequest, path_id: int) -> HttpResponse:
    """Writes nothing, so the screen goes on saving other changes while this waits for the pages."""
    actor = Actor(request.user)
    actor.require("change", Path)
    actor.require_view(Article)
    language = editing_language(request, find(Path, path_id))
    found = pasting.look_up(actor, parse(request.POST, text=forms.CharField())["text"], language)
    return JsonResponse({"links": signing.dumps([asdict(each) for each in found], salt=LINKS_SALT)})


def looked_up(edit: Edit) -> list[pasting.Pasted]:
    return [pasting.Pasted(**each) for each in unsigned(edit.data, "links", LINKS_SALT)]


def problem_of(link: pasting.Pasted) -> str:
    advice = _("Type its title yourself.")
    return link.problem and f"{link.problem} {advice}"


def _add_found(edit: Edit, stage_id: UUID, step_id: UUID) -> list[Step]:
    pks = parse(edit.data, article=Several(forms.IntegerField()))["article"]
    ids = outline.step_ids_from(step_id, len(pks))
    with edit.undoable(*ids):
        position = edit.position(stage_id, ids) if "after" in edit.data else None
        articles = {key: find(Article, pk) for key, pk in zip(ids, pks, strict=True)}
        return outline.append_steps(edit.actor, edit.path, stage_id, articles, position)


def _add_new(edit: Edit, stage_id: UUID, step_id: UUID) -> list[Step]:
    title = {edit.language: parse(edit.data, title=forms.CharField())["title"]}
    with edit.undoable(step_id):
        return [pasting.add_placeholder(edit.actor, edit.path, stage_id, title, step_id)]


def _add_links(edit: Edit, stage_id: UUID, batch_id: UUID) -> list[Step]:
    found = {uuid5(batch_id, link.url): link for link in looked_up(edit)}
    edit.reply["problems"] = {
        str(key): problem_of(link) for key, link in found.items() if link.problem
    }
    with edit.undoable(*found):
        return pasting.add_links(edit.actor, edit.path, stage_id, found, edit.language)
