"""Articles that may belong in a path, or in one of its stages."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Verb
from articles.languages import pick, require_language
from articles.models import Article
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.paths.base import EditingPaths
from readpaths.library.suggestions import suggest


class SuggestionQuery(serializers.Serializer[Any]):
    stage = serializers.UUIDField(
        required=False, help_text="A stage's id. By default, the whole path."
    )
    language = serializers.CharField(
        required=False,
        help_text="Of titles, and of the words in reasons. By default, the path's source language.",
    )
    limit = serializers.IntegerField(default=10, min_value=1, max_value=50)


class SuggestedArticle(serializers.Serializer[Any]):
    slug = serializers.CharField()
    title = serializers.CharField()
    reason = serializers.CharField(help_text="A phrase for people. Its wording may change.")


class SuggestedArticles(Shape):
    results = SuggestedArticle(many=True, help_text="The best first.")

    example = {"results": [{"slug": "rye", "title": "Rye", "reason": "Shares: flour, gluten"}]}


class PathSuggestions(EditingPaths):
    def require(self, verb: Verb) -> None:
        super().require(verb)
        self.actor.require_view(Article)

    @extend_schema(
        summary="Suggest articles for a path or a stage",
        parameters=[SuggestionQuery],
        responses=SuggestedArticles,
    )
    @action(["get"], detail=True)
    def suggestions(self, request: Request, slug: str) -> Response:
        """From the words, tags and links of its articles, and from its title. Drafts count."""
        path, query = self.find(), query_in(request, SuggestionQuery)
        language = require_language(query.get("language", path.source_language), "/language")
        found = suggest(path, query.get("stage"), language=language, limit=query["limit"])
        results = [
            {
                "slug": article.slug,
                "title": pick(article.texts("title"), language, article.source_language).value,
                "reason": reason,
            }
            for article, reason in found
        ]
        return self.answer({"results": results})
