"""The offer to unpublish a dead article that no live path uses any more."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actors import Actor
from articles.admin.publishable import reporting_cancellations
from articles.models import Article, Reason
from articles.publishing.revisions import revisions_of
from articles.publishing.snapshots import nodes
from readpaths.actions.mending import unpublish_dead_article
from readpaths.admin.replies import find
from readpaths.admin.screens import showing_refusals, way_back
from readpaths.models import Path
from readpaths.models.links import dead_articles


def dead_articles_for(actor: Actor, limit: int) -> list[Article]:
    return list(dead_articles()[:limit]) if actor.may("change", Article) else []


def dropped_from(actor: Actor, path: Path) -> list[Article]:
    """The dead articles that the latest publish took out of `path`."""
    if not (actor.may("publish", Article) and dead_articles().exists()):
        return []
    before = revisions_of(path).filter(reason=Reason.PUBLISHED).order_by("-number")[1:2]
    ids = {node.get("article") for revision in before for node in nodes(revision.content)}
    return [article for article in dead_articles() if article.pk in ids]


def offer_to_unpublish(request: HttpRequest, path: Path) -> None:
    """Leaves the offer among the messages that follow a publish of `path`."""
    for article in dropped_from(Actor(request.user), path):
        context = {"path": path, "article": article}
        messages.warning(request, render_to_string("admin/review/dead_offer.html", context))


@require_POST
def unpublish(request: HttpRequest, article_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("publish", Article)
    article = find(Article, article_id)
    with showing_refusals(request), reporting_cancellations(request):
        unpublish_dead_article(actor, article)
        messages.success(request, _("Unpublished “%(title)s”.") % {"title": article})
    return redirect(way_back(request.POST.get("next", ""), "admin:index"))
