"""The views that show no content: the front door and the error pages."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.views.decorators.vary import vary_on_headers

from articles.languages import default_language, site_languages
from articles.languages.accept import preferred_language
from readpaths import live
from readpaths.web.caching import mark_public
from readpaths.web.pages import Address, forget_cookies, frame, public, with_query
from readpaths.web.rendering import render


@public
@vary_on_headers("Accept-Language")
def front_door(request: HttpRequest, suffix: str = "") -> HttpResponse:
    language = preferred_language(request.headers.get("Accept-Language", ""))
    return HttpResponseRedirect(with_query(request, live.location(language) + suffix))


@public
def retired(request: HttpRequest, language: str, rest: str = "") -> HttpResponse:
    """Temporary, as the language may come back."""
    url = live.location(default_language()) + quote(rest)
    return HttpResponseRedirect(with_query(request, url))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    forget_cookies(request)
    mark_public(request)
    address = _home_of(request)
    with translation.override(address.language):
        return HttpResponse(render("404.html", frame(address)), status=404)


def server_error(request: HttpRequest, status: int = 500) -> HttpResponse:
    """Reads nothing from the database, which may be what has failed."""
    address = _home_of(request)
    with translation.override(address.language):
        page = render("500.html", {"address": address, "status": status})
        return HttpResponse(page, status=status)


def _home_of(request: HttpRequest) -> Address:
    first = request.path_info.strip("/").partition("/")[0]
    return Address(first if first in site_languages() else default_language())
