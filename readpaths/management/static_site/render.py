"""Turns one address into a file's content, through the view that serves it."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.test import RequestFactory
from django.urls import resolve
from django.utils import translation

from articles.languages import default_language
from readpaths import live
from readpaths.web import rendering, utility
from readpaths.web.pages import Address

NOT_FOUND = "/404.html"
# Even if a live text links to one. A shared preview would be a draft.
SERVER_ONLY = ("/preview/", "/healthz", "/.well-known/api-catalog")


class File(NamedTuple):
    content: bytes
    is_redirect: bool = False


def render(url: str) -> File | None:
    """None if nothing is there, or only a server can answer."""
    if ".." in url.split("/") or "//" in url or "\0" in url:
        return None
    if url.startswith(settings.STATIC_URL):
        return _static_file(url.removeprefix(settings.STATIC_URL))
    if url == "/":
        return File(signpost(Address(default_language()), is_front_door=True))
    if url == NOT_FOUND:
        return File(utility.not_found(_request(url), Http404()).content)
    try:
        return _file_from(url, _get(url))
    except Http404:
        return None


def _file_from(url: str, response: HttpResponse) -> File:
    if "Location" not in response:
        return File(response.getvalue())
    target = unquote(urlsplit(response["Location"]).path)
    if url.endswith("/"):
        language, *segments = target.strip("/").split("/")
        return File(signpost(Address(language, tuple(segments))), is_redirect=True)
    # Only HTML can redirect by itself. A copy keeps a feed's subscribers up to date.
    return File(_get(target).content, is_redirect=True)


def _get(url: str) -> HttpResponse:
    match = resolve(url)
    if match.namespace != "site" or match.url_name == "search" or url.startswith(SERVER_ONLY):
        raise Http404
    response: HttpResponse = match.func(_request(url), **match.kwargs)
    if response.status_code >= 400:
        raise Http404
    return response


def _request(url: str) -> HttpRequest:
    return RequestFactory().get(quote(url))


def _static_file(name: str) -> File | None:
    found = finders.find(name)
    return File(Path(found).read_bytes()) if found and Path(found).is_file() else None


def signpost(address: Address, *, is_front_door: bool = False) -> bytes:
    site = live.site(address.language)
    context = {"address": address, "site": site, "is_front_door": is_front_door}
    with translation.override(address.language):
        return rendering.render("site/signpost.html", context).encode()
