"""Guides, their order, and the order of the paths in each."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.values import UNSTORABLE
from articles.errors import Missing
from readpaths.actions.order import move_guide, move_path
from readpaths.api.drafts.item_input import position_in
from readpaths.api.drafts.item_shapes import DraftPosition, Shape, output_of
from readpaths.api.drafts.items import Items, described
from readpaths.models import Guide, Path


class DraftGuidePaths(Shape):
    paths = serializers.ListField(child=serializers.CharField(), help_text="Their slugs, in order.")

    example = {"paths": ["bread", "pastry"]}


@described("in their order")
class Guides(Items[Guide]):
    """A guide has no draft, nor has the order of guides or paths: readers see a change at once."""

    model = Guide

    @extend_schema(summary="Move the guide", request=DraftPosition, responses=output_of(Guide))
    @action(["POST"], detail=True)
    def move(self, request: Request, slug: str) -> Response:
        with self.writing() as guide:
            moved = move_guide(self.actor, guide, position_in(request))
            return self.answer(self.document(moved), moved)

    @extend_schema(summary="See the order of the guide's paths", responses=DraftGuidePaths)
    @action(["GET"], detail=True)
    def paths(self, request: Request, slug: str) -> Response:
        self.actor.require("view", Path)
        return self.order_of_paths(self.find())

    @extend_schema(
        summary="Move a path within the guide",
        parameters=[OpenApiParameter("path", location="path", description="The path's slug.")],
        request=DraftPosition,
        responses=DraftGuidePaths,
    )
    @action(["POST"], detail=True, url_path="paths/(?P<path>[^/]+)/move")
    def move_path(self, request: Request, slug: str, path: str) -> Response:
        self.actor.require("view", Path)
        with self.writing() as guide:
            if UNSTORABLE.search(path) or not (found := guide.paths.filter(slug=path).first()):
                raise Missing("This guide has no path with that slug.")
            move_path(self.actor, found, position_in(request))
            return self.order_of_paths(guide)

    def order_of_paths(self, guide: Guide) -> Response:
        return self.answer({"paths": [*guide.paths.values_list("slug", flat=True)]}, guide)
