from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from readpaths.actions.documents.edits import patch_path, save_document
from readpaths.actions.paths import delete_path, duplicate_path
from readpaths.api.drafts.item_input import object_in, query_in
from readpaths.api.drafts.paths import examples, listing, shapes
from readpaths.api.drafts.paths.base import EditingPaths, Expansion, Route
from readpaths.exchange.export import path_document
from readpaths.models import Path

TRANSLATE = OpenApiExample("Translate the title", examples.PATH_PATCH, request_only=True)


class Deletion(serializers.Serializer[Any]):
    with_articles = serializers.BooleanField(
        default=False, help_text="Also deletes the never-published articles that only it uses."
    )


def documented(
    summary: str, request: Any = None, status: int = 200, **more: Any
) -> Callable[[Route], Route]:
    responses = {status: shapes.PathDocument}
    return extend_schema(
        summary=summary, parameters=[Expansion], request=request, responses=responses, **more
    )


class Paths(EditingPaths):
    @extend_schema(
        summary="List paths",
        parameters=[listing.Filters],
        responses={200: shapes.PathEntry(many=True)},
    )
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(listing.matching(query_in(request, listing.Filters))) or ()
        return self.answer(self.get_paginated_response([*map(listing.entry, page)]).data)

    @documented("Create a path", shapes.PathDocumentInput, 201)
    def create(self, request: Request) -> Response:
        """Only a title is needed. Missing articles, guides, authors and categories are created."""
        document = object_in(request)
        with transaction.atomic():
            return self.show(save_document(self.actor, document), is_new=True)

    @documented("Read a path")
    def retrieve(self, request: Request, slug: str) -> Response:
        """The draft in all of its languages, without its empty fields."""
        with self.reading() as path:
            return self.show(path)

    @documented("Replace a path", shapes.PathDocumentInput)
    def update(self, request: Request, slug: str) -> Response:
        """Needs `If-Match`. An absent field or language is left alone, and `null` clears it."""
        with self.writing(needs_match=True) as path:
            return self.show(save_document(self.actor, object_in(request), path))

    @documented("Change a path", shapes.PathDocumentInput, examples=[TRANSLATE])
    def partial_update(self, request: Request, slug: str) -> Response:
        """A JSON Merge Patch. With `stages` it replaces the structure, and needs `If-Match`."""
        patch = object_in(request)
        with self.writing(needs_match="stages" in patch) as path:
            return self.show(patch_path(self.actor, path, patch))

    @extend_schema(summary="Delete a path", parameters=[Deletion], responses={204: None})
    def destroy(self, request: Request, slug: str) -> Response:
        """A live or scheduled path cannot be deleted."""
        with self.writing() as path:
            delete_path(self.actor, path, **query_in(request, Deletion))
        return Response(status=204)

    @documented("Duplicate a path", status=201)
    @action(["post"], detail=True, verb="add")
    def duplicate(self, request: Request, slug: str) -> Response:
        """A new draft with the same text and articles, and with a slug and ids of its own."""
        with self.writing() as path:
            return self.show(duplicate_path(self.actor, path), is_new=True)

    def show(self, path: Path, *, is_new: bool = False) -> Response:
        shown = {"embed_articles": self.expands(), "with_status": True}
        document = None if self.wants_no_body else path_document(path, **shown)
        address = reverse("api:draft-path-detail", args=[path.slug]) if is_new else ""
        return self.answer(document, path, created_at=address)
