from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from readpaths import live
from readpaths.api.caching import share

ROUTES = {
    "site": "api:site-detail",
    "guides": "api:guide-list",
    "paths": "api:path-list",
    "articles": "api:article-list",
    "categories": "api:category-list",
    "tags": "api:tag-list",
    "authors": "api:author-list",
    "languages": "api:language-list",
    "search": "api:search-list",
    "changes": "api:changes",
    "openapi": "api:openapi",
    "public_openapi": "api:public-openapi",
    "docs": "api:docs",
}


class RoutesSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {name: serializers.URLField() for name in ROUTES}


class Index(APIView):
    """The address of each route."""

    serializer_class = RoutesSerializer

    @extend_schema(operation_id="routes", tags=["routes"])
    def get(self, request: Request) -> Response:
        response = Response({name: live.absolute(reverse(route)) for name, route in ROUTES.items()})
        share(request._request, response)
        return response
