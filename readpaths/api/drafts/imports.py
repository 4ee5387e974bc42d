"""Imports a file or a zip, as the two commands do, for a CI job that has only a token."""

from typing import Any

from django.core.exceptions import ValidationError
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from articles.errors import Missing, invalid
from articles.models import Article
from readpaths.actions.documents.shape import Document, require_keys
from readpaths.api.drafts.base import Editing
from readpaths.api.drafts.images import Upload
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.parsing import TooLarge
from readpaths.exchange import progress, waiting
from readpaths.formats.sources import MAX_BYTES, TOO_LARGE
from readpaths.jobs import heartbeat, imports
from readpaths.models import Import, Path

_CRASHED = "Something went wrong. The server's log has the details."


def _flag(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(required=False, help_text=help_text)


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, max_length=2000, help_text=help_text)


class DraftImportInput(Shape):
    file = Upload(help_text=f"A file or a zip. Keep its name from one run to the next. {TOO_LARGE}")
    kind = serializers.ChoiceField(
        ["articles", "path"], required=False, help_text="By default, as the content suggests."
    )
    publish = _flag("Needs the scope `publish`.")
    prune = _flag("Unpublishes the articles whose files have left. Needs the scope `publish`.")
    overwrite = _flag("Lets the files win each conflict.")
    dry_run = _flag("Reports the result, and saves nothing.")
    language = _text("The language that the file is written in.")
    encoding = _text("That of the files that are not Unicode.")
    old_site = _text("Where the content was served before.")
    slug = _text("The path to create or update.")
    guide = _text("The slug of the path's guide, which is created if it is missing.")
    title = _text("The path's title.")
    link_base = _text("What a path's relative links are relative to.")
    update_articles = _flag("Takes a path's linked articles from the file too.")

    example = {"file": "(the bytes of docs.zip)", "publish": True}
    is_closed = True


class DraftImport(Shape):
    id = serializers.UUIDField()
    state = serializers.CharField(help_text="`running`, `done` or `failed`.")
    detail = serializers.CharField(help_text="Why it failed, or how far it has come.")
    path = serializers.CharField(allow_null=True, help_text="The slug of an imported path.")
    total = serializers.IntegerField(help_text="Articles, or a path's steps.")
    created = serializers.IntegerField(help_text="New articles.")
    changed = serializers.IntegerField(help_text="Articles that it changed.")
    conflicts = serializers.ListField(
        child=serializers.CharField(), help_text="The slugs of what an editor changed too."
    )
    left = serializers.ListField(
        child=serializers.CharField(), help_text="The slugs of articles whose files have left."
    )
    warnings = serializers.ListField(child=serializers.CharField())

    example = {
        "id": "5f0c1d52-7a55-4e0b-9c59-0d6f1b7c2a11",
        "state": "done",
        "detail": "",
        "path": None,
        "total": 12,
        "created": 1,
        "changed": 2,
        "conflicts": ["flour"],
        "left": [],
        "warnings": ["Changed both here and in the file, so “Flour” stays as it is in: body (en)."],
    }


class Imports(Editing):
    """A small import is done at once. A big one is a job: ask for it again until it has ended."""

    model = Article
    lookup_field = "id"
    lookup_value_regex = "[^/]+"
    parser_classes: Any = [MultiPartParser]

    @extend_schema(
        summary="Import a file or a zip",
        request=DraftImportInput,
        responses={201: DraftImport, 202: DraftImport},
    )
    def create(self, request: Request) -> Response:
        options = _input_in(request)
        file, kind = options.pop("file"), options.pop("kind", None)
        self.actor.require("change", Article)
        # A job acts as the token's user, so the scope is checked here.
        if options.get("publish") or options.get("prune"):
            self.actor.require("publish", Article)
        upload = waiting.keep(request.auth.user, file.name, file.read(), is_pasted=False)
        upload.is_articles = kind == "articles" if kind else upload.is_articles
        upload.options = options
        imports.start_unattended(upload)
        url = reverse("api:draft-import-detail", args=[upload.pk])
        response = self.answer(_document(upload), created_at=url)
        response.status_code = 201 if response.data["state"] == "done" else 202
        return response

    @extend_schema(
        summary="See how one of your imports is doing",
        parameters=[OpenApiParameter("id", str, "path")],
        responses=DraftImport,
    )
    def retrieve(self, request: Request, id: str) -> Response:
        try:
            upload = Import.objects.get(pk=id, user=self.actor.user_id, is_unattended=True)
        except (Import.DoesNotExist, ValidationError):
            raise Missing("You have no import with that id. They are kept for a day.") from None
        return self.answer(_document(upload))


def _input_in(request: Request) -> Document:
    try:
        given = DraftImportInput(data=request.data)
    except ParseError as error:
        raise invalid("", str(error)) from None
    require_keys(request.data, ["file"], list(given.fields))
    given.is_valid(raise_exception=True)
    if given.validated_data["file"].size > MAX_BYTES:
        raise TooLarge(TOO_LARGE)
    return dict(given.validated_data)


def _document(upload: Import) -> Document:
    is_running = imports.is_running(upload)
    # A job that ended between those two reads has left its result.
    upload.refresh_from_db()
    if upload.is_done:
        state, detail = "done", ""
    elif is_running:
        state, detail = "running", _progress(upload)
    else:
        state, detail = "failed", upload.report.get("refusal") or _CRASHED
    report = upload.report if upload.is_done else {}
    paths = Path.objects.filter(pk=report.get("path_id") or 0)
    return {
        "id": str(upload.pk),
        "state": state,
        "detail": detail,
        "path": paths.values_list("slug", flat=True).first(),
        "total": report.get("total", 0),
        "created": report.get("new", 0),
        "changed": report.get("changed", 0),
        **{name: report.get(name, []) for name in ("conflicts", "left", "warnings")},
    }


def _progress(upload: Import) -> str:
    if noted := progress.read(upload, heartbeat.SILENCE):
        return "Article {} of {}.".format(*noted) if noted[1] else "Importing."
    return "Waiting its turn." if heartbeat.has_worker() else "No job worker is running."
