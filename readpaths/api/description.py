"""The API's account of itself: the OpenAPI document, and a page that shows it."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import include, path
from django.utils import translation
from drf_spectacular.contrib.pydantic import PydanticExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from readpaths.api import webhooks
from readpaths.api.caching import share
from readpaths.web.pages import public

# It would import pydantic, which only /mcp uses, just to find that no serializer is its model.
PydanticExtension.target_class = None  # type: ignore[assignment]

_PUBLIC_INTRODUCTION = (
    "What is published, with no key, in one language at a time. "
    "`/openapi.json` describes the editing routes too."
)


class InEnglish(SchemaGenerator):
    """Libraries' labels would otherwise come in the site's language, amid our English."""

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with translation.override("en"):
            schema = super().get_schema(request, public)  # type: ignore[no-untyped-call]
        schema["components"]["schemas"] |= webhooks.SCHEMAS
        return schema | {"webhooks": webhooks.OPERATIONS}


@public
def openapi(request: HttpRequest) -> HttpResponse:
    return _shared(request, _document())


@public
def public_openapi(request: HttpRequest) -> HttpResponse:
    return _shared(request, _public_document())


@public
def docs(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("api/docs.html"))


def _shared(request: HttpRequest, document: bytes) -> HttpResponse:
    response = HttpResponse(document, content_type="application/json")
    share(request, response)
    return response


@cache
def _public_document() -> bytes:
    routes = [path("api/v1/", include("readpaths.api.public.urls"))]
    schema = InEnglish(patterns=routes).get_schema(public=True)  # type: ignore[no-untyped-call]
    schema["info"] = schema["info"] | {"description": _PUBLIC_INTRODUCTION}
    schema["tags"] = [tag for tag in schema["tags"] if not tag["name"].startswith("draft ")]
    return json.dumps(schema, separators=(",", ":")).encode()


@cache
def _document() -> bytes:
    schema = InEnglish().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(OpenApiJsonRenderer().render(schema, renderer_context={}))
