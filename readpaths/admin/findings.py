"""The Links screen: what the checks found, and the buttons that deal with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms, urls
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.errors import Invalid
from readpaths.actions import mending
from readpaths.admin.replies import find, parse
from readpaths.admin.screens import admin_page, page_of, report, showing_refusals, way_back
from readpaths.jobs import heartbeat
from readpaths.jobs.link_checks import check_soon, is_checking
from readpaths.models import Path, Site
from readpaths.upkeep import findings
from readpaths.upkeep.findings import Group
from readpaths.view_types import View

PER_PAGE = 50


@require_safe
def screen(request: HttpRequest) -> TemplateResponse:
    actor = Actor(request.user)
    mending.require_may_mend(actor)
    path = _chosen_path(actor, request.GET)
    mentions = findings.mentions_in(actor, path)
    counts = {group: findings.links_of(mentions, group).count() for group in Group}
    group = _open_group(request.GET.get("status", ""), counts)
    page = page_of(request, findings.links_of(mentions, group), PER_PAGE)
    context = {
        "title": _("Links"),
        "chosen_path": path,
        "counts": counts.items(),
        "group": group,
        "is_all_well": not any(counts[each] for each in Group if each != Group.DISMISSED),
        "page": page,
        "findings": findings.with_places(list(page), mentions),
        **findings.coverage(mentions)._asdict(),
        "is_checking": is_checking(path),
        "has_worker": heartbeat.has_worker(),
        "checks_weekly": Site.load().checks_links,
    }
    return admin_page(request, "admin/links/screen.html", **context)


def _open_group(asked: str, counts: dict[Group, int]) -> Group:
    if asked in Group.values:
        return Group(asked)
    return next((each for each in Group if counts[each] and each != Group.DISMISSED), Group.GONE)


def _chosen_path(actor: Actor, data: QueryDict) -> Path | None:
    if not data.get("path"):
        return None
    actor.require_view(Path)
    try:
        return find(Path, parse(data, path=forms.IntegerField())["path"])
    except Invalid as error:
        raise Http404 from error


def button(act: Callable[..., None]) -> View:
    """A view that acts, and goes back to the screen that the button was on."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        actor = Actor(request.user)
        mending.require_may_mend(actor)
        with showing_refusals(request):
            act(request, actor, **kwargs)
        return redirect(way_back(request.POST.get("next", ""), "admin:links"))

    return view


@button
def check(request: HttpRequest, actor: Actor) -> None:
    check_soon(actor, _chosen_path(actor, request.POST))


@button
def adopt(request: HttpRequest, actor: Actor, key: str) -> None:
    adoption = mending.adopt(actor, key, request.POST.get("moved_to", ""))
    count = len(adoption.changed)
    done = ngettext(
        "The new address is in %(count)s draft. Readers get it when that is published.",
        "The new address is in %(count)s drafts. Readers get it when those are published.",
        count,
    )
    report(request, done % {"count": count} if count else "", adoption.warnings)


@button
def dismiss(request: HttpRequest, actor: Actor, key: str) -> None:
    mending.dismiss(actor, key, request.POST.get("status"))
    messages.success(request, _("Dismissed until its status changes. Undo that under Links."))


@button
def undismiss(request: HttpRequest, actor: Actor, key: str) -> None:
    mending.undismiss(actor, key)
    messages.success(request, _("The link is no longer dismissed."))


urlpatterns = [
    urls.path("links/", screen, name="links"),
    urls.path("links/check/", check, name="links_check"),
    urls.path("links/<slug:key>/adopt/", adopt, name="links_adopt"),
    urls.path("links/<slug:key>/dismiss/", dismiss, name="links_dismiss"),
    urls.path("links/<slug:key>/undismiss/", undismiss, name="links_undismiss"),
]
