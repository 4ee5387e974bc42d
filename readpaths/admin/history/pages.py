"""What the history screens share."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from articles.models import Publishable
from readpaths.admin.screens import admin_page


def render(
    request: HttpRequest, name: str, model: type[Publishable], **context: Any
) -> HttpResponse:
    kind = model.kind()
    views = ("history", "revision", "restore", "discard", "preview", "bring_back")
    common = {"opts": model._meta, "views": {view: f"admin:{kind}_{view}" for view in views}}
    return admin_page(request, f"admin/history/{name}.html", **common | context)
