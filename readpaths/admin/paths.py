"""The list of paths, and a path's Details tab. Its structure is edited on the outline."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models.expressions import Combinable
from django.http import HttpRequest
from django.urls import reverse

from articles.actors import Actor
from articles.admin.filters import ShortRelatedFilter, StatusFilter, UntranslatedFilter
from articles.models import Article
from articles.models.content import without_bodies
from readpaths.actions.paths import articles_only_in, delete_path
from readpaths.admin.addresses import public_link
from readpaths.admin.publish.lists import AskingAdmin
from readpaths.history.labels import path_standing
from readpaths.models import Path


@admin.register(Path)
class PathAdmin(AskingAdmin[Path]):
    delete_template = "admin/path/delete.html"
    list_display = ["link", "badge", "guide", "languages", "edited", public_link]
    list_filter = [
        StatusFilter,
        ("guide", ShortRelatedFilter),
        ("author", ShortRelatedFilter),
        UntranslatedFilter,
    ]
    list_select_related = ["guide", "live__guide"]
    search_fields = ["short_title", "topic"]

    def standing(self) -> Combinable:
        return path_standing()

    def home(self, item: Path) -> str:
        return reverse("admin:path_outline", args=[item.pk])

    def field_names(self, *, is_new: bool) -> Sequence[str]:
        if is_new:
            return ["title", "guide"]
        for_cards = ("short_title", "teaser")
        return sorted(super().field_names(is_new=False), key=lambda name: name in for_cards)

    def form_context(self, request: HttpRequest, item: Path) -> dict[str, Any]:
        return {"frame": "admin/path/base.html", "path": item}

    def delete_context(self, request: HttpRequest, item: Path) -> dict[str, Any]:
        if not Actor(request.user).may("delete", Article):
            return {}
        return {"own_articles": without_bodies(articles_only_in(item)).order_by("slug")}

    def delete(self, request: HttpRequest, item: Path) -> None:
        delete_path(Actor(request.user), item, with_articles="with_articles" in request.POST)
