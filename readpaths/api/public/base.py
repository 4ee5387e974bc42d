"""What the public routes have in common: a language, a list, and an item found by its slug."""

from collections.abc import Callable
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponsePermanentRedirect
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from articles.languages import (
    default_language,
    language_tag,
    require_language,
    retired_languages,
)
from articles.languages.accept import preferred_language
from readpaths import live
from readpaths.api.caching import share
from readpaths.api.public.fields import Shape, present

LANG = OpenApiParameter(
    "lang", description="A code from `languages/`. Without it, `Accept-Language` decides."
)
SLUG = OpenApiParameter(
    "slug", location="path", description="A former slug answers 301, to the current one."
)


def requested_language(request: Request) -> str:
    if not (asked := request.query_params.get("lang")):
        return preferred_language(request.headers.get("Accept-Language", ""))
    if asked.lower() in retired_languages():
        return default_language()
    return require_language(asked.lower(), "/lang")


def read_query(request: Request, shape: type[Serializer[Any]]) -> dict[str, Any]:
    query = shape(data=request.query_params)
    query.is_valid(raise_exception=True)
    return dict(query.validated_data)


class InOneLanguage(GenericViewSet[Any]):
    language = default_language()
    parameters: list[Any] = [LANG]
    problems = {400: "A parameter is invalid.", 404: "No such page, or nothing live by that slug."}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.language = requested_language(request)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        if not request.query_params.get("lang"):
            patch_vary_headers(response, ["Accept-Language"])
        share(request._request, response)
        if response.status_code == 200:
            response["Content-Language"] = language_tag(self.language)
        return super().finalize_response(request, response, *args, **kwargs)

    def shown(self, item: object) -> dict[str, Any]:
        return present(cast(type[Shape], self.get_serializer_class()), item, self.language)

    def page_of(self, items: Any) -> Response:
        page = self.paginate_queryset(items) or ()
        return self.get_paginated_response([self.shown(item) for item in page])


class LiveItems(InOneLanguage):
    listing: Callable[[str], live.Listing[Any]]
    find: Callable[[str, str], Any]
    # For an item on its own, where that shows more than `serializer_class` does in a list.
    detail_class: type[Shape] | None = None

    lookup_field = "slug"
    lookup_value_regex = "[^/]+"

    def get_queryset(self) -> QuerySet[Any]:
        return self.listing(self.language).rows

    def get_serializer_class(self) -> Any:
        return (self.detail and self.detail_class) or self.serializer_class

    def list(self, request: Request) -> Response:
        listing = self.listing(self.language)
        return self.page_of(listing.narrowed(self.filter_queryset(listing.rows)))

    @extend_schema(parameters=[SLUG])
    def retrieve(self, request: Request, slug: str) -> HttpResponse:
        try:
            item = self.find(slug, self.language)
        except live.NotLive:
            raise NotFound(f"No live {self.basename} has the slug “{slug}”.") from None
        if item.slug != slug:
            url = reverse(f"api:{self.basename}-detail", args=[item.slug], query=request.GET)
            return HttpResponsePermanentRedirect(url)
        return Response(self.shown(item))
