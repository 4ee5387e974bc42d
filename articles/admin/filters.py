from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from articles.admin.fields import LONGEST_MENU
from articles.languages import language_name, site_languages
from articles.models import Item, Status, Tag, Tagging, Todo


def filtered_link(list_name: str, item: Item, text: str) -> str:
    """A link to the rows of a list that belong to `item`."""
    url = f"{reverse(list_name)}?{item.kind()}__id__exact={item.pk}"
    return format_html('<a href="{}">{}</a>', url, text)


class StatusFilter(admin.SimpleListFilter):
    """By the badges that the rows show."""

    title = _("status")
    parameter_name = "status__exact"
    WAITING = (Status.DRAFT, Status.CHANGED)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            *Status.choices,
            ("scheduled", _("Scheduled")),
            ("waiting", _("With something to publish")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "waiting":
            return queryset.filter(standing__in=self.WAITING)
        if self.value() == "scheduled":
            return queryset.filter(publishes_at__isnull=False)
        return queryset.filter(standing=self.value()) if self.value() in Status else queryset


class UntranslatedFilter(admin.SimpleListFilter):
    title = _("to translate into")
    parameter_name = "missing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        codes = site_languages()
        return [(code, language_name(code)) for code in codes] if len(codes) > 1 else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        code = self.value()
        if code and code in site_languages():
            todos = Todo.objects.filter(kind=queryset.model.kind(), language=code)
            return queryset.filter(Exists(todos.filter(item_id=OuterRef("pk"))))
        return queryset


class TagFilter(admin.SimpleListFilter):
    """With too many to list, it offers the most used, and the one that a link has chosen."""

    title = _("tag")
    parameter_name = "tag__id__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        chosen = self.value() or ""
        uses = Tagging.objects.values("tag").annotate(count=Count("pk")).order_by("-count", "tag")
        ids = [row["tag"] for row in uses[:LONGEST_MENU]]
        tags = Tag.objects.filter(pk__in=[*ids, chosen] if chosen.isdecimal() else ids)
        return sorted(((str(tag.pk), str(tag)) for tag in tags), key=lambda tag: tag[1].casefold())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (chosen := self.value()):
            return queryset
        return queryset.filter(taggings__tag=chosen) if chosen.isdecimal() else queryset.none()


class ShortRelatedFilter(admin.RelatedFieldListFilter):
    """With too many choices to list, it shows only the one that a link has chosen."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        rows = field.related_model._default_manager.all()
        if rows.count() > LONGEST_MENU:
            chosen = request.GET.get(self.lookup_kwarg, "")
            rows = rows.filter(pk=chosen) if chosen.isdecimal() else rows.none()
        return [(row.pk, str(row)) for row in rows]

    def has_output(self) -> bool:
        # Django ignores the parameters of a filter that it does not show.
        return bool(self.lookup_choices or self.used_parameters)
