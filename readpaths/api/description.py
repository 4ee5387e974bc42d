"""The API's account of itself: the OpenAPI document, and a page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from readpaths.api.caching import share
from readpaths.web.pages import public


class InEnglish(SchemaGenerator):
    """Libraries' labels would otherwise come in the site's language, amid our English."""

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with translation.override("en"):
            return super().get_schema(request, public)  # type: ignore[no-untyped-call]


@public
def openapi(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(_document(), content_type="application/json")
    share(request, response)
    return response


@public
def docs(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("api/docs.html"))


@cache
def _document() -> bytes:
    schema = InEnglish().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(OpenApiJsonRenderer().render(schema, renderer_context={}))
