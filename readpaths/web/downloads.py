"""The views of feeds, and of the files under a path's URL."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils import translation
from django.utils.http import content_disposition_header

from articles.languages import language_tag
from readpaths import live
from readpaths.view_types import View
from readpaths.web import feeds
from readpaths.web.exports import PATH_FILES, Format
from readpaths.web.feeds import ATOM
from readpaths.web.large_outputs import kept_if_large
from readpaths.web.pages import public, with_query

# Even at four bytes a character, this fits the 255 that file systems allow.
FILE_NAME_LENGTH = 55


def file_stem(path: live.Path) -> str:
    """How the names of a path's downloads begin."""
    return f"{path.slug[:FILE_NAME_LENGTH]}-{path.language}"


def path_file(respond: Callable[[live.Path], HttpResponse]) -> View:
    """The view of a file that follows its path through renames."""

    @public
    @kept_if_large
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


def _view_of(format: Format) -> View:
    @path_file
    def view(path: live.Path) -> HttpResponse:
        response = HttpResponse(format.write(path), format.content_type)
        # What editors can export is a file to keep, and so is not shown in the browser.
        if format.suffix:
            name = f"{file_stem(path)}.{format.suffix}"
            response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response

    return view


VIEWS = {route: _view_of(format) for route, format in PATH_FILES.items()}
book, full, path_feed = VIEWS["book"], VIEWS["full"], VIEWS["path-feed"]
