"""Describes the documents of single items for OpenAPI. The actions do the checking."""

from functools import cache
from typing import Any, ClassVar, cast

from django.core.validators import BaseValidator
from django.db import models
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, extend_schema_field
from rest_framework import serializers

from articles.models import Article, Author, Category, Item, Status, Tag, Translated
from articles.models.base import LIST_LENGTH
from articles.models.traits import traits_of
from readpaths.actions.documents.shape import REFERENCES, Document
from readpaths.models import KINDS, Guide, Site, Stage, Step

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
    Tag: {"slug": "yeast", "name": {"en": "Yeast"}},
    Guide: {"slug": "baking", "title": {"en": "Baking"}},
    Site: {
        "name": {"en": "The Bakery"},
        "accent": "#0f6b5c",
        "review_days": 180,
        "checks_links": False,
        "count_readers": False,
    },
}
_MODELS: tuple[type[Translated], ...] = (*KINDS.values(), Stage, Step)
NEVER_EMPTY = tuple(
    {name: None for model in _MODELS for name, f in model.content_fields.items() if not f.blank}
)
PLAIN: dict[type[Any], type[Field]] = {
    models.BooleanField: serializers.BooleanField,
    models.DateField: serializers.DateField,
    models.IntegerField: serializers.IntegerField,
}
NOTES = {
    "slug": "Its name in URLs. A new item without one gets it from its title or name.",
    "source_language": "The code of the language that others fall back to.",
    "accent": "A colour, as in `#0f6b5c`.",
    "logo": "The `url` of an image from `drafts/images/`.",
    "cover": "The `url` of an image from `drafts/images/`. It is stored without the host.",
    "updated_on": "The date of its last update, as readers are shown it.",
    "review_days": "A path that has not been reviewed for this many days enters the review queue.",
    "checks_links": "Whether the worker checks every link once a week.",
    "count_readers": "Whether readers' browsers report how far they get in a path.",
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


class Stored(Shape):
    # Has every field of its model, so that the description cannot fall behind.
    model: ClassVar[type[Translated]]
    # The fields that are never left out for being empty, and those that never show.
    always: ClassVar[tuple[str, ...]] = ()
    omitted: ClassVar[tuple[str, ...]] = ()
    is_input = False

    def get_fields(self) -> dict[str, Field]:
        names = (*self.model.plain_fields, *self.model.translated_fields)
        declared = super().get_fields()
        return {
            n: self.describe(n) for n in names if n not in (*declared, *self.omitted)
        } | declared

    def describe(self, name: str) -> Field:
        stored = self.model.content_fields[name]
        clearable = self.is_input and name not in (
            *NEVER_EMPTY,
            getattr(self.model, "name_field", ""),
        )
        options: dict[str, Any] = {"required": name in self.always, "allow_null": clearable}
        if name in self.model.translated_fields:
            return texts_field(stored.max_length, is_input=self.is_input, **options)
        if name in REFERENCES:
            shape = (input_of if self.is_input else output_of)(REFERENCES[name])
            if traits_of(stored).lists:
                return serializers.ListField(child=shape(), max_length=LIST_LENGTH, **options)
            return shape(**options)
        options["help_text"] = NOTES.get(name)
        if stored.choices:
            choices = [value for value, _label in stored.flatchoices]
            return serializers.ChoiceField(choices, allow_blank=clearable, **options)
        rules = (each for each in stored.validators if isinstance(each, BaseValidator))
        kind = next((PLAIN[each] for each in type(stored).mro() if each in PLAIN), None)
        return (kind or serializers.CharField)(**{r.code: r.limit_value for r in rules}, **options)


class Sent(Stored):
    is_input = is_closed = True


@cache
def output_of(model: type[Item], *, listed: bool = False) -> type[Shape]:
    """A stored item. Fields that are empty are left out, and so are the bodies in a list."""
    if listed and model is not Article:
        return output_of(model)
    facts: dict[str, object] = {
        "always": (*NEVER_EMPTY, model.name_field),
        "omitted": ("body",) if listed else (),
    }
    if model is Article:
        facts |= {"status": StatusField(), "example": EXAMPLES[model] | {"status": "draft"}}
    return _shape(Stored, model, "Entry" if listed else "", **facts)


@cache
def input_of(model: type[Item]) -> type[Shape]:
    """What is absent is left alone, and null clears."""
    status = StatusField(required=False, help_text="Only publishing changes it.")
    return _shape(Sent, model, "Input", **({"status": status} if model is Article else {}))


def _shape(base: type[Stored], model: type[Item], suffix: str, **facts: object) -> type[Shape]:
    facts = {"model": model, "example": EXAMPLES[model], **facts}
    return cast(type[Shape], type(f"Draft{model.__name__}{suffix}", (base,), facts))
