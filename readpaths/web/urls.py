from django.urls import URLPattern, path, re_path, register_converter
from django.urls.converters import IntConverter, StringConverter

from articles.languages import retired_languages, site_languages
from readpaths.view_types import View
from readpaths.web import (
    discovery,
    downloads,
    guest_comments,
    lists,
    media,
    sharing,
    sitemap,
    theme,
    utility,
    views,
)
from readpaths.web.exports import PATH_FILES
from readpaths.web.pages import TWIN


class LanguageConverter(StringConverter):
    def to_python(self, value: str) -> str:
        if value not in site_languages():
            raise ValueError(value)
        return value


class RetiredConverter(StringConverter):
    def to_python(self, value: str) -> str:
        if value not in retired_languages():
            raise ValueError(value)
        return value


class SegmentConverter(StringConverter):
    """A slug in any script. It has no dot, so a file's name is never taken for one."""

    regex = "[^/.]+"


class NumberConverter(IntConverter):
    """One spelling for each, or a page would have endless addresses to fill the cache with."""

    regex = "[1-9][0-9]{0,8}"


register_converter(NumberConverter, "number")
register_converter(LanguageConverter, "language")
register_converter(RetiredConverter, "retired")
register_converter(SegmentConverter, "segment")


def page(route: str, view: View, name: str) -> list[URLPattern]:
    """A page, and its twin."""
    route = f"<language:language>/{route}"
    return [path(route, view, name=name), path(route + TWIN, view, {"suffix": TWIN})]


UNDER_PATH = "<language:language>/<segment:guide_slug>/<segment:slug>/"

app_name = "site"
urlpatterns = [
    # Routes are tried in turn, so the pages come first.
    path("<language:language>/search/", lists.search, name="search"),
    *page("", views.home, "home"),
    *page("about/", views.about, "about"),
    *page("about/<segment:slug>/", views.author, "author"),
    path("<language:language>/blog/", lists.all_articles, name="articles"),
    path("<language:language>/blog/" + TWIN, lists.article_list, {"suffix": TWIN}),
    *page("blog/page/<int:number>/", lists.article_list, "articles"),
    *page("blog/category/<segment:slug>/", lists.article_list, "category"),
    *page("blog/category/<segment:slug>/page/<int:number>/", lists.article_list, "category"),
    *page("blog/tag/<segment:slug>/", lists.tagged_articles, "tag"),
    *page("blog/tag/<segment:slug>/page/<int:number>/", lists.tagged_articles, "tag"),
    *page("blog/<segment:slug>/", views.article, "article"),
    *page("<segment:slug>/", lists.guide, "guide"),
    *page("<segment:slug>/page/<int:number>/", lists.guide, "guide"),
    *page("<segment:guide_slug>/<segment:slug>/", views.path, "path"),
    *page(
        "<segment:guide_slug>/<segment:path_slug>/<segment:slug>/", views.article_in_path, "step"
    ),
    path("", utility.front_door, name="front-door"),
    path(TWIN, utility.front_door, {"suffix": TWIN}),
    path("<retired:language>/", utility.retired),
    path("<retired:language>/<path:rest>", utility.retired),
    re_path(r"^theme/(?P<accent>[0-9a-f]{6})\.css$", theme.stylesheet, name="theme"),
    path("media/<str:name>", media.image, name="image"),
    path("preview/<str:token>/", sharing.shared, name="shared"),
    path("preview/<str:token>/<language:language>/", sharing.shared),
    path("preview/<str:token>/<language:language>/<int:article_id>/", sharing.shared),
    path("preview/<str:token>/<language:language>/comments/", guest_comments.threads),
    path(
        "preview/<str:token>/<language:language>/<int:article_id>/comments/", guest_comments.threads
    ),
    path("<language:language>/feed.xml", downloads.language_feed, name="feed"),
    *(
        path(UNDER_PATH + each.file, downloads.VIEWS[name], name=name)
        for name, each in PATH_FILES.items()
    ),
    path("robots.txt", discovery.robots, name="robots"),
    path("llms.txt", discovery.llms, name="llms"),
    path("<language:language>/llms.txt", discovery.llms, name="llms"),
    path(".well-known/api-catalog", discovery.api_catalog, name="api-catalog"),
    path("sitemap.xml", sitemap.sitemap, name="sitemap"),
    path("sitemap-<number:number>.xml", sitemap.sitemap, name="sitemap"),
]
