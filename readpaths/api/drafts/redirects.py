"""Lists, adds, changes, removes and imports redirects."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.errors import Missing, invalid
from articles.models import Article
from readpaths import live
from readpaths.actions import redirects
from readpaths.api.drafts.base import Editing, require_item
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.publication import strings
from readpaths.api.drafts.strict import Body, Text
from readpaths.live.redirects import destination
from readpaths.models import Path, Redirect

_ID = OpenApiParameter("id", int, "path")
_TARGETS = ("article", "path", "url")
_ADDRESS = "From the first slash on. Of a whole URL, the host is dropped."
_URL = "Any address: one on this site starts with a slash."
_LANGUAGE = "Of the article or path. By default the one in `address`, or else its source language."


def _optional(help_text: str) -> Text:
    return Text(required=False, allow_null=True, help_text=help_text)


class DraftRedirectInput(Body):
    """Name one of `article`, `path` and `url`."""

    address = Text(help_text=_ADDRESS)
    article = _optional("Its draft's slug.")
    path = _optional("Its draft's slug.")
    url = _optional(_URL)
    language = _optional(_LANGUAGE)

    example = {"address": "/2024/07/flour/", "article": "flour"}


class DraftRedirect(Shape):
    id = serializers.IntegerField()
    address = serializers.CharField()
    article = serializers.CharField(allow_null=True, help_text="Its draft's slug.")
    path = serializers.CharField(allow_null=True, help_text="Its draft's slug.")
    url = serializers.CharField(allow_null=True, help_text=_URL)
    language = serializers.CharField(allow_null=True, help_text=_LANGUAGE)
    leads_to = serializers.CharField(
        allow_null=True,
        help_text="Where readers get. Null while the target is not live, or a page has `address`.",
    )

    example = DraftRedirectInput.example | {
        "id": 1,
        "path": None,
        "url": None,
        "language": None,
        "leads_to": "https://example.com/en/blog/flour/",
    }


class DraftRedirectSearch(serializers.Serializer[Any]):
    search = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="A part of its address or target."
    )


class DraftRedirectList(Body):
    text = Text(help_text="CSV with old and new addresses, or the lines of a `_redirects` file.")
    overwrite = serializers.BooleanField(
        default=False,
        help_text="Replace the redirects that are there, and bring back removed ones.",
    )

    example = {"text": "/old/flour.html /en/blog/flour/ 301\n"}


class DraftRedirectsImported(Shape):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    warnings = strings("Each line that was left out, and why.")

    example = {"added": 1, "changed": 0, "unchanged": 0, "warnings": []}


class Redirects(Editing):
    """Old addresses, which answer 301. They have no drafts: a change takes effect at once."""

    model = Redirect
    lookup_field = "id"
    lookup_value_regex = "[0-9]{1,18}"

    @extend_schema(
        summary="List the redirects, newest first",
        parameters=[DraftRedirectSearch],
        responses=DraftRedirect(many=True),
    )
    def list(self, request: Request) -> Response:
        words = query_in(request, DraftRedirectSearch).get("search", "")
        page = self.paginate_queryset(Redirect.objects.search(words)) or ()
        return self.answer_page([_document(each) for each in page])

    @extend_schema(
        summary="Add a redirect", request=DraftRedirectInput, responses={201: DraftRedirect}
    )
    def create(self, request: Request) -> Response:
        data = DraftRedirectInput.read(request.data)
        row = redirects.add_redirect(self.actor, *_arguments(data))
        return self.answer(_document(row), created_at=f"{request.path}{row.pk}/")

    @extend_schema(summary="Read a redirect", parameters=[_ID], responses=DraftRedirect)
    def retrieve(self, request: Request, id: str) -> Response:
        return self.answer(_document(_find(id)))

    @extend_schema(
        summary="Change a redirect's address, target or language",
        parameters=[_ID],
        request=DraftRedirectInput,
        responses=DraftRedirect,
    )
    def partial_update(self, request: Request, id: str) -> Response:
        row = _find(id)
        given = DraftRedirectInput(partial=True).run_validation(request.data)
        # A new target takes the place of the old one, of whichever kind that was.
        replaced = dict.fromkeys(_TARGETS) if any(map(given.get, _TARGETS)) else {}
        arguments = _arguments(_document(row) | replaced | given)
        changed = redirects.change_redirect(self.actor, row, *arguments, seen=row.fingerprint)
        return self.answer(_document(changed))

    @extend_schema(summary="Remove a redirect", parameters=[_ID], responses={204: None})
    def destroy(self, request: Request, id: str) -> Response:
        redirects.remove_redirect(self.actor, _find(id))
        return Response(status=204)

    @extend_schema(
        summary="Import a list of redirects",
        request=DraftRedirectList,
        responses=DraftRedirectsImported,
    )
    @action(["POST"], detail=False, url_path="import", verb="add")
    def load(self, request: Request) -> Response:
        data = DraftRedirectList.read(request.data)
        text, overwrite = data["text"].encode(), data["overwrite"]
        return self.answer(vars(redirects.import_redirects(self.actor, text, overwrite=overwrite)))


def _find(number: str) -> Redirect:
    if row := Redirect.objects.in_force().filter(pk=number).first():
        return row
    raise Missing("There is no redirect with that id.")


def _arguments(data: dict[str, Any]) -> tuple[str, redirects.Target, str]:
    match [name for name in _TARGETS if data.get(name)]:
        case ["url"]:
            return data["address"], data["url"], ""
        case [kind]:
            try:
                item: Any = require_item(Path if kind == "path" else Article, data[kind])
            except Missing as error:
                raise invalid(f"/{kind}", str(error)) from error
            return data["address"], item, data.get("language") or ""
    raise invalid("", "Name exactly one of `article`, `path` and `url`.")


def _document(row: Redirect) -> dict[str, Any]:
    url = destination(row.address)
    return {
        "id": row.pk,
        "address": row.address,
        **dict.fromkeys(_TARGETS),
        **({row.item.kind(): row.item.slug} if row.item else {"url": row.url or None}),
        "language": row.language or None,
        "leads_to": url and live.absolute(url),
    }
