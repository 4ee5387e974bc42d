"""The links that show a draft to someone with no account."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Verb
from articles.models import Article
from readpaths import live
from readpaths.actions import sharing
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.strict import Body, Flag
from readpaths.models import Path, ShareLink


class DraftShareLinkInput(Body):
    comments = Flag(default=False, help_text="Whoever has the link may comment.")

    example = {"comments": True}


class DraftShareLink(Shape):
    id = serializers.IntegerField()
    url = serializers.SerializerMethodField()
    comments = serializers.BooleanField(source="allows_comments")
    by = serializers.CharField(source="created_by")
    expires_at = serializers.DateTimeField()

    example = {
        "id": 1,
        "url": "https://example.com/preview/0123456789abcdef0123456789abcdef/",
        "comments": True,
        "by": "editor",
        "expires_at": "2030-01-08T09:00:00Z",
    }

    def get_url(self, link: ShareLink) -> str:
        return live.absolute(link.address)


class ShareLinks(EditingItems[Any]):
    lookup_field = "id"
    lookup_value_regex = "[0-9]{1,18}"

    def needed_verb(self, request: Request) -> Verb:
        """To list them too, since a link lets its holder comment."""
        return "change"

    def require(self, verb: Verb) -> None:
        super().require(verb)
        self.actor.require_view(Article)

    @extend_schema(summary="List its share links that work", responses=DraftShareLink(many=True))
    def list(self, request: Request, slug: str) -> Response:
        page = self.paginate_queryset(ShareLink.of(self.find()))
        return self.answer_page(DraftShareLink(page, many=True).data)

    @extend_schema(
        summary="Make a share link", request=DraftShareLinkInput, responses={201: DraftShareLink}
    )
    def create(self, request: Request, slug: str) -> Response:
        with self.writing() as item:
            comments = DraftShareLinkInput.read(request.data)["comments"]
            link = sharing.share(self.actor, item, allows_comments=comments)
            return self.answer(DraftShareLink(link).data, item, created_at=link.address)

    @extend_schema(
        summary="Revoke a share link. Its comments stay.",
        parameters=[OpenApiParameter("id", int, "path")],
        responses={204: None},
    )
    def destroy(self, request: Request, slug: str, id: str) -> Response:
        with self.writing() as item:
            sharing.revoke(self.actor, item, int(id))
        return Response(status=204)


class PathShareLinks(ShareLinks):
    model = Path


class ArticleShareLinks(ShareLinks):
    model = Article
