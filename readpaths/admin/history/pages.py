"""What the history screens share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from articles.models import Publishable


def render(
    request: HttpRequest, name: str, model: type[Publishable], **context: Any
) -> HttpResponse:
    kind = model.kind()
    views = ("history", "revision", "restore", "discard", "preview", "bring_back")
    common = {"opts": model._meta, "views": {view: f"admin:{kind}_{view}" for view in views}}
    context = {**admin.site.each_context(request), **common, **context}
    return TemplateResponse(request, f"admin/history/{name}.html", context)
