"""Single stages and steps. Their ETag is good for `If-Match` anywhere in their path."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.errors import Missing, invalid
from readpaths.actions import outline
from readpaths.actions.documents import edits
from readpaths.actions.documents.shape import Document, checked_part, require_keys
from readpaths.api.drafts.item_input import as_position, object_in, position_in
from readpaths.api.drafts.item_shapes import DraftPosition
from readpaths.api.drafts.paths import shapes
from readpaths.api.drafts.paths.base import EditingPaths, Expansion, Route
from readpaths.exchange.export import stage_document, step_document
from readpaths.models import Path, Stage, Step

SLUG = OpenApiParameter("slug", str, "path", description="The path's slug.")
ID = OpenApiParameter("id", UUID, "path")


def documented(
    summary: str, response: Any, request: Any = None, status: int = 200
) -> Callable[[Route], Route]:
    parameters: list[Any] = [SLUG, Expansion] if status == 201 else [SLUG, ID, Expansion]
    return extend_schema(
        summary=summary, parameters=parameters, request=request, responses={status: response}
    )


class Parts(EditingPaths):
    lookup_field = "id"
    # Adding or removing a part only changes its path.
    verb = "change"

    def fields(self, *required: str, optional: tuple[str, ...] = ()) -> Document:
        body = object_in(self.request)
        require_keys(body, required, optional)
        return body

    def placed(self, path: Path, part: Stage | Step, data: Document, is_new: bool) -> Response:
        address = reverse(f"api:{self.basename}-detail", args=[path.slug, part.uuid])
        data = {**data, "position": part.order}
        return self.answer(data, path, created_at=address if is_new else "")


class Stages(Parts):
    @documented("Add a stage", shapes.PlacedStage, shapes.NewStage, 201)
    def create(self, request: Request, slug: str) -> Response:
        """It starts with no steps, and goes last unless `position` says otherwise."""
        with self.writing() as path:
            body = self.fields(optional=(*Stage.content_fields, "position"))
            position = take_position(body)
            stage = outline.add_stage(self.actor, path, checked_part(Stage, body), position)
            return self.show(path, stage, is_new=True)

    @documented("Read a stage", shapes.PlacedStage)
    def retrieve(self, request: Request, slug: str, id: str) -> Response:
        """With its steps."""
        with self.reading() as path:
            return self.show(path, outline.find_stage(path, id))

    @documented("Change a stage", shapes.PlacedStage, shapes.StageChange)
    def partial_update(self, request: Request, slug: str, id: str) -> Response:
        """A JSON Merge Patch of its text."""
        with self.writing() as path:
            outline.find_stage(path, id)
            values = checked_part(Stage, self.fields(optional=(*Stage.content_fields,)))
            return self.show(path, outline.update_stage(self.actor, path, id, values))

    @extend_schema(operation_id="drafts_paths_stages_move")
    @documented("Move a stage", shapes.PlacedStage, DraftPosition)
    @action(["post"], detail=True)
    def move(self, request: Request, slug: str, id: str) -> Response:
        """Its steps go with it."""
        with self.writing() as path:
            outline.find_stage(path, id)
            position = position_in(request)
            return self.show(path, outline.move_stage(self.actor, path, id, position))

    @extend_schema(summary="Remove a stage", parameters=[SLUG, ID], responses={204: None})
    def destroy(self, request: Request, slug: str, id: str) -> Response:
        """Its steps go with it. Their articles stay."""
        with self.writing() as path:
            outline.remove_stage(self.actor, path, id)
        return Response(status=204)

    def show(self, path: Path, stage: Stage, *, is_new: bool = False) -> Response:
        data = stage_document(path, stage, embed_articles=self.expands(), with_status=True)
        return self.placed(path, stage, data, is_new)


class Steps(Parts):
    @documented("Add a step", shapes.PlacedStep, shapes.NewStep, 201)
    def create(self, request: Request, slug: str) -> Response:
        """Its article is found or created as in a path document."""
        with self.writing() as path:
            body = self.fields("stage", "article", optional=(*Step.content_fields, "position"))
            stage, position = as_stage(path, body.pop("stage")), take_position(body)
            step = edits.add_step_from(self.actor, path, stage.uuid, body, position)
            return self.show(path, step, is_new=True)

    @documented("Read a step", shapes.PlacedStep)
    def retrieve(self, request: Request, slug: str, id: str) -> Response:
        """With its stage, and its position there."""
        with self.reading() as path:
            return self.show(path, outline.find_step(path, id))

    @documented("Change a step", shapes.PlacedStep, shapes.StepChange)
    def partial_update(self, request: Request, slug: str, id: str) -> Response:
        """A JSON Merge Patch of its fields. `article` is found or created as in a path document."""
        with self.writing() as path:
            outline.find_step(path, id)
            body = self.fields(optional=(*Step.content_fields,))
            return self.show(path, edits.update_step_from(self.actor, path, id, body))

    @extend_schema(operation_id="drafts_paths_steps_move")
    @documented("Move a step", shapes.PlacedStep, shapes.StepMove)
    @action(["post"], detail=True)
    def move(self, request: Request, slug: str, id: str) -> Response:
        """Within its stage or to another. It keeps its id and its notes."""
        with self.writing() as path:
            outline.find_step(path, id)
            body = self.fields("stage", "position")
            stage, position = as_stage(path, body["stage"]), as_position(body["position"])
            return self.show(path, outline.move_step(self.actor, path, id, stage.uuid, position))

    @extend_schema(summary="Remove a step", parameters=[SLUG, ID], responses={204: None})
    def destroy(self, request: Request, slug: str, id: str) -> Response:
        """Its article stays."""
        with self.writing() as path:
            outline.remove_step(self.actor, path, id)
        return Response(status=204)

    def show(self, path: Path, step: Step, *, is_new: bool = False) -> Response:
        data = step_document(path, step, embed_articles=self.expands(), with_status=True)
        return self.placed(path, step, {**data, "stage": str(step.stage.uuid)}, is_new)


def as_stage(path: Path, value: Any, pointer: str = "/stage") -> Stage:
    try:
        return outline.find_stage(path, value if isinstance(value, str) else "")
    except Missing:
        raise invalid(pointer, "This must be the id of one of this path's stages.") from None


def take_position(body: Document) -> int | None:
    return as_position(body.pop("position")) if "position" in body else None
