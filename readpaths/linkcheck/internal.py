"""Checks a link to this site without HTTP, by asking the view that would serve it."""

import logging
import re
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import is_valid_path, resolve

from articles.markdown import ids_in
from readpaths import outbound
from readpaths.linkcheck.outcomes import Outcome, judge, unknown
from readpaths.models import Cause, Verdict

logger = logging.getLogger(__name__)

# Fragments that need no id: the top, a text to find, a place in a path, and carried progress.
_NO_SECTION = re.compile(r"top$|:~:|at-\d+$|\w+=")


def outcome_of(url: str) -> Outcome:
    url, _mark, section = url.partition("#")
    moved_to, is_permanent = "", True
    for _ in range(outbound.MAX_REDIRECTS + 1):
        response = _answer(url)
        if response.status_code == HTTPStatus.NOT_FOUND:
            return Outcome(Verdict.GONE, Cause.NOT_LIVE)
        if response.status_code not in outbound.REDIRECTS:
            if section and _lacks(url, unquote(section), response):
                return Outcome(Verdict.GONE, Cause.NOT_LIVE, response.status_code)
            return judge(response.status_code, moved_to)
        url = response["Location"]
        is_permanent = is_permanent and response.status_code in outbound.PERMANENT
        moved_to = url if is_permanent else moved_to
    return unknown(Cause.LOOP)


def _lacks(url: str, section: str, response: HttpResponse) -> bool:
    """Only a page has sections, and what answers in Markdown has a page."""
    is_page = response.get("Content-Type", "").startswith("text/markdown") and ".md" not in url
    if not is_page or _NO_SECTION.match(section):
        return False
    return section not in ids_in(_answer(url, "text/html").text)


def _answer(url: str, accept: str = "text/markdown") -> HttpResponse:
    """A page's Markdown is much less work than its HTML."""
    try:
        return _get(url, accept)
    except Http404:
        return HttpResponse(status=HTTPStatus.NOT_FOUND)
    except Exception:
        # A reader would get the error page, and the other links still want checking.
        logger.exception("The link %r could not be checked.", url)
        return HttpResponse(status=HTTPStatus.INTERNAL_SERVER_ERROR)


def _get(url: str, accept: str) -> HttpResponse:
    parts = urlsplit(settings.BASE_URL + url)
    path = unquote(parts.path)
    if "\0" in path or ".." in path.split("/"):
        raise Http404
    if path.startswith(settings.STATIC_URL):
        return _static_file(path.removeprefix(settings.STATIC_URL))
    if not is_valid_path(path) and is_valid_path(f"{path}/"):
        # As CommonMiddleware does.
        slashed = f"{parts.path}/?{parts.query}".removesuffix("?")
        return HttpResponse(status=HTTPStatus.MOVED_PERMANENTLY, headers={"Location": slashed})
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
