"""What the views that render whole screens have in common."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import ngettext

WARNINGS_SHOWN = 10


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def way_back(asked: str, default: str) -> str:
    """`asked` if it is an address on this site, or else that of the route named `default`."""
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours else reverse(default)


def report(request: HttpRequest, success: str, warnings: list[str]) -> None:
    messages.success(request, success)
    for warning in warnings[:WARNINGS_SHOWN]:
        messages.warning(request, warning)
    if more := len(warnings[WARNINGS_SHOWN:]):
        text = ngettext("And %(count)s more warning.", "And %(count)s more warnings.", more)
        messages.warning(request, text % {"count": more})
