from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from articles.actors import Actor
from articles.admin.base import ItemAdmin
from articles.admin.filters import filtered_link
from readpaths.models import Guide, Path


@admin.register(Guide)
class GuideAdmin(ItemAdmin[Guide]):
    change_list_template = "admin/guide/list.html"
    form_template = "admin/guide/form.html"
    list_display = ["link", "slug", "path_count"]
    ordering = ["order"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guide]:
        return super().get_queryset(request).annotate(path_count=Count("paths"))

    @admin.display(description=_("Paths"), ordering="path_count")
    def path_count(self, guide: Any) -> str:
        count = guide.path_count
        text = ngettext("%(count)s path", "%(count)s paths", count) % {"count": count}
        return filtered_link("admin:readpaths_path_changelist", guide, text)

    def form_context(self, request: HttpRequest, item: Guide) -> dict[str, Any]:
        return {"paths": item.paths.all()} if Actor(request.user).may("view", Path) else {}
