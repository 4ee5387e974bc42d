from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, ChoiceField, Serializer

from articles.languages import Text
from readpaths import live
from readpaths.api.public.base import LANG, InOneLanguage, read_query
from readpaths.api.public.fields import Address, Resource, Translated

QUERY = OpenApiParameter("q", description="The words to find, in at most 200 characters.")
_KINDS = ["path", "article"]


class _Narrowing(Serializer[Any]):
    type = ChoiceField(_KINDS, required=False, help_text="Only paths, or only articles.")
    path = CharField(required=False, help_text="Only the articles of the live path with this slug.")


class Hit(Resource):
    type = ChoiceField(_KINDS, source="kind")
    slug = CharField(source="item.slug")
    url = Address(source="item.url", help_text="Its page on the site.")
    title = Translated(source="item.title")
    snippet = Translated(
        lambda snippet: Text(snippet.html, snippet.text.language),
        help_text="HTML: escaped text, with `<mark>` around what matched.",
    )


class Search(InOneLanguage):
    """Live paths and articles that hold every word, those that match by title first."""

    serializer_class = Hit
    filter_backends = ()
    parameters = [QUERY, _Narrowing, LANG]

    def list(self, request: Request) -> Response:
        query, words = read_query(request, _Narrowing), request.query_params.get("q", "")
        kind, path = query.get("type", ""), query.get("path", "")
        return self.page_of(live.search(words, self.language, kind=kind, path=path))
