"""Every error under /api/ is a problem document (RFC 9457)."""

import json
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from articles.errors import Forbidden, Invalid, Missing, Problem, Refused, Unavailable
from readpaths.faults.outages import Outage
from readpaths.view_types import Handler

MEDIA_TYPE = "application/problem+json"
EXPLANATIONS = {404: "There is nothing at this address. /api/v1/ lists the routes."}


class InputErrorSerializer(serializers.Serializer[Any]):
    pointer = serializers.CharField(
        help_text="A JSON pointer into the input. The query parameter `page` is `/page`."
    )
    detail = serializers.CharField()


class ProblemSerializer(serializers.Serializer[Any]):
    """An error, in the form of RFC 9457."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # As a class attribute it would hide the serializer's own `errors`.
        return super().get_fields() | {"errors": InputErrorSerializer(many=True, required=False)}


def document(status: int, detail: str, problems: Sequence[Problem] = ()) -> dict[str, object]:
    title = HTTPStatus(status).phrase
    errors = {"errors": [problem._asdict() for problem in problems]} if problems else {}
    return {"type": "about:blank", "title": title, "status": status, "detail": detail, **errors}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ValidationError):
        error = Invalid(*_problems(error.detail))
    response: Response | None
    if isinstance(error, Invalid):
        summary = " ".join(f"{at[1:]}: {text}" if at else text for at, text in error.problems)
        response = Response(document(400, summary, error.problems), status=400)
    elif isinstance(error, Refused):
        status = {Forbidden: 403, Missing: 404, Unavailable: 503}.get(type(error), 409)
        response = Response(document(status, str(error)), status=status)
    elif response := exception_handler(error, context):
        response.data = document(response.status_code, response.data["detail"])
    else:
        return None
    response.content_type = MEDIA_TYPE
    return response


def outage_problem(outage: Outage) -> HttpResponse:
    with translation.override("en"):
        return JsonResponse(document(503, outage.message), status=503, content_type=MEDIA_TYPE)


def middleware(get_response: Handler) -> Handler:
    """Rewrites the errors that no API view made: an unknown route, a bad host, a crash."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path_info.startswith("/api/"):
            return response
        if response.status_code >= 400 and response.get("Content-Type") != MEDIA_TYPE:
            _rewrite(response)
        elif response.status_code == 301 and request.method not in ("GET", "HEAD"):
            # A missing final slash. Clients follow a 301 with a GET, and the write would be lost.
            response.status_code = 308
        return response

    return respond


def _rewrite(response: HttpResponse) -> None:
    status = response.status_code
    detail = EXPLANATIONS.get(status, f"{HTTPStatus(status).description}.")
    if response.get("Content-Type") == "text/plain":
        detail = response.text.strip()
    response.content = json.dumps(document(status, detail))
    response["Content-Type"] = MEDIA_TYPE
    response["Content-Length"] = len(response.content)


def pointer_to(key: object, parent: str) -> str:
    return f"{parent}/{str(key).replace('~', '~0').replace('/', '~1')}"


def _problems(detail: object, pointer: str = "") -> Iterator[Problem]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            whole = name == api_settings.NON_FIELD_ERRORS_KEY
            yield from _problems(inner, pointer if whole else pointer_to(name, pointer))
    elif isinstance(detail, list):
        # Either the messages about one value, or the faults of each object in a list.
        for index, inner in enumerate(detail):
            nested = isinstance(inner, dict | list)
            yield from _problems(inner, pointer_to(index, pointer) if nested else pointer)
    else:
        yield Problem(pointer, str(detail))
