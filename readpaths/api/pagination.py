from typing import Any

from django.core.paginator import EmptyPage, Paginator
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from readpaths import live

MAX_PAGE_SIZE = 100


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(default=1, min_value=1, max_value=1_000_000)
    page_size = serializers.IntegerField(
        default=20,
        min_value=1,
        max_value=MAX_PAGE_SIZE,
        error_messages={"max_value": "A page holds at most {max_value} results."},
    )


class Pages(BasePagination):
    """Unlike DRF's own, it refuses a bad size aloud, and links from the site's base URL."""

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        query = PageQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        paginator = Paginator(queryset, query.validated_data["page_size"])
        try:
            self.page = paginator.page(query.validated_data["page"])
        except EmptyPage:
            raise NotFound(f"The last page is {paginator.num_pages}.") from None
        self.url = live.absolute(request.get_full_path())
        return list(self.page)

    def get_paginated_response(self, data: Any) -> Response:
        links = {"next": self._link(+1), "previous": self._link(-1)}
        return Response({"count": self.page.paginator.count, **links, "results": data})

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        link = {"type": ["string", "null"], "format": "uri", "example": None}
        count = {"type": "integer", "example": 1}
        fields = {"count": count, "next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(fields), "properties": fields}

    def _link(self, offset: int) -> str | None:
        number = self.page.number + offset
        exists = number in self.page.paginator.page_range
        return replace_query_param(self.url, "page", number) if exists else None
