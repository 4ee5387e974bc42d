"""The screens of the articles app, with what only this one knows: paths and public pages."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from articles.actors import Actor
from articles.admin import content
from articles.models import Article, Author, Category, Tag
from readpaths.admin import ticked
from readpaths.admin.addresses import public_link
from readpaths.admin.comments import panel_context
from readpaths.admin.publish.confirm import unpublish_warning
from readpaths.admin.publish.lists import AskingAdmin
from readpaths.admin.publish.usage import paths_using
from readpaths.library.finding import IN_NO_PATH, matching
from readpaths.models import Path
from readpaths.upkeep import findings

admin.site.register(Author, content.AuthorAdmin)
admin.site.register(Category, content.CategoryAdmin)
admin.site.register(Tag, content.TagAdmin)


class _PathFilter(admin.SimpleListFilter):
    title = _("path")
    parameter_name = "in_path"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("no", _("In no path")), ("yes", _("In a path"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        conditions = {"no": IN_NO_PATH, "yes": ~IN_NO_PATH}
        return queryset.filter(conditions.get(self.value() or "", Q()))


@admin.register(Article)
class ArticleAdmin(AskingAdmin[Article], content.ArticleAdmin):
    form_template = "admin/article/form_with_paths.html"
    change_list_template = "admin/imports/article_list.html"
    list_display = [*content.ArticleAdmin.list_display, public_link]
    list_filter = [*content.ArticleAdmin.list_filter, _PathFilter]
    actions: Any = [
        ticked.add_to_path,
        ticked.start_path,
        ticked.file_under,
        "publish_selected",
        "unpublish_selected",
        ticked.delete_ticked,
    ]

    def has_arrange_permission(self, request: HttpRequest) -> bool:
        return Actor(request.user).may("change", Path)

    def has_start_path_permission(self, request: HttpRequest) -> bool:
        return self.has_arrange_permission(request) and Actor(request.user).may("add", Path)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Article], search_term: str
    ) -> tuple[QuerySet[Article], bool]:
        """By a part of a title, slug or link, or by words anywhere in the text."""
        by_name, _repeats = super().get_search_results(request, queryset, search_term)
        return by_name | queryset.filter(matching(search_term)) if search_term else by_name, False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        """Those who can only translate an article open it on its Translate tab."""
        actor = Actor(request.user)
        if actor.may("change", Article) or not actor.languages(Article):
            return list(self.list_display)
        return ["translate_link" if each == "link" else each for each in self.list_display]

    @admin.display(description=_("Name"), ordering="slug")
    def translate_link(self, item: Article) -> str:
        return self.link_to(reverse("admin:article_translate", args=[item.pk]), item)

    def form_context(self, request: HttpRequest, item: Article) -> dict[str, Any]:
        actor = Actor(request.user)
        return {
            "used_in": paths_using(item) if actor.may("view", Path) else None,
            "findings": findings.of(actor, item) if item.pk else [],
            "comments": panel_context(actor, item) if item.pk else None,
        }

    @admin.action(description=_("Unpublish"), permissions=["publish"])
    def unpublish_selected(
        self, request: HttpRequest, items: QuerySet[Article]
    ) -> HttpResponse | None:
        return unpublish_warning(request, items) or super().unpublish_selected(request, items)
