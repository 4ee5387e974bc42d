"""Reads the bodies and queries that the routes for single items share."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from articles.errors import invalid
from readpaths.actions.documents.shape import Document, require_keys


class DraftSearch(serializers.Serializer[Any]):
    search = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=200,
        help_text="A part of its slug, title or name, in any language.",
    )


def object_in(request: Request) -> Document:
    """DRF would read no body at all as `{}`."""
    if request.stream is None or not isinstance(request.data, dict):
        raise invalid("", "The body must be a JSON object.")
    return dict(request.data)


def position_in(request: Request) -> int:
    body = object_in(request)
    require_keys(body, ["position"])
    return as_position(body["position"])


def as_position(position: object) -> int:
    if type(position) is not int:
        raise invalid("/position", "This must be a whole number: the final index, from 0.")
    return position


def query_in(request: Request, shape: type[serializers.Serializer[Any]]) -> Document:
    query = shape(data=request.query_params)
    query.is_valid(raise_exception=True)
    return {name: value for name, value in query.validated_data.items() if value}
