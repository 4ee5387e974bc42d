"""The admin site: its navigation, and the screens that belong to no single model."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from articles.actors import Actor
from articles.errors import Unavailable
from articles.languages import language_name, site_languages
from articles.models import Article, Author, Category, Image, Tag
from articles.own_apps import own_apps, own_labels, own_models
from readpaths.actions.mending import may_mend
from readpaths.admin import (
    clipboard,
    comments,
    emails,
    files,
    findings,
    glossary,
    handover,
    history,
    imports,
    ordering,
    outline,
    overview,
    password_reset,
    presence,
    preview,
    publish,
    readers,
    redirects,
    review,
    tokens,
    translate,
    translation_files,
    two_factor,
    webhooks,
    writing,
)
from readpaths.admin.dashboard import dashboard
from readpaths.admin.language import editor_languages
from readpaths.models import Guide, Path, Redirect, Site, Webhook

# Screens that are plain views. Each checks the permissions that it needs beyond being staff.
SCREENS: list[URLPattern] = [
    *translation_files.urlpatterns,
    *glossary.urlpatterns,
    *outline.urlpatterns,
    *publish.urlpatterns,
    *ordering.urlpatterns,
    *writing.urlpatterns,
    *clipboard.urlpatterns,
    *handover.urlpatterns,
    *presence.urlpatterns,
    *comments.urlpatterns,
    *tokens.urlpatterns,
    *emails.urlpatterns,
    *two_factor.urlpatterns,
    *webhooks.urlpatterns,
    *history.urlpatterns,
    *preview.urlpatterns,
    *review.urlpatterns,
    *readers.urlpatterns,
    *overview.urlpatterns,
    *translate.urlpatterns,
    *imports.urlpatterns,
    *files.urlpatterns,
    *findings.urlpatterns,
    *redirects.urlpatterns,
    path("language/", set_language, name="set_language"),
]

# A label, the name of a URL, and whether this editor may open it.
Section = tuple[Any, str, bool]


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


class EditorSite(admin.AdminSite):
    site_title = site_header = "Readpaths"
    index_title = _("Dashboard")

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        # It would delete rows behind the actions' back.
        self.disable_action("delete_selected")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        screens = [
            URLPattern(url.pattern, self.admin_view(url.callback), url.default_args, url.name)
            for url in SCREENS
        ]
        # The sidebar stands in for lists of tables, and `public_url` for the redirect to a page.
        unused = ("app_list",) if own_apps() else ("app_list", "view_on_site")
        stock = [url for url in super().get_urls() if getattr(url, "name", "") not in unused]
        return [*screens, *password_reset.urlpatterns, *stock]

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and not two_factor.owes_code(request)

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if two_factor.owes_code(request):
            return two_factor.ask_for_code(request)
        return super().login(request, extra_context)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Also says no inside the admin's frame, and not on the readers' error pages."""

        @wraps(view)
        def framed(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                return view(request, *args, **kwargs)
            except PermissionDenied:
                why = _("Your account may not do this. An administrator can give you access.")
                return self._refuse(request, 403, _("No permission"), why)
            except Http404:
                why = _("There is nothing at this address. It may have been deleted.")
                return self._refuse(request, 404, _("Not found"), why)
            except Unavailable as error:
                return self._refuse(request, 503, _("Not available"), error)

        return super().admin_view(framed, cacheable)

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        return super().index(request, dashboard(Actor(request.user)))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {
            **super().each_context(request),
            "sends_mail": bool(settings.EMAIL_HOST),
            "navigation": self.navigation(request),
            "own_labels": own_labels(),
            "editor_languages": {code: language_name(code) for code in editor_languages()},
            "site_languages": {code: language_name(code) for code in site_languages()},
            "is_multilingual": len(site_languages()) > 1,
        }

    def navigation(self, request: HttpRequest) -> list[list[Link]]:
        """In groups: the dashboard, the content, its upkeep, own apps, and running the site."""
        actor, home = Actor(request.user), reverse("admin:index")
        translates = len(site_languages()) > 1 and overview.may_open(actor)
        content = [self._section(request, m) for m in (Path, Article, Guide, Category, Tag, Author)]
        content.append((_("Files"), "files", actor.may("view", Image)))
        upkeep = [
            (_("Translations"), "translations", translates),
            (_("Review queue"), "review_queue", actor.may_see(Path)),
            (_("Links"), "links", may_mend(actor)),
            (_("Redirects"), "redirects", actor.may_see(Redirect)),
            (_("Import"), "import_start", imports.may_open(actor)),
        ]
        running = [
            self._section(request, User),
            (_("Webhooks"), "webhooks", actor.may("change", Webhook)),
            self._section(request, Site),
        ]
        own = [self._own_section(request, m) for m in own_models() if self.is_registered(m)]
        groups = (self._links(request, sections) for sections in (content, upkeep, own, running))
        return [[Link(str(self.index_title), home, request.path == home)], *filter(None, groups)]

    def _links(self, request: HttpRequest, sections: list[Section]) -> list[Link]:
        urls = [(label, reverse(f"admin:{name}")) for label, name, is_open in sections if is_open]
        return [Link(str(label), url, request.path.startswith(url)) for label, url in urls]

    def _section(self, request: HttpRequest, model: type[Model]) -> Section:
        opts, is_open = model._meta, self.get_model_admin(model).has_view_permission(request)
        name = f"{opts.app_label}_{opts.model_name}_changelist"
        return capfirst(opts.verbose_name_plural), name, is_open

    def _own_section(self, request: HttpRequest, model: type[Model]) -> Section:
        """Heeds both of Django's ways to keep a model out of the index."""
        (label, name, is_open), screen = self._section(request, model), self.get_model_admin(model)
        is_listed = screen.has_module_permission(request) and bool(screen.get_model_perms(request))
        return label, name, is_open and is_listed

    def _refuse(self, request: HttpRequest, status: int, title: Any, why: Any) -> TemplateResponse:
        context = {**self.each_context(request), "title": title, "explanation": why}
        return TemplateResponse(request, "admin/refused.html", context, status=status)
