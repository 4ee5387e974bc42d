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
