"""The translation to-do list: the items that have something missing, outdated or unchecked."""

from typing import Any, cast

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from articles.languages import require_language
from readpaths import live
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.translations import Translating, slug_of
from readpaths.models import KINDS
from readpaths.upkeep import todo


class TodoQuery(serializers.Serializer[Any]):
    language = serializers.CharField(
        required=False, allow_blank=True, help_text="By default, all of yours."
    )
    kind = serializers.ChoiceField(list(KINDS), required=False)
    state = serializers.ChoiceField(list(todo.COUNTS), required=False)
    q = serializers.CharField(
        required=False, allow_blank=True, max_length=200, help_text="Words of the title."
    )


class LeftSerializer(serializers.Serializer[Any]):
    language = serializers.CharField()
    missing = serializers.IntegerField()
    outdated = serializers.IntegerField()
    machine = serializers.IntegerField(help_text="Units with a machine's text that is unchecked.")
    url = serializers.URLField(help_text="Where its units are read and written.")


UNITS = "https://example.org/api/v1/drafts/translations/path/bread/id/"
LEFT = {"language": "id", "missing": 2, "outdated": 1, "machine": 0, "url": UNITS}


class TodoSerializer(Shape):
    kind = serializers.ChoiceField(list(KINDS))
    slug = serializers.CharField()
    title = serializers.CharField()
    left = LeftSerializer(many=True)

    example = {"kind": "path", "slug": "bread", "title": "Bread", "left": [LEFT]}


class TodoList(Translating):
    @extend_schema(
        summary="List what is left to translate into your languages",
        parameters=[TodoQuery],
        responses=TodoSerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        query = query_in(request, TodoQuery)
        work = self._work(query.get("kind"), query.get("language"))
        worklist = todo.Worklist(work, query.get("state", ""), query.get("q", ""))
        page = self.paginate_queryset(cast(Any, worklist)) or []
        rows = [_row(entry, work[type(entry.item)]) for entry in page]
        return self.answer_page(TodoSerializer(rows, many=True).data)

    def _work(self, kind: str | None, language: str | None) -> dict[Any, Any]:
        if language:
            require_language(language, "/language")
        return {
            model: [code for code in codes if code == (language or code)]
            for model, codes in self.work.items()
            if model.kind() == (kind or model.kind())
        }


def _row(entry: todo.Entry, languages: list[str]) -> dict[str, object]:
    kind, slug = entry.item.kind(), slug_of(entry.item)
    left = [
        {"language": code, "url": _units_url(kind, slug, code)}
        | {name: getattr(entry.left[code], name) for name in todo.COUNTS}
        for code in languages
        if code in entry.left
    ]
    return {"kind": kind, "slug": slug, "title": str(entry.item), "left": left}


def _units_url(kind: str, slug: str, language: str) -> str:
    return live.absolute(reverse("api:draft-units-detail", args=[kind, slug, language]))
