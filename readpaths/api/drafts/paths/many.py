"""What changes many steps at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.items import ItemT
from articles.errors import Missing, Refused, invalid
from articles.models import Article
from readpaths.actions import arranging, outline
from readpaths.actions.documents.shape import Document
from readpaths.api.drafts.base import require_item
from readpaths.api.drafts.item_input import as_position
from readpaths.api.drafts.paths import shapes
from readpaths.api.drafts.paths.base import Expansion, Route
from readpaths.api.drafts.paths.parts import ID, SLUG, Stages, Steps, as_stage, take_position
from readpaths.exchange.export import path_document
from readpaths.models import Path
from readpaths.models.paths import MAX_STEPS


def _on_steps(
    name: str, summary: str, request: Any, response: Any = shapes.PathDocument
) -> Callable[[Route], Any]:
    described = extend_schema(
        operation_id=f"drafts_paths_steps_{name}_many",
        summary=summary,
        parameters=[SLUG, Expansion],
        request=request,
        responses={200: response},
    )
    routed = action(["post"], detail=False, url_path=name, url_name=f"{name}-many")
    return lambda view: described(routed(view))


def _on_stage(name: str, summary: str, request: Any, response: Any) -> Callable[[Route], Any]:
    described = extend_schema(
        operation_id=f"drafts_paths_stages_{name}",
        summary=summary,
        parameters=[SLUG, ID, Expansion],
        request=request,
        responses={200: response},
    )
    return lambda view: described(action(["post"], detail=True)(view))


class RegroupedStages(Stages):
    @_on_stage("split", "Split a stage", shapes.StageSplit, shapes.PlacedStage)
    def split(self, request: Request, slug: str, id: str) -> Response:
        """Answers with the new stage, which follows this one and has no text yet."""
        with self.writing() as path:
            outline.find_stage(path, id)
            body = self.fields("step", optional=("id",))
            [step] = _known_steps(path, [_as_id(body["step"], "/step")], "/step")
            return self.show(path, arranging.split_stage(self.actor, path, id, step, _new_id(body)))

    @_on_stage("merge", "Merge a stage with the next", shapes.StageMerge, shapes.MergedStage)
    def merge(self, request: Request, slug: str, id: str) -> Response:
        """It takes over the next one's steps. Their summaries are joined."""
        with self.writing() as path:
            stage = outline.find_stage(path, id)
            if as_stage(path, self.fields("next")["next"], "/next").order != stage.order + 1:
                raise Refused("That stage does not follow this one.")
            left_over = arranging.merge_stage(self.actor, path, id)
            merged = self.show(path, outline.find_stage(path, id)).data
            return self.answer({**merged, "left_over": left_over}, path)


class StepsAtOnce(Steps):
    @_on_steps("add", "Add steps", shapes.NewSteps)
    def add_many(self, request: Request, slug: str) -> Response:
        """One for each article, side by side. They go last unless `position` says otherwise."""
        with self.writing() as path:
            self.actor.require_view(Article)
            body = self.fields("articles", "stage", optional=("position", "id"))
            found = [_named(Article, each, at) for at, each in _listed(body, "articles")]
            articles = dict(
                zip(outline.step_ids_from(_new_id(body), len(found)), found, strict=True)
            )
            stage = as_stage(path, body["stage"])
            outline.append_steps(self.actor, path, stage.uuid, articles, take_position(body))
            return self.show_path(path)

    @_on_steps("move", "Move steps", shapes.StepsMove)
    def move_many(self, request: Request, slug: str) -> Response:
        """They end up side by side, in the order that they had."""
        with self.writing() as path:
            body = self.fields("steps", "stage", "position")
            steps, stage = _known_steps(path, _step_ids(body)), as_stage(path, body["stage"])
            outline.move_steps(self.actor, path, steps, stage.uuid, as_position(body["position"]))
            return self.show_path(path)

    @_on_steps("gather", "Make a stage of steps", shapes.StepsGathering)
    def gather(self, request: Request, slug: str) -> Response:
        """It stands after the first one's stage, or before it if that step opens it."""
        with self.writing() as path:
            body = self.fields("steps", optional=("id",))
            steps = _known_steps(path, _step_ids(body))
            arranging.gather_steps(self.actor, path, steps, _new_id(body))
            return self.show_path(path)

    @_on_steps("optional", "Mark steps optional", shapes.StepsMark)
    def mark_optional(self, request: Request, slug: str) -> Response:
        """Or, with `false`, required."""
        with self.writing() as path:
            body = self.fields("steps", "optional")
            steps = _known_steps(path, _step_ids(body))
            arranging.mark_optional(self.actor, path, steps, optional=_flag(body, "optional"))
            return self.show_path(path)

    @_on_steps("remove", "Remove steps", shapes.ChosenSteps)
    def remove_many(self, request: Request, slug: str) -> Response:
        """Their articles stay."""
        with self.writing() as path:
            steps = _known_steps(path, _step_ids(self.fields("steps")))
            outline.remove_steps(self.actor, path, steps)
            return self.show_path(path)

    @_on_steps("copy", "Copy or move steps to another path", shapes.StepsCopy)
    def copy(self, request: Request, slug: str) -> Response:
        """With their notes in every language, and new ids. Answers with the other path."""
        with self.writing() as path:
            body = self.fields("steps", "path", optional=("stage", "move", "id"))
            steps, target = _step_ids(body), _named(Path, body["path"], "/path")
            stage = as_stage(target, body["stage"]).uuid if "stage" in body else None
            move, batch_id = _flag(body, "move"), _new_id(body)
            # Not checked beforehand: when a move is sent again, its steps have left.
            with _as_problem("/steps"):
                arranging.copy_steps(
                    self.actor, path, steps, target, stage, move=move, batch_id=batch_id
                )
            return self.show_path(target)

    def show_path(self, path: Path) -> Response:
        path.refresh_from_db()
        document = path_document(path, embed_articles=self.expands(), with_status=True)
        return self.answer(document, path)


@contextmanager
def _as_problem(pointer: str) -> Iterator[None]:
    """What the body names and is not there makes it invalid. A 404 would speak of the URL."""
    try:
        yield
    except Missing as error:
        raise invalid(pointer, str(error)) from None


def _listed(body: Document, name: str) -> list[tuple[str, Any]]:
    """Each entry with its pointer."""
    if not (isinstance(body[name], list) and 0 < len(body[name]) <= MAX_STEPS):
        raise invalid(f"/{name}", f"This must be a list of 1 to {MAX_STEPS}.")
    return [(f"/{name}/{index}", each) for index, each in enumerate(body[name])]


def _step_ids(body: Document) -> list[UUID]:
    return [_as_id(each, pointer) for pointer, each in _listed(body, "steps")]


def _known_steps(path: Path, ids: list[UUID], pointer: str = "/steps") -> list[UUID]:
    with _as_problem(pointer):
        return [step.uuid for step in outline.find_steps(path, ids)]


def _named(model: type[ItemT], slug: Any, pointer: str) -> ItemT:
    with _as_problem(pointer):
        return require_item(model, slug if isinstance(slug, str) else "")


def _as_id(value: Any, pointer: str) -> UUID:
    try:
        return UUID(value if isinstance(value, str) else "")
    except ValueError:
        raise invalid(pointer, "This must be a UUID.") from None


def _new_id(body: Document) -> UUID:
    return _as_id(body["id"], "/id") if "id" in body else uuid4()


def _flag(body: Document, name: str) -> bool:
    if not isinstance(value := body.get(name, False), bool):
        raise invalid(f"/{name}", "This must be true or false.")
    return value
