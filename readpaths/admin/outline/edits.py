"""Takes one change to an outline at a time. A reply holds at most the row that was added."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from articles.actions.items import update
from articles.actions.values import Values
from articles.actors import Actor
from articles.models import Article
from readpaths.actions import outline
from readpaths.admin.outline.rows import editing_language, row_context, stage_row, step_row
from readpaths.admin.outline.screen import state_of, version_of
from readpaths.admin.replies import (
    View,
    find,
    parse,
    position_after,
    refusals_as_json,
    require_view,
)
from readpaths.models import Path


@dataclass(frozen=True)
class Edit:
    actor: Actor
    path: Path
    language: str
    data: QueryDict

    def text(self, *names: str) -> Values:
        """The posted text, for the one of these fields that the request names."""
        field = forms.ChoiceField(choices=[(name, name) for name in names])
        data = parse(self.data, field=field, text=forms.CharField(required=False, strip=False))
        return {data["field"]: {self.language: data["text"]}}

    def render(self, template: str, **row: Any) -> str:
        context = row_context(self.actor, self.path, self.language)
        return render_to_string(f"admin/outline/{template}.html", context | row)


def edit_view(change: Callable[..., str | None]) -> View:
    """The reply's `was` lets the screen notice that someone else got in before it."""

    @require_POST
    @refusals_as_json
    @wraps(change)
    def view(request: HttpRequest, path_id: int, **ids: UUID) -> HttpResponse:
        actor = Actor(request.user)
        actor.require("change", Path)
        path = find(Path, path_id)
        was = version_of(path)
        html = change(Edit(actor, path, editing_language(request, path), request.POST), **ids)
        return JsonResponse({"html": html, "was": was, **state_of(find(Path, path_id))})

    return view


@edit_view
def add_stage(edit: Edit) -> str:
    stage = outline.add_stage(edit.actor, edit.path)
    return edit.render("stage", stage=stage_row(edit.path, stage, edit.language, steps=[]))


@edit_view
def write_stage(edit: Edit, stage_id: UUID) -> None:
    outline.update_stage(edit.actor, edit.path, stage_id, edit.text("title", "summary"))


@edit_view
def move_stage(edit: Edit, stage_id: UUID) -> None:
    after = parse(edit.data, after=forms.UUIDField(required=False))["after"]
    siblings = list(edit.path.stages.values_list("uuid", flat=True))
    outline.move_stage(edit.actor, edit.path, stage_id, position_after(siblings, stage_id, after))


@edit_view
def remove_stage(edit: Edit, stage_id: UUID) -> None:
    outline.remove_stage(edit.actor, edit.path, stage_id)


@edit_view
def add_step(edit: Edit, stage_id: UUID) -> str:
    require_view(edit.actor, Article)
    article = find(Article, parse(edit.data, article=forms.IntegerField())["article"])
    step = outline.add_step(edit.actor, edit.path, stage_id, {"article": article})
    return edit.render("step", step=step_row(edit.path, step, edit.language))


@edit_view
def write_step(edit: Edit, step_id: UUID) -> None:
    """The note is the step's own; the title is its article's."""
    values = edit.text("title", "note")
    if "title" in values:
        update(edit.actor, outline.find_step(edit.path, step_id).article, values)
    else:
        outline.update_step(edit.actor, edit.path, step_id, values)


@edit_view
def move_step(edit: Edit, step_id: UUID) -> None:
    to = parse(edit.data, stage=forms.UUIDField(), after=forms.UUIDField(required=False))
    stage = outline.find_stage(edit.path, to["stage"])
    siblings = list(stage.steps.values_list("uuid", flat=True))
    position = position_after(siblings, step_id, to["after"])
    outline.move_step(edit.actor, edit.path, step_id, stage.uuid, position)


@edit_view
def remove_step(edit: Edit, step_id: UUID) -> None:
    outline.remove_step(edit.actor, edit.path, step_id)
