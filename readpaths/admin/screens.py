"""What the views that render whole screens have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import urls
from django.contrib import admin, messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import ngettext_lazy

from articles.admin.publishable import REFUSALS_SHOWN, tell_first
from articles.errors import Refused
from articles.models import Article
from readpaths.models import Path
from readpaths.view_types import View

WARNINGS_SHOWN = REFUSALS_SHOWN
_MORE = ngettext_lazy("And %(count)s more warning.", "And %(count)s more warnings.", "count")


def item_routes(*routes: tuple[str, View, str]) -> list[urls.URLPattern]:
    """Each route, view and name once for paths and once for articles. Views get the `model`."""
    return [
        urls.path(f"{app}/{kind}/{route}", view, {"model": model}, f"{kind}_{name}")
        for app, kind, model in (("readpaths", "path", Path), ("articles", "article", Article))
        for route, view, name in routes
    ]


def admin_page(request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | context)


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is left as a message for the next screen."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def way_back(asked: str, default: str) -> str:
    """`asked` if it is an address on this site, or else that of the route named `default`."""
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours else urls.reverse(default)


def report(request: HttpRequest, success: str, warnings: list[str]) -> None:
    """An empty `success` leaves no message."""
    messages.success(request, success)
    tell_first(request, messages.WARNING, warnings, _MORE)
