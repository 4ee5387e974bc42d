from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, ChoiceField

from articles.languages import Text
from readpaths import live
from readpaths.api.public.base import LANG, InOneLanguage
from readpaths.api.public.fields import Address, Resource, Translated

QUERY = OpenApiParameter("q", description="The words to find, in at most 200 characters.")


class Hit(Resource):
    type = ChoiceField(["path", "article"], source="kind")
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
    parameters = [QUERY, LANG]

    def list(self, request: Request) -> Response:
        return self.page_of(live.search(request.query_params.get("q", ""), self.language))
