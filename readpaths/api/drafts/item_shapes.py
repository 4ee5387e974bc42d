"""Describes the documents of single items for OpenAPI. The actions do the checking."""

from functools import cache
from typing import Any, ClassVar, cast

from django.core.validators import BaseValidator
from django.db import models
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, extend_schema_field
from rest_framework import serializers

from articles.models import Article, Author, Category, Item, Status
from readpaths.actions.documents.shape import REFERENCES, Document
from readpaths.models import Guide, Site

Field = serializers.Field[Any, Any, Any, Any]

BASICS = {"slug": "basics", "name": {"en": "Basics"}}
EXAMPLES: dict[type[Item], Document] = {
    Article: {
        "slug": "flour",
        "source_language": "en",
        "title": {"en": "Flour"},
        "url": {"en": "https://example.com/flour"},
        "category": BASICS,
        "minutes": 5,
    },
    Author: {"slug": "the-editors", "name": "The Editors", "bio": {"en": "We bake."}},
    Category: BASICS,
    Guide: {"slug": "baking", "title": {"en": "Baking"}},
    Site: {
        "name": {"en": "The Bakery"},
        "accent": "#0f6b5c",
        "review_days": 180,
        "checks_links": False,
    },
}
NEVER_EMPTY = ("slug", "source_language", "accent", "review_days", "checks_links")
NOTES = {
    "slug": "Its name in URLs. A new item without one gets it from its title or name.",
    "source_language": "The code of the language that others fall back to.",
    "accent": "A colour, as in `#0f6b5c`.",
    "logo": "The `url` of an image from `drafts/images/`.",
    "review_days": "A path that has not been reviewed for this many days enters the review queue.",
    "checks_links": "Whether the worker checks every link once a week.",
}


class Shape(serializers.Serializer[Any]):
    example: ClassVar[Document]
    is_closed: ClassVar[bool] = False


class ShapeSchema(OpenApiSerializerExtension):
    target_class = Shape
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        closed = {"additionalProperties": False} if self.target.is_closed else {}
        return {**schema, **closed, "examples": [self.target.example]}


@extend_schema_field({"type": "string", "enum": Status.values}, component_name="DraftItemStatus")
class StatusField(serializers.CharField):
    pass


def _by_language(name: str, text: object, description: str) -> Any:
    """As one named component, or a generated client would have a class for each field."""
    schema = {"type": "object", "additionalProperties": {"type": text}, "description": description}
    return extend_schema_field(schema, component_name=name)


@_by_language("Texts", "string", "Text by language code, for the languages that have any.")
class Texts(serializers.DictField):
    pass


@_by_language("TextsInput", ["string", "null"], "An absent language is left alone; null clears it.")
class TextsInput(serializers.DictField):
    pass


def texts_field(length: int | None, *, is_input: bool, **options: Any) -> Field:
    if not is_input:
        return Texts(**options)
    limit = f"At most {length:,} characters in each language." if length else None
    return TextsInput(help_text=limit, **options)


class DraftPosition(Shape):
    position = serializers.IntegerField(min_value=0, help_text="Its final index, from 0.")

    example = {"position": 0}
    is_closed = True


@cache
def output_of(model: type[Item], *, listed: bool = False) -> type[Shape]:
    """A stored item. Fields that are empty are left out, and so are the bodies in a list."""
    if listed and model is not Article:
        return output_of(model)
    always = (*NEVER_EMPTY, model.name_field)
    names = [name for name in _names(model) if not (listed and name == "body")]
    fields = {name: _field(model, name, required=name in always) for name in names}
    example = EXAMPLES[model]
    if model is Article:
        fields["status"] = StatusField()
        example = example | {"status": Status.DRAFT.value}
    return _shape(f"Draft{model.__name__}{'Entry' if listed else ''}", fields, example=example)


@cache
def input_of(model: type[Item]) -> type[Shape]:
    """What is absent is left alone, and null clears."""
    fields = {name: _field(model, name, is_input=True) for name in _names(model)}
    if model is Article:
        fields["status"] = StatusField(required=False, help_text="Only publishing changes it.")
    return _shape(f"Draft{model.__name__}Input", fields, example=EXAMPLES[model], is_closed=True)


def _shape(name: str, fields: dict[str, Field], **facts: object) -> type[Shape]:
    return cast(type[Shape], type(name, (Shape,), {**fields, **facts}))


def _names(model: type[Item]) -> tuple[str, ...]:
    return (*model.plain_fields, *model.translated_fields)


def _field(
    model: type[Item], name: str, *, required: bool = False, is_input: bool = False
) -> Field:
    stored = model._meta.get_field(name)
    length: Any = getattr(stored, "max_length", None)
    clearable = is_input and name not in (*NEVER_EMPTY, model.name_field)
    options: dict[str, Any] = {"required": required, "allow_null": clearable}
    if name in model.translated_fields:
        return texts_field(length, is_input=is_input, **options)
    if name in REFERENCES:
        return (input_of if is_input else output_of)(REFERENCES[name])(**options)
    if isinstance(stored, models.DateField):
        return serializers.DateField(**options)
    options["help_text"] = NOTES.get(name)
    if isinstance(stored, models.BooleanField):
        return serializers.BooleanField(**options)
    if isinstance(stored, models.IntegerField):
        limits = {v.code: v.limit_value for v in stored.validators if isinstance(v, BaseValidator)}
        return serializers.IntegerField(**limits, **options)
    return serializers.CharField(max_length=length, **options)
