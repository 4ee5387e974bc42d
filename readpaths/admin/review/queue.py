"""The paths that are due for a review: the first few on the dashboard, and all on a screen."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from articles.actors import Actor
from readpaths.admin.review.dead import dead_articles_for
from readpaths.admin.review.wording import Standing
from readpaths.admin.screens import admin_page, page_of
from readpaths.models import LivePath, Path, Site
from readpaths.upkeep.review import Review, queue

ON_THE_DASHBOARD = 5
PER_PAGE = 50


@require_safe
def screen(request: HttpRequest) -> HttpResponse:
    actor = Actor(request.user)
    actor.require_view(Path)
    page = page_of(request, queue(), PER_PAGE)
    context = {
        "title": _("Review queue"),
        "page": page,
        "rows": _rows(list(page)),
        "dead_articles": dead_articles_for(actor, PER_PAGE),
        "interval": Site.load().review_days,
    }
    return admin_page(request, "admin/review/queue.html", **context)


def most_urgent() -> dict[str, Any] | None:
    """None while no path is live, as there is nothing to keep true yet."""
    if not LivePath.objects.exists():
        return None
    due = queue()
    return {"rows": _rows(due[:ON_THE_DASHBOARD]), "count": len(due)}


def _rows(reviews: Sequence[Review]) -> list[tuple[Path, Standing]]:
    paths = Path.for_lists().in_bulk([review.path_id for review in reviews])
    return [(paths[review.path_id], Standing(review)) for review in reviews]
