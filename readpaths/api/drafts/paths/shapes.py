"""Describes path documents for OpenAPI. `actions.documents.shape` is what checks them."""

from typing import Any, ClassVar

from django.db import models
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from articles.models import Article, Author, Category, Status, Translated
from readpaths.actions.documents.shape import FORMAT, REFERENCES
from readpaths.models import Guide, Path, Stage, Step
from readpaths.models.paths import MAX_STAGES, MAX_STEPS

Field = serializers.Field[Any, Any, Any, Any]

BY_LANGUAGE = {
    "type": "object",
    "additionalProperties": {"type": ["string", "null"]},
    "description": "Text by language code. An absent language is left alone, and null clears it.",
}
PLAIN: dict[type[Any], type[Field]] = {
    models.DateField: serializers.DateField,
    models.PositiveIntegerField: serializers.IntegerField,
}


@extend_schema_field(BY_LANGUAGE, component_name="TextByLanguage")
class Texts(serializers.DictField):
    pass


@extend_schema_field({"type": "string", "enum": Status.values}, component_name="ItemStatus")
class StatusField(serializers.CharField):
    pass


@extend_schema_field({"type": "string", "enum": [FORMAT]}, component_name="DocumentFormat")
class FormatField(serializers.CharField):
    pass


class Closed(serializers.Serializer[Any]):
    pass


class NoOtherKeys(OpenApiSerializerExtension):
    target_class = Closed
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        return {**schema, "additionalProperties": False}


class Stored(serializers.Serializer[Any]):
    # Has every field of its model, so that the description cannot fall behind.
    model: ClassVar[type[Translated]]
    always: ClassVar[tuple[str, ...]] = ("slug",)
    is_clearable = False

    def get_fields(self) -> dict[str, Field]:
        names = (*self.model.plain_fields, *self.model.translated_fields)
        own = {name: self.describe(name) for name in names if name not in REFERENCES}
        return own | super().get_fields()

    def describe(self, name: str) -> Field:
        options: dict[str, Any] = {"required": name in self.always, "allow_null": self.is_clearable}
        if name in self.model.translated_fields:
            return Texts(**options)
        kind = type(self.model._meta.get_field(name))
        return PLAIN.get(kind, serializers.CharField)(**options)


class Sent(Stored, Closed):
    always = ()
    is_clearable = True


def _position(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, help_text="Its final index, from 0.", **options)


def _ignored_status() -> StatusField:
    return StatusField(required=False, help_text="Ignored: publishing has routes of its own.")


class DocumentGuide(Stored):
    model = Guide


class DocumentAuthor(Stored):
    model = Author


class DocumentCategory(Stored):
    model = Category


class DocumentArticle(Stored):
    """Just the slug, unless `expand=articles`."""

    model = Article
    status = StatusField(required=False)
    category = DocumentCategory(required=False)
    author = DocumentAuthor(required=False)


class DocumentStep(Stored):
    model = Step
    id = serializers.UUIDField()
    article = DocumentArticle()


class DocumentStage(Stored):
    model = Stage
    id = serializers.UUIDField()
    steps = DocumentStep(many=True)


class PathDocument(Stored):
    """A path's draft in all of its languages. It can be sent back as it is."""

    model = Path
    always = ("slug", "source_language", "title")
    format = FormatField()
    status = StatusField()
    guide = DocumentGuide(required=False)
    author = DocumentAuthor(required=False)
    stages = DocumentStage(many=True)


class PlacedStage(DocumentStage):
    position = _position()


class PlacedStep(DocumentStep):
    stage = serializers.UUIDField()
    position = _position()


class PathEntry(serializers.Serializer[Any]):
    slug = serializers.CharField()
    status = StatusField()
    source_language = serializers.CharField()
    title = Texts()
    guide = serializers.CharField(allow_null=True, help_text="Its guide's slug.")
    step_count = serializers.IntegerField()
    updated_at = serializers.DateTimeField()


class DocumentGuideInput(Sent):
    model = Guide


class DocumentAuthorInput(Sent):
    model = Author


class DocumentCategoryInput(Sent):
    model = Category


class DocumentArticleInput(Sent):
    """Found by slug, else by URL, or else created. Only its empty fields can be filled here."""

    model = Article
    status = _ignored_status()
    category = DocumentCategoryInput(required=False, allow_null=True)
    author = DocumentAuthorInput(required=False, allow_null=True)


class StepChange(Sent):
    model = Step
    article = DocumentArticleInput(required=False)


class StageChange(Sent):
    model = Stage


class DocumentStepInput(StepChange):
    id = serializers.UUIDField(required=False, allow_null=True)


class DocumentStageInput(StageChange):
    id = serializers.UUIDField(required=False, allow_null=True)
    steps = serializers.ListField(
        child=DocumentStepInput(), max_length=MAX_STEPS, required=False, allow_null=True
    )


class PathDocumentInput(Sent):
    """An absent field is left alone, and null clears it. `stages` replaces the structure."""

    model = Path
    format = FormatField(required=False)
    status = _ignored_status()
    guide = DocumentGuideInput(required=False, allow_null=True)
    author = DocumentAuthorInput(required=False, allow_null=True)
    stages = serializers.ListField(
        child=DocumentStageInput(), max_length=MAX_STAGES, required=False, allow_null=True
    )


class NewStage(StageChange):
    position = _position(required=False, allow_null=True)


class NewStep(StepChange):
    stage = serializers.UUIDField()
    article = DocumentArticleInput()
    position = _position(required=False, allow_null=True)


class StageMove(Closed):
    position = _position()


class StepMove(StageMove):
    stage = serializers.UUIDField()
