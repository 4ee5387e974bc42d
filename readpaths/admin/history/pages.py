"""What the history screens share."""

from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import ngettext

from articles.models import Publishable

WARNINGS_SHOWN = 10


def render(
    request: HttpRequest, name: str, model: type[Publishable], **context: Any
) -> HttpResponse:
    kind = model.kind()
    views = ("history", "revision", "restore", "discard", "preview", "bring_back")
    common = {"opts": model._meta, "views": {view: f"admin:{kind}_{view}" for view in views}}
    context = {**admin.site.each_context(request), **common, **context}
    return TemplateResponse(request, f"admin/history/{name}.html", context)


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def report(request: HttpRequest, success: str, warnings: list[str]) -> None:
    messages.success(request, success)
    for warning in warnings[:WARNINGS_SHOWN]:
        messages.warning(request, warning)
    if more := len(warnings[WARNINGS_SHOWN:]):
        text = ngettext("And %(count)s more warning.", "And %(count)s more warnings.", more)
        messages.warning(request, text % {"count": more})
