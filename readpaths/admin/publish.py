"""A path's Publish dialog."""

from typing import Any

from django import forms, urls
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from articles.actions.items import create, update
from articles.actors import Actor
from articles.errors import invalid
from articles.languages import language_name, site_languages
from articles.models import Article
from readpaths.actions.publish import PendingArticle, pending_articles, publish_path, unpublish_path
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.live.addresses import location
from readpaths.models import Guide, Path


@require_safe
@ensure_csrf_cookie
@refusals_as_json
def dialog(request: HttpRequest, path_id: int) -> HttpResponse:
    actor, path = _publisher_and_path(request, path_id)
    context = {
        "path": path,
        "languages": {code: language_name(code) for code in site_languages()},
        "articles": [_choice(actor, pending) for pending in pending_articles(path)],
        "guides": Guide.objects.all(),
        "may_add_guide": actor.may("add", Guide),
        "live_url": _live_url(path) if path.is_live else None,
    }
    return JsonResponse({"html": render_to_string("admin/publish/form.html", context)})


@require_POST
@refusals_as_json
def publish(request: HttpRequest, path_id: int) -> HttpResponse:
    actor, path = _publisher_and_path(request, path_id)
    articles = _ticked_articles(request.POST)
    # A refusal must not leave a new guide behind.
    with transaction.atomic():
        if path.guide_id is None:
            update(actor, path, {"guide": _chosen_guide(actor, path, request.POST)})
        publish_path(actor, path, request.POST.getlist("languages"), articles)
    link = _live_url(find(Path, path_id)), _("View the live page")
    messages.success(request, format_html('{} <a href="{}">{}</a>', _("Published."), *link))
    return JsonResponse({})


@require_POST
@refusals_as_json
def unpublish(request: HttpRequest, path_id: int) -> HttpResponse:
    unpublish_path(*_publisher_and_path(request, path_id))
    messages.success(request, _("Unpublished. Readers no longer see this path."))
    return JsonResponse({})


def _publisher_and_path(request: HttpRequest, path_id: int) -> tuple[Actor, Path]:
    actor = Actor(request.user)
    actor.require("publish", Path)
    return actor, find(Path, path_id)


def _choice(actor: Actor, pending: PendingArticle) -> dict[str, Any]:
    allowed = actor.may("publish", Article)
    return {
        "article": pending.article,
        "enabled": allowed and pending.can_go,
        "ticked": allowed and pending.goes_by_default,
        "reason": _reason(pending) if allowed else _("You may not publish articles."),
    }


def _reason(pending: PendingArticle) -> str:
    if not pending.can_go:
        return _("It needs a body or a link first.")
    if pending.article.was_unpublished:
        return _("It was unpublished on purpose.")
    if not pending.goes_by_default:
        return _("It is live, and its changes may be unfinished.")
    return ""


def _ticked_articles(posted: QueryDict) -> list[Article]:
    """They come as "1,2,3", because a long path has more than Django's limit of form fields."""
    ids = forms.RegexField(r"^[0-9]{1,18}(,[0-9]{1,18})*$", required=False, max_length=40_000)
    ticked = parse(posted, articles=ids)["articles"]
    return list(Article.objects.filter(pk__in=ticked.split(","))) if ticked else []


def _chosen_guide(actor: Actor, path: Path, posted: QueryDict) -> Guide:
    existing, title = forms.IntegerField(required=False), forms.CharField(required=False)
    data = parse(posted, guide=existing, new_guide=title)
    if data["guide"] is not None:
        return find(Guide, data["guide"])
    if not data["new_guide"]:
        raise invalid("/guide", _("A path needs a guide to be published."))
    return create(actor, Guide, {"title": {path.source_language: data["new_guide"]}})


def _live_url(path: Path) -> str:
    return location(path.live.source_language, path.live.guide.slug, path.live.slug)


_path = "readpaths/path/<int:path_id>/"

urlpatterns = [
    urls.path(f"{_path}publish/dialog/", dialog, name="path_publish_dialog"),
    urls.path(f"{_path}publish/", publish, name="path_publish"),
    urls.path(f"{_path}unpublish/", unpublish, name="path_unpublish"),
]
