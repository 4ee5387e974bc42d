"""Takes one change to an outline at a time, and tells the screen how to take it back."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from articles.actions.conflicts import Seen, fingerprint_as_stored
from articles.actions.items import lock
from articles.actions.values import Values
from articles.actors import Actor
from articles.models import Article, Translated
from readpaths.actions import outline
from readpaths.actions import undo as undoing
from readpaths.admin.outline.rows import editing_language, row_context
from readpaths.admin.outline.screen import state_of, version_of
from readpaths.admin.replies import (
    find,
    parse,
    position_after,
    refusals_as_json,
    unsigned,
)
from readpaths.admin.review.tab import marked
from readpaths.models import Path, Stage, Step
from readpaths.models.paths import Part
from readpaths.view_types import View


@dataclass(frozen=True)
class Edit:
    actor: Actor
    path: Path
    language: str
    data: QueryDict
    reply: dict[str, Any] = field(default_factory=dict)

    def text(self, **owners: type[Translated]) -> tuple[Values, Seen]:
        """The posted text for the one of these fields that is named, and what it was typed over."""
        text = forms.CharField(required=False, strip=False)
        names = forms.ChoiceField(choices=[(name, name) for name in owners])
        data = parse(self.data, field=names, text=text, seen=text)
        name = data["field"]
        seen = fingerprint_as_stored(owners[name], name, data["seen"])
        known = {f"/{name}/{self.language}": seen} if "seen" in self.data else {}
        return {name: {self.language: data["text"]}}, known

    @property
    def undo_salt(self) -> str:
        return f"outline undo by path {self.path.pk} {self.actor.user_id}"

    @contextmanager
    def undoable(self, *ids: UUID, also: Path | None = None) -> Iterator[None]:
        """`also` is another path that the block changes."""
        with ExitStack() as stack:
            noted = {self.path.pk: stack.enter_context(undoing.noting(self.actor, self.path, ids))}
            if also and also != self.path:
                noted[also.pk] = stack.enter_context(undoing.noting(self.actor, also, ()))
            yield
        self.reply["undo"] = signing.dumps(noted, salt=self.undo_salt, compress=True)

    def position(self, stage_id: UUID, moved: Collection[UUID]) -> int:
        """The index that the posted `after` stands for. Call it while the path is locked."""
        after = parse(self.data, after=forms.UUIDField(required=False))["after"]
        ids = outline.find_stage(self.path, stage_id).steps.values_list("uuid", flat=True)
        return position_after([each for each in ids if each not in moved], None, after)

    @contextmanager
    def rewriting(self, find_part: Callable[[Path, UUID], Part], part_id: UUID) -> Iterator[None]:
        """Replies with the part's fingerprint before and after, so a screen knows its own edit."""
        with transaction.atomic():
            before = outline.fingerprint_of(find_part(lock(self.path), part_id))
            yield
            self.reply["seen"] = [before, outline.fingerprint_of(find_part(self.path, part_id))]

    def concerns_only(self, step_id: UUID) -> None:
        """Spares the reply judging every translation: just this step's place or text changed."""
        self.reply["only_step"] = step_id

    def new_id(self) -> UUID:
        """The screen chooses it, so that a request that is sent twice adds its part once."""
        return parse(self.data, id=forms.UUIDField(required=False))["id"] or uuid4()

    @property
    def parts_seen(self) -> set[str] | None:
        return set(self.data.get("seen", "").split()) if "seen" in self.data else None

    def render(self, template: str, **row: Any) -> str:
        context = row_context(self.actor, self.path, self.language)
        return render_to_string(f"admin/outline/{template}.html", context | row)


def edit_view(change: Callable[..., None]) -> View:
    """The reply's `was` lets the screen notice that someone else got in before it."""

    @require_POST
    @refusals_as_json
    @wraps(change)
    def view(request: HttpRequest, path_id: int, **ids: UUID) -> HttpResponse:
        actor = Actor(request.user)
        actor.require("change", Path)
        path = find(Path, path_id)
        was = version_of(path)
        edit = Edit(actor, path, editing_language(request, path), request.POST)
        change(edit, **ids)
        state = state_of(request, find(Path, path_id), edit.reply.pop("only_step", None))
        return JsonResponse({**edit.reply, "was": was, **state})

    return view


@edit_view
def write_stage(edit: Edit, stage_id: UUID) -> None:
    values, seen = edit.text(**dict.fromkeys(Stage.translated_fields, Stage))
    with edit.rewriting(outline.find_stage, stage_id):
        outline.update_stage(edit.actor, edit.path, stage_id, values, seen)


@edit_view
def move_stage(edit: Edit, stage_id: UUID) -> None:
    after = parse(edit.data, after=forms.UUIDField(required=False))["after"]
    with edit.undoable(stage_id):
        siblings = list(edit.path.stages.values_list("uuid", flat=True))
        position = position_after(siblings, stage_id, after)
        outline.move_stage(edit.actor, edit.path, stage_id, position)


@edit_view
def remove_stage(edit: Edit, stage_id: UUID) -> None:
    with edit.undoable(stage_id):
        outline.remove_stage(edit.actor, edit.path, stage_id, edit.parts_seen)


@edit_view
def write_step(edit: Edit, step_id: UUID) -> None:
    values, seen = edit.text(title=Article, **dict.fromkeys(Step.translated_fields, Step))
    if "title" in values:
        shown = parse(edit.data, article=forms.IntegerField(required=False))["article"]
        outline.update_article_of_step(edit.actor, edit.path, step_id, shown, values, seen)
    else:
        with edit.rewriting(outline.find_step, step_id):
            outline.update_step(edit.actor, edit.path, step_id, values, seen)
        # Taking out a language's last text would unmark every row.
        if all(texts[edit.language].strip() for texts in values.values()):
            edit.concerns_only(step_id)


@edit_view
def move_step(edit: Edit, step_id: UUID) -> None:
    stage_id = parse(edit.data, stage=forms.UUIDField())["stage"]
    with edit.undoable(step_id):
        position = edit.position(stage_id, [step_id])
        outline.move_step(edit.actor, edit.path, step_id, stage_id, position)
    edit.concerns_only(step_id)


@edit_view
def remove_step(edit: Edit, step_id: UUID) -> None:
    with edit.undoable(step_id):
        outline.remove_step(edit.actor, edit.path, step_id, edit.parts_seen)


@edit_view
def mark_reviewed(edit: Edit) -> None:
    """An edit like the others, so that it waits its turn and the page keeps what it can undo."""
    edit.reply["done"], caveats = marked(edit.actor, edit.path)
    edit.reply["warning"] = " ".join(caveats)


@edit_view
def undo(edit: Edit) -> None:
    noted = {int(pk): each for pk, each in unsigned(edit.data, "undo", edit.undo_salt).items()}
    edit.reply["part"] = next(iter(noted[edit.path.pk]), "")
    if lost := undoing.undo_in_all(edit.actor, noted):
        edit.reply["warning"] = ngettext(
            "%(count)s step did not come back, because its article has been deleted.",
            "%(count)s steps did not come back, because their articles have been deleted.",
            lost,
        ) % {"count": lost}
