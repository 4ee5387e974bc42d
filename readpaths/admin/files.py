"""The Files screen: every upload, what uses it, and deleting one that nothing does."""

from itertools import groupby
from typing import Any

from django import forms, urls
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from articles.actions.images import delete_image
from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.images.uses import Version, revisions_with, uses_of
from articles.models import Article, Image, Item
from readpaths.admin.replies import parse
from readpaths.admin.screens import admin_page, page_of, showing_refusals
from readpaths.history.names import Ref, names_of
from readpaths.models import Path

_PER_PAGE = 25


@require_safe
def screen(request: HttpRequest) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("view", Image)
    words = UNSTORABLE.sub("", request.GET.get("q", "")).strip()[:200]
    page = page_of(request, Image.search(words), _PER_PAGE)
    rows = [_row(actor, image, uses) for image, uses in uses_of(list(page)).items()]
    context = {"title": _("Files"), "words": words, "page": page, "rows": rows}
    return admin_page(request, "admin/files/list.html", **context)


@require_safe
def detail(request: HttpRequest, file_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("view", Image)
    image = get_object_or_404(Image, pk=file_id)
    context = _row(actor, image, uses_of([image])[image])
    if not context["is_used"]:
        context |= {"losers": _losers(actor, image), "revisions": revisions_with(image).count()}
    return admin_page(request, "admin/files/detail.html", title=image.name, **context)


@require_POST
def delete(request: HttpRequest, file_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("delete", Image)
    image = get_object_or_404(Image, pk=file_id)
    with showing_refusals(request):
        shown = parse(request.POST, revisions=forms.IntegerField(required=False))["revisions"]
        delete_image(actor, image, shown)
        messages.success(request, _("“%(title)s” was deleted.") % {"title": image})
        return redirect("admin:files")
    return redirect("admin:file", file_id)


def _row(actor: Actor, image: Image, uses: dict[Item, list[Version]]) -> dict[str, Any]:
    seen = [(item, versions) for item, versions in uses.items() if actor.may_see(type(item))]
    return {"image": image, "uses": seen, "unseen": len(uses) - len(seen), "is_used": bool(uses)}


def _losers(actor: Actor, image: Image) -> list[dict[str, Any]]:
    """Each path or article that has it in old revisions, with their numbers."""
    models = {model.kind(): model for model in (Path, Article)}
    rows = revisions_with(image, actor).values_list("kind", "item_id", "number")
    numbers = {
        Ref(models[kind], pk): [row[2] for row in group]
        for (kind, pk), group in groupby(rows, lambda row: row[:2])
    }
    return [
        {"name": name, "numbers": numbers[ref], "history": _history_url(ref)}
        for ref, name in names_of(numbers).items()
    ]


def _history_url(ref: Ref) -> str:
    """Empty for an item that has been deleted."""
    exists = ref.model._default_manager.filter(pk=ref.pk).exists()
    return urls.reverse(f"admin:{ref.model.kind()}_history", args=[ref.pk]) if exists else ""


urlpatterns = [
    urls.path("files/", screen, name="files"),
    urls.path("files/<int:file_id>/", detail, name="file"),
    urls.path("files/<int:file_id>/delete/", delete, name="file_delete"),
]
