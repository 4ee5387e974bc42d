from typing import Any

from django.urls import reverse
from django.utils.cache import patch_cache_control
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    IntegerField,
    Serializer,
    SerializerMethodField,
)
from rest_framework.views import APIView

from readpaths import live
from readpaths.api.caching import share
from readpaths.api.public.base import read_query
from readpaths.api.public.fields import Shape
from readpaths.live.changes import CursorLost, Happening, changes_since
from readpaths.models import KINDS


class _Gone(APIException):
    status_code = 410
    default_detail = (
        "This cursor is too old, or the site has since been restored, upgraded or given other "
        "settings. Start an empty mirror, and ask again without `since`."
    )


class _Since(Serializer[Any]):
    since = CharField(required=False, help_text="The `cursor` of the last answer that you applied.")
    page_size = IntegerField(default=100, min_value=1, max_value=1000)


class PublicChange(Shape):
    type = CharField(source="kind", help_text=f"One of: {', '.join(KINDS)}.")
    slug = CharField(help_text="Empty for the site.")
    event = CharField(
        help_text="After `published`, fetch `api_url`. After `renamed` or `unpublished`, drop it."
    )
    renamed_to = CharField(allow_null=True, help_text="The new slug, which has its own entry.")
    at = DateTimeField()
    api_url = SerializerMethodField()

    @extend_schema_field({"type": "string", "format": "uri"})
    def get_api_url(self, change: Happening) -> str:
        slugs = [change.slug] if change.slug else []
        return live.absolute(reverse(f"api:{change.kind}-detail", args=slugs))


class PublicChanges(Shape):
    cursor = CharField(help_text="The next `since`.")
    has_more = BooleanField(help_text="Whether to ask again at once.")
    results = PublicChange(many=True)


class Changes(APIView):
    """The documents that have changed since a cursor, oldest first and each address once.

    Without `since`, all that is live. A document is listed too when what it shows of another may
    have changed, as a path is when one of its articles is published.
    """

    serializer_class = PublicChanges
    parameters = [_Since]
    problems = {400: "A parameter is invalid.", 410: _Gone.default_detail}

    @extend_schema(operation_id="changes_list")
    def get(self, request: Request) -> Response:
        query = read_query(request, _Since)
        try:
            news = changes_since(query.get("since", ""), query["page_size"])
        except CursorLost:
            raise _Gone from None
        response = Response(PublicChanges(news).data)
        # Or a CDN might hide a change from a client that a webhook has just told of it.
        patch_cache_control(response, no_cache=True)
        share(request._request, response)
        return response
