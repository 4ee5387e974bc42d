"""The docstrings here are the routes' descriptions in the OpenAPI document."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ChoiceField, Serializer

from articles.languages import site_languages
from readpaths import live
from readpaths.api.public import filters, shapes
from readpaths.api.public.base import InOneLanguage, LiveItems, read_query


class Site(InOneLanguage):
    """The site's own name and look, with its languages and guides."""

    serializer_class = shapes.Site
    problems = {400: InOneLanguage.problems[400]}

    def retrieve(self, request: Request) -> Response:
        facts = {
            "site": live.site(self.language),
            "url": live.location(self.language),
            "language": self.language,
            "languages": site_languages(),
            "guides": list(live.guides(self.language)),
        }
        return Response(self.shown(facts))


class Guides(LiveItems):
    """Guides that have a live path, in the editors' order."""

    listing = staticmethod(live.guides)
    find = staticmethod(live.find_guide)
    serializer_class = shapes.Guide
    detail_class = shapes.GuideDetail
    filterset_class = filters.BySlug


class Paths(LiveItems):
    """Live paths, in the editors' order. A single path comes with its stages and steps."""

    listing = staticmethod(live.paths)
    find = staticmethod(live.find_path_among_all)
    serializer_class = shapes.Path
    detail_class = shapes.PathDetail
    filterset_class = filters.Paths


class _Expansion(Serializer[Any]):
    expand = ChoiceField(["body"], required=False, help_text="Adds `body` and `html` to each.")


@extend_schema_view(list=extend_schema(parameters=[_Expansion]))
class Articles(LiveItems):
    """Live articles, newest first. A single article comes with its body and its paths."""

    listing = staticmethod(live.articles)
    find = staticmethod(lambda slug, code: shapes.with_bodies([live.find_article(slug, code)])[0])
    serializer_class = shapes.Article
    detail_class = shapes.ArticleDetail
    filterset_class = filters.Articles

    def paginate_queryset(self, queryset: Any) -> Any:
        is_expanded = "expand" in read_query(self.request, _Expansion)
        page = super().paginate_queryset(queryset) or ()
        return shapes.with_bodies(page) if is_expanded else page


class Categories(LiveItems):
    """Categories that have a live article, by slug."""

    listing = staticmethod(live.categories)
    find = staticmethod(live.find_category)
    serializer_class = shapes.Category
    filterset_class = filters.BySlug


class Tags(LiveItems):
    """Tags that have a live article, by slug."""

    listing = staticmethod(live.tags)
    find = staticmethod(live.find_tag)
    serializer_class = shapes.Tag
    filterset_class = filters.BySlug


class Authors(LiveItems):
    """Authors of a live path or article, by name."""

    listing = staticmethod(live.authors)
    find = staticmethod(live.find_author)
    serializer_class = shapes.Author
    filterset_class = filters.BySlug


class Languages(InOneLanguage):
    """The site's languages, the default first."""

    serializer_class = shapes.Language
    filter_backends = ()

    def list(self, request: Request) -> Response:
        return self.page_of(site_languages())
