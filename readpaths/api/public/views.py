"""The docstrings here are the routes' descriptions in the OpenAPI document."""

from rest_framework.request import Request
from rest_framework.response import Response

from articles.languages import site_languages
from readpaths import live
from readpaths.api.public import filters, shapes
from readpaths.api.public.base import InOneLanguage, LiveItems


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


class Articles(LiveItems):
    """Live articles, newest first. A single article comes with its body."""

    listing = staticmethod(live.articles)
    find = staticmethod(live.find_article)
    serializer_class = shapes.Article
    detail_class = shapes.ArticleDetail
    filterset_class = filters.Articles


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
