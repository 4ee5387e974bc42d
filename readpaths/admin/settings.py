"""The site's own name and look. There is one row, so its list is its form."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.text import capfirst

from articles.actions.conflicts import Seen
from articles.actions.values import Values
from articles.actors import Actor
from articles.admin.base import ItemAdmin
from articles.admin.forms import ItemForm
from readpaths.actions.site import update_site
from readpaths.models import Site


@admin.register(Site)
class SettingsAdmin(ItemAdmin[Site]):
    form_template = "admin/settings.html"

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if url.name == "readpaths_site_changelist"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return self.changeform_view(request, "site")

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Site:
        return Site.load()

    def field_names(self, *, is_new: bool) -> Sequence[str]:
        return [name for name in super().field_names(is_new=is_new) if name != "logo"]

    def make_form(self, item: Site, names: Sequence[str], data: Any) -> ItemForm:
        form = super().make_form(item, names, data)
        form.fields["accent"].widget = forms.TextInput({"type": "color"})
        return form

    def form_context(self, request: HttpRequest, item: Site) -> dict[str, Any]:
        return {"title": capfirst(self.opts.verbose_name_plural), "may_delete": False}

    def update(self, actor: Actor, item: Site, values: Values, seen: Seen) -> Site:
        return update_site(actor, values, seen=seen)
