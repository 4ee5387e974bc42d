"""An item's revisions, and the ways back to one of them."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from articles.actors import Actor
from articles.errors import Refused
from articles.languages import language_name, on_site
from articles.models import Publishable
from articles.publishing.revisions import find_revision, live_content, revisions_of
from articles.publishing.schedules import publishes_of
from articles.publishing.shown import Shown, Unseen
from articles.publishing.snapshots import languages_of
from readpaths.actions import restore as actions
from readpaths.admin.addresses import editing_url
from readpaths.admin.history.pages import render
from readpaths.admin.publish.shown import ask_again, meanwhile, seal, since_in, unseal
from readpaths.admin.replies import find
from readpaths.admin.screens import page_of, report
from readpaths.history import unpublished_changes
from readpaths.history.labels import label_changes
from readpaths.history.timeline import entries

REVISIONS_PER_PAGE = 20
CHANGES_PER_PAGE = 100


@require_safe
def history(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    item = _viewed(request, model, item_id)
    shown = Shown.of([item])
    page = page_of(request, revisions_of(item), REVISIONS_PER_PAGE)
    return _tab(request, "revisions", item, shown, page=page, entries=entries(item, page))


@require_safe
def revision(
    request: HttpRequest, model: type[Publishable], item_id: int, number: int
) -> HttpResponse:
    item = _viewed(request, model, item_id)
    shown = Shown.of([item])
    [entry] = entries(item, [find_revision(item, number)])
    page = page_of(request, entry.changes, CHANGES_PER_PAGE)
    return _tab(request, "revision", item, shown, page=page, entry=entry)


@require_POST
def restore(
    request: HttpRequest, model: type[Publishable], item_id: int, number: int
) -> HttpResponse:
    item, actor = _viewed(request, model, item_id), Actor(request.user)
    try:
        restored = actions.restore(actor, item, number, unseal(request.POST))
    except Unseen as refusal:
        return _back_to(request, refusal, f"admin:{model.kind()}_revision", item_id, number)
    message = _("Revision %(number)s is now the draft. The earlier draft stays in the history.")
    report(request, message % {"number": number}, restored.warnings)
    return redirect(f"admin:{model.kind()}_history", item_id)


@require_http_methods(["GET", "HEAD", "POST"])
def discard(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    item, actor = _viewed(request, model, item_id), Actor(request.user)
    if request.method != "POST":
        shown = Shown.of([item])
        page = page_of(request, unpublished_changes(item), CHANGES_PER_PAGE)
        left_out = {"not_live": _not_live(item), "relabelled": label_changes(item)}
        return _tab(request, "discard", item, shown, page=page, **left_out)
    actor.require("change", model)
    try:
        warnings = actions.discard_changes(actor, item, unseal(request.POST)).warnings
        report(request, _("Discarded the changes. They stay in the history."), warnings)
    except Unseen as refusal:
        return _back_to(request, refusal, f"admin:{model.kind()}_discard", item_id)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(editing_url(item))


def _back_to(request: HttpRequest, refusal: Unseen, view: str, *args: int) -> HttpResponse:
    """The screen that asks again, with what has happened since the editor's was drawn."""
    messages.error(request, ask_again(refusal))
    return redirect(reverse(view, args=args, query={"since": unseal(request.POST).at}))


def _not_live(item: Publishable) -> list[str]:
    """Languages, withdrawn or never published, of which discarding leaves nothing in the draft."""
    live = live_content(item)
    codes = languages_of(item.snapshot()) - languages_of(live) if live else set()
    return [language_name(code) for code in on_site(codes)]


def _viewed(request: HttpRequest, model: type[Publishable], item_id: int) -> Publishable:
    Actor(request.user).require_view(model)
    return find(model, item_id)


def _tab(
    request: HttpRequest, name: str, item: Publishable, shown: Shown, **context: Any
) -> HttpResponse:
    actor = Actor(request.user)
    context |= {"shown": seal(shown), "meanwhile": meanwhile(actor, [item], since_in(request.GET))}
    context |= {"is_scheduled": publishes_of(type(item), item.pk).exists()}
    context |= {"item": item, item.kind(): item, "frame": f"admin/{item.kind()}/base.html"}
    may_change = actor.may("change", type(item))
    return render(request, name, type(item), may_change=may_change, in_history=True, **context)
