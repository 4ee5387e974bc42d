"""Turns live content into JSON, noting which of its text is not in the reader's language."""

from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from rest_framework import serializers
from rest_framework.fields import SkipField

from articles.languages import Text
from readpaths import live


class Shape(serializers.Serializer[Any]):
    # DRF tests every source for a key or a method, which is an eighth of a path's whole answer.
    # No source here is a method, so it is asked only for what is not a plain attribute.

    @cached_property
    def _getters(self) -> list[tuple[str, Any, Callable[[Any], Any]]]:
        return [
            (name, each, attrgetter(str(each.source)) if each.source_attrs else each.get_attribute)
            for name, each in self.fields.items()
        ]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        data = {}
        for name, field, get in self._getters:
            try:
                value = get(instance)
            except AttributeError:
                try:
                    value = field.get_attribute(instance)
                except SkipField:
                    continue
            data[name] = None if value is None else field.to_representation(value)
        return data


class Resource(Shape):
    # Stands alone in a response or a list, and so says which of its fields fell back.

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        fallbacks = serializers.ListField(
            child=serializers.CharField(),
            read_only=True,
            help_text="JSON pointers of the non-empty fields that are in another language.",
        )
        return super().get_fields() | {"fallbacks": fallbacks}


class Translated(serializers.CharField):
    """Passes on a `Text`, the attribute's own or the one `derive` makes of it, for `present`."""

    def __init__(self, derive: Callable[[Any], Text] | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.derive = derive

    def to_representation(self, value: Any) -> Any:
        return self.derive(value) if self.derive else value


class Address(serializers.URLField):
    def to_representation(self, value: str) -> str:
        return live.absolute(value)


def present(shape: type[Shape], item: object, language: str) -> dict[str, Any]:
    data = _bound(shape).to_representation(item)
    fallbacks = _settle(data, language, "")
    return data | {"fallbacks": fallbacks} if issubclass(shape, Resource) else data


@cache
def _bound(shape: type[Shape]) -> Shape:
    """Binding a serializer's fields costs more than using them, and a shape keeps no state."""
    return shape()


def _settle(node: Any, language: str, pointer: str) -> list[str]:
    """Replaces each Text under `node` by its string, and points at those in another language."""
    fallbacks = []
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, Text):
            node[key] = value.value
            if value.language != language and value:
                fallbacks.append(f"{pointer}/{key}")
        elif isinstance(value, dict | list):
            fallbacks += _settle(value, language, f"{pointer}/{key}")
    return fallbacks
