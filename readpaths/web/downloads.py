"""The views of feeds, and of the files under a path's URL."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils import translation
from django.utils.http import content_disposition_header

from articles.languages import language_tag
from readpaths import live
from readpaths.formats import epub
from readpaths.view_types import View
from readpaths.web import books, feeds
from readpaths.web.full_text import full_text
from readpaths.web.pages import public, with_query

ATOM = "application/atom+xml; charset=utf-8"
# Even at four bytes a character, this fits the 255 that file systems allow.
FILE_NAME_LENGTH = 55


def path_file(respond: Callable[[live.Path], HttpResponse]) -> View:
    """The view of a file that follows its path through renames."""

    @public
    @wraps(respond)
    def view(request: HttpRequest, language: str, guide_slug: str, slug: str) -> HttpResponse:
        with translation.override(language):
            path = live.find_path_at(guide_slug, slug, language)
            url = path.url + request.path_info.rpartition("/")[2]
            if quote(request.path_info) != url:
                return HttpResponsePermanentRedirect(with_query(request, url))
            response = respond(path)
        response["Content-Language"] = language_tag(language)
        return response

    return view


@public
def language_feed(request: HttpRequest, language: str) -> HttpResponse:
    with translation.override(language):
        feed = feeds.language_feed(language)
    return HttpResponse(feed, ATOM, headers={"Content-Language": language_tag(language)})


@path_file
def path_feed(path: live.Path) -> HttpResponse:
    return HttpResponse(feeds.path_feed(path), ATOM)


@path_file
def full(path: live.Path) -> HttpResponse:
    return HttpResponse(full_text(path), "text/markdown; charset=utf-8")


@path_file
def book(path: live.Path) -> HttpResponse:
    name = f"{path.slug[:FILE_NAME_LENGTH]}-{path.language}.epub"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(books.path_book(path), epub.CONTENT_TYPE, headers=headers)
