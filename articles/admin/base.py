"""A ModelAdmin that keeps Django's lists, and whose add, change and delete only call actions."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.templatetags.admin_urls import admin_urlname
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from articles.actions import items
from articles.actions.conflicts import Seen
from articles.actions.items import ItemT
from articles.actions.values import Values
from articles.actors import Actor
from articles.admin import autosave
from articles.admin.forms import ItemForm
from articles.admin.source_language import SourceCheckedForm
from articles.errors import Refused

ModelT = TypeVar("ModelT", bound=Model)


class PlainAdmin(admin.ModelAdmin[ModelT]):
    """What all lists share, those of users and groups included."""

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_urls(self) -> list[URLPattern]:
        # Items have revisions; Django's own log would know only a part of their history.
        urls = super().get_urls()
        return [url for url in urls if url.name and not url.name.endswith("_history")]

    def response_action(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> Any:
        selection = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(re.fullmatch(r"[0-9]{1,18}", pk) for pk in selection):
            raise BadRequest("The selection holds something that is not an id.")
        return super().response_action(request, queryset)

    def url(self, view: str, *args: object) -> str:
        return reverse(admin_urlname(self.opts, view), args=args)  # type: ignore[arg-type]


class ItemAdmin(PlainAdmin[ItemT]):
    form_template = "admin/item/form.html"
    frame_template = "admin/item/base.html"
    delete_template = "admin/item/delete.html"
    list_display_links = None

    # Lists

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        """`search_fields` may name translated fields, which are searched in every language."""
        return self.model.columns_of(self.model.name_field, "slug", *self.search_fields)

    @admin.display(description=gettext_lazy("Name"), ordering="slug")
    def link(self, item: ItemT) -> str:
        return self.link_to(self.home(item), item)

    def link_to(self, url: str, item: ItemT) -> str:
        return format_html('<a class="item" dir="auto" href="{}">{}</a>', url, item)

    def home(self, item: ItemT) -> str:
        """The screen that the item opens on."""
        return self.url("change", item.pk)

    # Adding and changing

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        self._require_form_access(request, is_new=object_id is None)
        if "logged_in" in request.GET:
            # A form asks before it submits, for the login page would swallow what was typed.
            return JsonResponse({})
        data = request.POST if request.method == "POST" else None
        item = self.get_object(request, object_id) if object_id else self.model()
        if item is None:
            return self._answer_for_deleted(request)
        form = self.make_form(item, self.field_names(is_new=item.pk is None), data)
        if "autosave" in request.POST:
            return self._autosave(request, form)
        if form.is_valid():
            try:
                return self.after_save(
                    request, self._save(request, form, form.edits()), form.is_new
                )
            except Refused as refusal:
                form.add_refusal(refusal)
        return self._render_form(request, item, form)

    def make_form(self, item: ItemT, names: Sequence[str], data: Any) -> ItemForm:
        return SourceCheckedForm(item, names, data)

    def field_names(self, *, is_new: bool) -> Sequence[str]:
        """As they are declared, but for what takes much room or is seldom changed."""
        last = [*self.model.fields_that_are("long"), "slug", "source_language"]
        return sorted(self.model.content_fields, key=lambda name: name in last)

    def form_context(self, request: HttpRequest, item: ItemT) -> dict[str, Any]:
        """What the form's template shows beside the inputs, for an item that is stored."""
        return {}

    def update(self, actor: Actor, item: ItemT, values: Values, seen: Seen) -> ItemT:
        return items.update(actor, item, values, seen=seen)

    def autosaves(self, item: ItemT) -> bool:
        """Only drafts do: without one, readers would see every half-written sentence."""
        return False

    def after_save(self, request: HttpRequest, item: ItemT, is_new: bool) -> HttpResponse:
        messages.success(request, _("Saved “%(title)s”.") % {"title": item})
        return redirect(self.home(item) if is_new else request.path)

    def _require_form_access(self, request: HttpRequest, *, is_new: bool) -> None:
        if is_new:
            allowed = self.has_add_permission(request)
        else:
            may_view = self.has_view_permission(request)
            allowed = may_view and (request.method != "POST" or self.has_change_permission(request))
        if not allowed:
            raise PermissionDenied

    def _save(self, request: HttpRequest, form: ItemForm, edits: Values) -> ItemT:
        actor, item = Actor(request.user), cast("ItemT", form.item)
        if form.is_new:
            return items.create(actor, self.model, edits)
        return self.update(actor, item, edits, form.seen_by_pointer()) if edits else item

    def _autosave(self, request: HttpRequest, form: ItemForm) -> HttpResponse:
        item, saved = autosave.save_valid(form, lambda edits: self._save(request, form, edits))
        stored = self.make_form(cast("ItemT", item), self.field_names(is_new=False), None)
        url = self.url("change", item.pk) if item.pk and form.is_new else None
        return JsonResponse({**autosave.report(form, stored, saved), "created": url})

    def _answer_for_deleted(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            raise Http404
        message = _("Someone has deleted this. Copy any text that you want to keep.")
        if "autosave" in request.POST:
            return JsonResponse({"error": message}, status=404)
        form = self.make_form(self.model(), self.field_names(is_new=False), request.POST)
        form.add_error(None, message)
        return self._render_form(request, self.model(), form)

    def _render_form(self, request: HttpRequest, item: ItemT, form: ItemForm) -> HttpResponse:
        may_save = form.is_new or self.has_change_permission(request)
        if not may_save:
            form.make_read_only()
        context = {"form": form, "may_save": may_save, "frame": self.frame_template}
        context["autosaves"] = (
            self.autosaves(item)
            and self.has_change_permission(request)
            and not form.non_field_errors()
        )
        if not form.is_new:
            context |= {"may_delete": self.has_delete_permission(request)}
            context |= self.form_context(request, item)
        return self._render(request, self.form_template, item, context)

    # Deleting

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if (item := self.get_object(request, object_id)) is None:
            raise Http404
        try:
            if request.method == "POST":
                self.delete(request, item)
                messages.success(request, _("Deleted “%(title)s”.") % {"title": item})
                return redirect(self.url("changelist"))
            items.require_unused(item)
            context = self.delete_context(request, item)
        except Refused as refusal:
            context = {"refusal": refusal}
        return self._render(request, self.delete_template, item, context)

    def delete_context(self, request: HttpRequest, item: ItemT) -> dict[str, Any]:
        return {}

    def delete(self, request: HttpRequest, item: ItemT) -> None:
        items.delete(Actor(request.user), item)

    def _render(
        self, request: HttpRequest, template: str, item: ItemT, context: dict[str, Any]
    ) -> HttpResponse:
        adding = _("Add %(thing)s") % {"thing": self.opts.verbose_name}
        common = {
            "opts": self.opts,
            "item": item,
            "title": str(item) if item.pk else capfirst(adding),
        }
        context = {**self.admin_site.each_context(request), **common, **context}
        return TemplateResponse(request, template, context)
