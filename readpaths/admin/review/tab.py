"""A path's Review tab: each reason in detail, and "Mark as reviewed"."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.models import Article
from readpaths.actions.publish import mark_reviewed
from readpaths.admin.replies import find
from readpaths.admin.review.dead import dropped_from
from readpaths.admin.review.wording import Standing
from readpaths.admin.screens import admin_page, report, showing_refusals
from readpaths.jobs import heartbeat
from readpaths.jobs.link_checks import is_checking
from readpaths.models import Path, Site
from readpaths.upkeep import findings, review_details
from readpaths.upkeep.review import review_of


@require_safe
def screen(request: HttpRequest, path_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require_view(Path)
    path = find(Path, path_id)
    context: dict[str, Any] = {
        "path": path,
        "may_open": actor.may_see(Article),
        "findings": findings.of(actor, path),
        "dead_articles": dropped_from(actor, path),
        "unchecked": findings.coverage(findings.mentions_in(actor, path)).unchecked,
        "is_checking": is_checking(path),
        "has_worker": heartbeat.has_worker(),
    }
    if review := review_of(path):
        context |= {
            "standing": Standing(review),
            "interval": Site.load().review_days,
            "withdrawn": review_details.withdrawn(review),
            "republished": review_details.republished(review),
            "outdated": review_details.outdated(actor, path),
        }
    return admin_page(request, "admin/review/tab.html", **context)


@require_POST
def mark(request: HttpRequest, path_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("publish", Path)
    path = find(Path, path_id)
    with showing_refusals(request):
        report(request, *marked(actor, path))
    return redirect("admin:path_review", path_id)


def marked(actor: Actor, path: Path) -> tuple[str, list[str]]:
    """Marks it as reviewed. Returns the confirmation, and what that has not settled."""
    review = review_of(mark_reviewed(actor, path))
    done = _("Marked as reviewed. Readers see today’s date; nothing else was published.")
    return done, Standing(review).caveats if review else []
