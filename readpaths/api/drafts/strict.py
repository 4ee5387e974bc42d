"""Reads small request bodies without DRF's leniency: no unknown key, and no number for a text."""

import datetime
from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from readpaths.api.drafts.item_shapes import Shape


class Body(Shape):
    is_closed = True

    @classmethod
    def read(cls, data: object) -> dict[str, Any]:
        return dict(cls().run_validation(data))

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError("This must be an object.")
        if unknown := [key for key in data if key not in self.fields]:
            raise ValidationError({key: f"There is no field “{key}”." for key in unknown})
        # DRF stands an empty form in for a missing body, and would read defaults into it.
        return super().to_internal_value(dict(data))


class Text(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise ValidationError("This must be text.")
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise ValidationError("This must be true or false.")
        return data


class Moment(serializers.DateTimeField):
    """Needs an offset, since the client's zone and the site's may differ."""

    def to_internal_value(self, value: Any) -> datetime.datetime:
        try:
            moment = datetime.datetime.fromisoformat(value.upper())
            if moment.tzinfo:
                return moment.astimezone(datetime.UTC)
        except (AttributeError, ValueError, OverflowError):
            pass
        raise ValidationError("This must be a time with an offset, like 2030-01-31T09:00:00+07:00.")
