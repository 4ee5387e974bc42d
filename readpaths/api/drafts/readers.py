"""How far readers got in a path."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.languages import require_language
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.paths.base import EditingPaths
from readpaths.upkeep.funnel import funnel_of


class ReadersQuery(serializers.Serializer[Any]):
    since = serializers.DateField(
        required=False, help_text="The first day to include. By default, all days."
    )
    language = serializers.CharField(
        required=False, help_text="Of the pages that were read. By default, all languages."
    )


class StepReaders(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    opened = serializers.IntegerField()
    read = serializers.IntegerField()
    skipped = serializers.IntegerField()


class ReaderTotals(Shape):
    started = serializers.IntegerField()
    finished = serializers.IntegerField()
    steps = StepReaders(
        many=True, help_text="Those that readers see, in order. The draft's, if it is not live."
    )

    example = {
        "started": 40,
        "finished": 12,
        "steps": [
            {"id": "5f0c2b1e-7a43-4c8e-9d16-3b8a6e2f4c70", "opened": 36, "read": 30, "skipped": 3}
        ],
    }


class PathReaders(EditingPaths):
    @extend_schema(
        summary="See how far readers got in a path",
        parameters=[ReadersQuery],
        responses=ReaderTotals,
    )
    @action(["get"], detail=True)
    def readers(self, request: Request, slug: str) -> Response:
        """Browsers report these while the site has `count_readers` on. They are unauthenticated."""
        path, query = self.find(), query_in(request, ReadersQuery)
        language = query.get("language", "") and require_language(query["language"], "/language")
        return self.answer(ReaderTotals(funnel_of(path, query.get("since"), language)).data)
