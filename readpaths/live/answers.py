"""What this site's own pages answer, found out without HTTP by asking their views."""

from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import is_valid_path, resolve


def own_answer(url: str, accept: str = "text/markdown") -> HttpResponse:
    """A page's Markdown is much less work than its HTML."""
    try:
        return _get(url, accept)
    except Http404:
        return HttpResponse(status=HTTPStatus.NOT_FOUND)


def moved_to(url: str) -> HttpResponse:
    return HttpResponse(status=HTTPStatus.MOVED_PERMANENTLY, headers={"Location": url})


def _get(url: str, accept: str) -> HttpResponse:
    parts = urlsplit(settings.BASE_URL + url)
    path = unquote(parts.path)
    if "\0" in path or ".." in path.split("/"):
        raise Http404
    if path.startswith(settings.STATIC_URL):
        return _static_file(path.removeprefix(settings.STATIC_URL))
    if not is_valid_path(path) and is_valid_path(f"{path}/"):
        # As CommonMiddleware does.
        return moved_to(f"{parts.path}/?{parts.query}".removesuffix("?"))
    match = resolve(path)
    if match.namespace != "site":
        # What the admin and the API answer depends on who asks.
        return HttpResponse()
    response: HttpResponse = match.func(_request(path, parts.query, accept), **match.kwargs)
    return response


def _request(path: str, query: str, accept: str) -> HttpRequest:
    request = HttpRequest()
    request.method, request.path, request.path_info = "GET", path, path
    request.GET = QueryDict(query)
    request.META["HTTP_ACCEPT"] = accept
    return request


def _static_file(name: str) -> HttpResponse:
    if name.startswith("/") or not (finders.find(name) or staticfiles_storage.exists(name)):
        raise Http404
    return HttpResponse()
