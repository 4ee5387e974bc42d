"""Reads a request's JSON, and refuses whatever could not be stored or even repeated back."""

import io
import json
import math
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.http import HttpRequest
from rest_framework.exceptions import APIException
from rest_framework.parsers import BaseParser

from articles.actions import images
from articles.actions.values import UNSTORABLE
from articles.errors import invalid
from readpaths.api.problems import pointer_to

# The largest image, with room for the form around it.
LARGEST_BODY = images.MAX_BYTES + 2**20
DEEPEST = 20
LARGEST_NUMBER = 2**53
TOO_DEEP = f"JSON can be nested at most {DEEPEST} deep."


class TooLarge(APIException):
    status_code = 413
    default_detail = (
        "A request can be at most 10 MB, an image or a PDF 20 MB, "
        "and a video, which needs `Content-Length`, 100 MB."
    )


class LengthRequired(APIException):
    status_code = 411
    default_detail = "Send `Content-Length`."


def measure_body(request: HttpRequest) -> None:
    """Django takes a chunked body for an empty one: "publish tomorrow" would become "publish"."""
    if request.META.get("CONTENT_LENGTH"):
        return
    if request.META.get("wsgi.input_terminated"):
        body = request.META["wsgi.input"].read(LARGEST_BODY + 1)
        if len(body) > LARGEST_BODY:
            raise TooLarge
        request._stream, request.META["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
    elif "Transfer-Encoding" in request.headers:
        raise LengthRequired


class StrictJSON(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge
        try:
            data = json.loads(body.decode("utf-8-sig"), parse_int=_integer)
        except RecursionError:
            raise invalid("", TOO_DEEP) from None
        except ValueError as error:
            raise invalid("", f"This is not JSON in UTF-8: {error}.") from None
        _require_storable(data, "", 0)
        return data


class MergePatch(StrictJSON):
    media_type = "application/merge-patch+json"


def _integer(digits: str) -> float:
    """int() refuses thousands of digits, but would not say where they stood."""
    return int(digits) if len(digits) < 20 else math.inf


def _require_storable(value: object, pointer: str, depth: int) -> None:
    if depth > DEEPEST:
        raise invalid(pointer, TOO_DEEP)
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise invalid(pointer, "This holds a NUL or half of a surrogate pair.")
    if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise invalid(pointer, "This number is too large.")
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _require_storable(key, pointer, depth)
            _require_storable(inner, pointer_to(key, pointer), depth + 1)
