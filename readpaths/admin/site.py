"""The admin site: its navigation, and the screens that belong to no single model."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, reverse
from django.utils.translation import gettext_lazy as _

from readpaths.admin.paths import PathAdmin
from readpaths.models import Path

# What editors work on, in the sidebar's order.
SECTIONS: list[tuple[Any, Any, Any]] = [(_("Paths"), Path, PathAdmin)]

# Screens that are plain views. Each checks the permissions that it needs beyond being staff.
SCREENS: list[URLPattern] = []


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


class EditorSite(admin.AdminSite):
    site_title = site_header = "Readpaths"
    index_title = _("Dashboard")

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        for _label, model, model_admin in SECTIONS:
            self.register(model, model_admin)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        screens = [
            URLPattern(url.pattern, self.admin_view(url.callback), url.default_args, url.name)
            for url in SCREENS
        ]
        return [*screens, *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "navigation": self.navigation(request)}

    def navigation(self, request: HttpRequest) -> list[Link]:
        home = reverse("admin:index")
        links = [Link(str(self.index_title), home, request.path == home)]
        for label, model, _model_admin in SECTIONS:
            if self.get_model_admin(model).has_view_permission(request):
                url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
                links.append(Link(label, url, request.path.startswith(url)))
        return links
