"""The history of a path or an article, and the way back to any point of it."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.models import Article, Reason
from articles.publishing.revisions import find_revision, revisions_of
from readpaths.actions.restore import restore
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_shapes import Shape, output_of
from readpaths.api.drafts.paths.shapes import PathDocument
from readpaths.api.drafts.publication import RestoredSerializer, publication
from readpaths.api.drafts.strict import Body
from readpaths.exchange.export import revision_document
from readpaths.history.timeline import Entry, entries
from readpaths.models import Path

SENTENCES_LISTED = 20
NUMBER = OpenApiParameter("number", int, "path")
CHANGE = {
    "sentence": "Edited the title in English",
    "language": "en",
    "before": "Bread",
    "after": "Good bread",
}
REVISION = {
    "number": 4,
    "reason": "edited",
    "by": "editor",
    "at": "2030-01-30T09:00:00Z",
    "languages": [],
    "due_at": None,
    "is_live": False,
    "change_count": 1,
}


class ChangeSerializer(serializers.Serializer[Any]):
    sentence = serializers.CharField()
    language = serializers.CharField(help_text="Of `before` and `after`, if they have one.")
    before = serializers.CharField(help_text="For a change of text: what it was.")
    after = serializers.CharField()


class RevisionSummarySerializer(Shape):
    number = serializers.IntegerField(source="revision.number")
    reason = serializers.ChoiceField(Reason.choices, source="revision.reason")
    by = serializers.CharField(source="revision.actor_name")
    at = serializers.DateTimeField(source="revision.updated_at")
    languages = serializers.ListField(
        child=serializers.CharField(),
        source="revision.languages",
        help_text="Those that were published, withdrawn or scheduled.",
    )
    due_at = serializers.DateTimeField(
        source="revision.due_at", allow_null=True, help_text="The time that a schedule was set for."
    )
    is_live = serializers.BooleanField()
    change_count = serializers.SerializerMethodField()
    changes: Any = serializers.SerializerMethodField(help_text=f"The first {SENTENCES_LISTED}.")

    example = REVISION | {"changes": [CHANGE["sentence"]]}

    def get_change_count(self, entry: Entry) -> int:
        return len(entry.changes)

    def get_changes(self, entry: Entry) -> list[str]:
        return [change.sentence for change in entry.changes[:SENTENCES_LISTED]]


class RevisionSerializer(RevisionSummarySerializer):
    changes = ChangeSerializer(many=True)

    example = REVISION | {"changes": [CHANGE]}


class _PastDocument(serializers.Serializer[Any]):
    warnings = serializers.ListField(
        child=serializers.CharField(), help_text="What it lacks because that has been deleted."
    )


class _PathRevisionDocument(_PastDocument):
    document = PathDocument()

    class Meta:
        ref_name = "PathRevisionDocument"


class _ArticleRevisionDocument(_PastDocument):
    document = output_of(Article)()

    class Meta:
        ref_name = "ArticleRevisionDocument"


class Revisions(EditingItems[Any]):
    lookup_field = "number"
    lookup_value_regex = "[0-9]{1,9}"

    @extend_schema(
        summary="List the revisions, newest first", responses=RevisionSummarySerializer(many=True)
    )
    def list(self, request: Request, slug: str) -> Response:
        item = self.find()
        page = entries(item, self.paginate_queryset(revisions_of(item)) or [])
        return self.answer_page(RevisionSummarySerializer(page, many=True).data)

    @extend_schema(
        summary="See all that a revision changed", parameters=[NUMBER], responses=RevisionSerializer
    )
    def retrieve(self, request: Request, slug: str, number: str) -> Response:
        item = self.find()
        [entry] = entries(item, [find_revision(item, int(number))])
        return self.answer(RevisionSerializer(entry).data)

    @extend_schema(summary="Read a revision as a whole document", parameters=[NUMBER])
    @action(["GET"], detail=True)
    def document(self, request: Request, slug: str, number: str) -> Response:
        item = self.find()
        document, warnings = revision_document(item, find_revision(item, int(number)).content)
        return self.answer({"document": document, "warnings": warnings})

    @extend_schema(
        summary="Make a revision the draft, in all languages",
        parameters=[NUMBER],
        request=None,
        responses=RestoredSerializer,
    )
    @action(["POST"], detail=True)
    def restore(self, request: Request, slug: str, number: str) -> Response:
        with self.writing() as item:
            Body.read(request.data)
            warnings = restore(self.actor, item, int(number)).warnings
            return self.answer(RestoredSerializer(publication(item, warnings=warnings)).data, item)


class PathRevisions(Revisions):
    model, serializer_class = Path, _PathRevisionDocument


class ArticleRevisions(Revisions):
    model, serializer_class = Article, _ArticleRevisionDocument
