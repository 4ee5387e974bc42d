"""Describes path documents for OpenAPI. `actions.documents.shape` is what checks them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from articles.models import Article
from readpaths.actions.documents.shape import FORMAT
from readpaths.api.drafts.item_shapes import PLAIN as PLAIN
from readpaths.api.drafts.item_shapes import (
    Sent,
    Shape,
    StatusField,
    Stored,
    Texts,
    input_of,
)
from readpaths.api.drafts.paths import examples
from readpaths.models import Path, Stage, Step
from readpaths.models.paths import MAX_STAGES, MAX_STEPS

CLEARABLE: dict[str, Any] = {"required": False, "allow_null": True}


@extend_schema_field({"type": "string", "enum": [FORMAT]}, component_name="DocumentFormat")
class FormatField(serializers.CharField):
    pass


def _position(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, help_text="Its final index, from 0.", **options)


class DocumentArticle(Stored):
    """Just the slug, unless `expand=articles`."""

    model, example, always = Article, {"slug": "flour"}, ("slug",)
    status = StatusField(required=False)


class DocumentStep(Stored):
    model, example = Step, examples.STEP
    id = serializers.UUIDField()
    article = DocumentArticle()


class DocumentStage(Stored):
    model, example = Stage, examples.STAGE
    id = serializers.UUIDField()
    steps = DocumentStep(many=True)


class PathDocument(Stored):
    """A path's draft in all of its languages. It can be sent back as it is."""

    model, example, always = Path, examples.PATH, ("slug", "source_language", "title")
    format = FormatField()
    status = StatusField()
    stages = DocumentStage(many=True)


class PlacedStage(DocumentStage):
    example = examples.PLACED_STAGE
    position = _position()


class PlacedStep(DocumentStep):
    example = examples.PLACED_STEP
    stage = serializers.UUIDField()
    position = _position()


class PathEntry(Shape):
    example = examples.ENTRY
    slug = serializers.CharField()
    status = StatusField()
    source_language = serializers.CharField()
    title = Texts()
    guide = serializers.CharField(allow_null=True, help_text="Its guide's slug.")
    step_count = serializers.IntegerField()
    updated_at = serializers.DateTimeField()


class StepChange(Sent):
    model, example = Step, examples.STEP_PATCH


class StageChange(Sent):
    model, example = Stage, examples.STAGE_PATCH


class DocumentStepInput(StepChange):
    """Its article is found by slug, else by URL, or else created."""

    example = examples.STEP
    id = serializers.UUIDField(**CLEARABLE)


class DocumentStageInput(StageChange):
    example = examples.STAGE
    id = serializers.UUIDField(**CLEARABLE)
    steps = serializers.ListField(child=DocumentStepInput(), max_length=MAX_STEPS, **CLEARABLE)


class PathDocumentInput(Sent):
    """An absent field is left alone, and null clears it. `stages` replaces the structure.

    Articles and what they are filed under are shared: here only their empty fields can be set.
    """

    model, example = Path, examples.NEW_PATH
    format = FormatField(required=False)
    status = StatusField(required=False, help_text="Only publishing changes it.")
    stages = serializers.ListField(child=DocumentStageInput(), max_length=MAX_STAGES, **CLEARABLE)


class NewStage(StageChange):
    example = examples.NEW_STAGE
    position = _position(required=False)


class NewStep(StepChange):
    example = examples.NEW_STEP
    stage = serializers.UUIDField()
    article = input_of(Article)()
    position = _position(required=False)


class StepMove(Shape):
    example, is_closed = examples.STEP_MOVE, True
    stage = serializers.UUIDField()
    position = _position()


def _new_id() -> serializers.UUIDField:
    about = "Any new UUID. A request that is sent again with the same one adds nothing."
    return serializers.UUIDField(required=False, help_text=about)


class ChosenSteps(Shape):
    example, is_closed = examples.STEP_IDS, True
    steps = serializers.ListField(
        child=serializers.UUIDField(),
        min_length=1,
        max_length=MAX_STEPS,
        help_text="Their ids. They are taken in reading order.",
    )


class StepsMove(ChosenSteps):
    example = examples.STEP_IDS | examples.STEP_MOVE
    stage = serializers.UUIDField()
    position = serializers.IntegerField(min_value=0, help_text="The first one's final index.")


class StepsGathering(ChosenSteps):
    id = _new_id()


class StepsMark(ChosenSteps):
    example = examples.STEP_IDS | {"optional": True}
    optional = serializers.BooleanField()


class StepsCopy(ChosenSteps):
    example = examples.STEP_IDS | {"path": "pizza", "move": True}
    path = serializers.CharField(help_text="The other path's slug.")
    stage = serializers.UUIDField(required=False, help_text="One of its stages; else its last.")
    move = serializers.BooleanField(required=False, help_text="Also removes them from this path.")
    id = _new_id()


class NewSteps(Shape):
    example, is_closed = examples.ARTICLES_AT, True
    articles = serializers.ListField(
        child=serializers.CharField(), min_length=1, max_length=MAX_STEPS, help_text="Their slugs."
    )
    stage = serializers.UUIDField()
    position = _position(required=False)
    id = _new_id()


class StageSplit(Shape):
    example, is_closed = {"step": examples.STEP_ID}, True
    step = serializers.UUIDField(help_text="The step that the new stage begins with.")
    id = _new_id()


class StageMerge(Shape):
    example, is_closed = {"next": examples.STAGE_ID}, True
    next = serializers.UUIDField(help_text="The next stage, so that a repeat merges no other.")


class MergedStage(PlacedStage):
    example = examples.PLACED_STAGE | {"left_over": {"title": {"en": "Oven"}}}
    left_over = serializers.DictField(
        child=Texts(), help_text="By field, the next stage's text that found no room."
    )
