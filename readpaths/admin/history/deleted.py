"""The paths or articles that can still be brought back."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.models import Publishable, Revision
from articles.publishing.revisions import KEPT, deletions, recent_deletions
from readpaths.actions import deleted as actions
from readpaths.admin.addresses import editing_url
from readpaths.admin.history.pages import render
from readpaths.admin.screens import page_of, report, showing_refusals
from readpaths.history.names import name_in

PER_PAGE = 25


@require_safe
def recently_deleted(request: HttpRequest, model: type[Publishable]) -> HttpResponse:
    actions.require_may_bring_back(Actor(request.user), model)
    page = page_of(request, recent_deletions(model), PER_PAGE)
    rows = [_row(model, deletion) for deletion in page]
    return render(request, "deleted", model, title=_("Recently deleted"), page=page, rows=rows)


@require_POST
def bring_back(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actions.require_may_bring_back(actor, model)
    with showing_refusals(request):
        item, warnings = actions.bring_back(actor, model, item_id)
        report(request, _("“%(title)s” is back, as a draft.") % {"title": item}, warnings)
        return redirect(editing_url(item))
    return redirect(f"admin:{model.kind()}_deleted")


def _row(model: type[Publishable], deletion: Revision) -> dict[str, Any]:
    return {
        "deletion": deletion,
        "title": name_in(model, deletion.content),
        "until": deletion.updated_at + KEPT,
        "companions": deletions().filter(along_with=deletion).count(),
    }
