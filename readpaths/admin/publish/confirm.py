"""The question that the list of articles asks before it unpublishes some that are in use."""

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.models import Article, Status
from readpaths.admin.publish.usage import may_view_paths, paths_using
from readpaths.admin.screens import admin_page
from readpaths.models import LiveStep, Step

ARTICLES_SHOWN = 50
SELECTION = ("action", "select_across", "_selected_action")


def unpublish_warning(request: HttpRequest, articles: QuerySet[Article]) -> TemplateResponse | None:
    """None if there is nothing to warn of, or the editor has already confirmed."""
    in_draft, in_live = (Exists(m.objects.filter(article=OuterRef("pk"))) for m in (Step, LiveStep))
    in_use = articles.exclude(status=Status.DRAFT).filter(in_draft | in_live)
    if "confirmed" in request.POST or not (count := in_use.count()):
        return None
    context = {
        "title": _("Unpublish"),
        "in_use": [(article, paths_using(article)) for article in in_use[:ARTICLES_SHOWN]],
        "more": max(0, count - ARTICLES_SHOWN),
        "may_view_paths": may_view_paths(Actor(request.user)),
        "selection": [(name, request.POST.getlist(name)) for name in SELECTION],
    }
    return admin_page(request, "admin/publish/confirm_unpublish.html", **context)
