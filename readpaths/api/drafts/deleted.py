"""The paths and articles that were deleted lately, and can still be brought back."""

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Actor
from articles.models import Article, Publishable, Revision
from articles.publishing.revisions import KEPT, recent_deletions
from readpaths.actions.deleted import bring_back, require_may_bring_back
from readpaths.api.drafts.base import Editing
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.publication import RestoredSerializer, publication
from readpaths.api.drafts.strict import Body
from readpaths.history.names import name_in
from readpaths.models import Path


class DeletionSerializer(Shape):
    id = serializers.IntegerField(help_text="To bring it back by, as its slug may be used again.")
    slug = serializers.CharField()
    title = serializers.CharField()
    by = serializers.CharField()
    at = serializers.DateTimeField()
    kept_until = serializers.DateTimeField()

    example = {
        "id": 12,
        "slug": "bread",
        "title": "Bread",
        "by": "editor",
        "at": "2030-01-01T09:00:00Z",
        "kept_until": "2030-01-31T09:00:00Z",
    }


class Deleted(Editing):
    model: type[Publishable]
    verb = "add"
    lookup_field = "id"
    lookup_value_regex = "[0-9]{1,18}"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        # The list is for those who could bring things back, even if this token only reads.
        require_may_bring_back(Actor(self.actor.user), self.model)

    @extend_schema(
        summary="List what can be brought back, newest first",
        responses=DeletionSerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(recent_deletions(self.model)) or []
        return self.answer_page(DeletionSerializer(map(self._row, page), many=True).data)

    @extend_schema(
        summary="Bring it back as a draft, with its history",
        parameters=[OpenApiParameter("id", int, "path")],
        request=None,
        responses=RestoredSerializer,
    )
    @action(["POST"], detail=True)
    def restore(self, request: Request, id: str) -> Response:
        Body.read(request.data)
        with transaction.atomic():
            item, warnings = bring_back(self.actor, self.model, int(id))
            return self.answer(RestoredSerializer(publication(item, warnings=warnings)).data, item)

    def _row(self, deletion: Revision) -> dict[str, object]:
        return {
            "id": deletion.item_id,
            "slug": deletion.content["slug"],
            "title": name_in(self.model, deletion.content),
            "by": deletion.actor_name,
            "at": deletion.updated_at,
            "kept_until": deletion.updated_at + KEPT,
        }


class DeletedPaths(Deleted):
    model = Path


class DeletedArticles(Deleted):
    model = Article
