"""What the dialog offers."""

import datetime
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.models import Article, Publishable, Schedule
from articles.publishing.schedules import edited_since, scheduled_among
from articles.publishing.shown import Shown
from readpaths.actions.documents.shared import listing
from readpaths.actions.publish import PendingArticle, live_article_ids, pending_articles
from readpaths.admin.addresses import public_url
from readpaths.admin.publish.concerns import listed_concerns
from readpaths.admin.publish.languages import language_choices
from readpaths.admin.publish.shown import meanwhile, seal, since_in
from readpaths.admin.publish.usage import may_view_paths, paths_using
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.history import Change, unpublished_changes
from readpaths.history.labels import all_unpublished_changes
from readpaths.models import Guide, Path


@require_safe
@ensure_csrf_cookie
@refusals_as_json
def show(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    # The screen behind the dialog shows the editor's own edits, but not their colleagues'.
    return JsonResponse({"html": form_html(actor, item, since_in(request.GET), but_by=actor)})


def form_html(
    actor: Actor, item: Publishable, since: datetime.datetime | None, but_by: Actor | None = None
) -> str:
    pending = pending_articles(item)
    on_offer = [item, *(each.article for each in pending)]
    shown, languages = seal(Shown.of(on_offer)), language_choices(item)
    context = {
        "item": item,
        "shown": shown,
        "meanwhile": meanwhile(actor, on_offer, since, but_by),
        "changes": all_unpublished_changes(item),
        "schedules": [(each, listing(edited_since(each))) for each in item.schedules],
        "languages": languages,
        "withdrawable": [each for each in languages if each["can_withdraw"]],
        "live_url": public_url(item) if item.is_live else None,
        "zone": timezone.get_current_timezone_name(),
        "will_be_live": Schedule.objects.of(item).waiting().exists(),
        **(_of_path(actor, item, pending) if isinstance(item, Path) else _of_article(actor, item)),
    }
    return render_to_string("admin/publish/form.html", context)


@require_POST
@refusals_as_json
def recheck(request: HttpRequest, item_id: int) -> HttpResponse:
    """The concerns for the articles now ticked, of which a URL could not hold enough."""
    _actor, path = publisher_and_item(request, Path, item_id)
    context = {"concerns": listed_concerns(path, ticked_articles(request.POST))}
    return JsonResponse({"html": render_to_string("admin/publish/concerns.html", context)})


def ticked_articles(posted: QueryDict) -> list[Article]:
    """They come as "1,2,3", because a long path has more than Django's limit of form fields."""
    ids = forms.RegexField(r"^[0-9]{1,18}(,[0-9]{1,18})*$", required=False, max_length=40_000)
    ticked = parse(posted, articles=ids)["articles"]
    return list(Article.objects.filter(pk__in=ticked.split(","))) if ticked else []


def publisher_and_item(
    request: HttpRequest, model: type[Publishable], item_id: int
) -> tuple[Actor, Publishable]:
    actor = Actor(request.user)
    actor.require("publish", model)
    return actor, find(model, item_id)


def _of_path(actor: Actor, path: Path, pending: list[PendingArticle]) -> dict[str, Any]:
    showing = live_article_ids(path)
    scheduled = set(scheduled_among(each.article for each in pending))
    allowed = actor.may("publish", Article)
    choices: list[dict[str, Any]] = [
        {
            "article": each.article,
            "enabled": allowed and each.can_go,
            "ticked": allowed and each.goes_by_default,
            "reason": _reason(each) if allowed else _("You may not publish articles."),
            "is_new": path.is_live and each.article.pk not in showing,
            "is_scheduled": each.article in scheduled,
            "changes": _rewrites(each),
        }
        for each in pending
    ]
    return {
        "path": path,
        "articles": choices,
        "concerns": listed_concerns(path, [each["article"] for each in choices if each["ticked"]]),
        "guides": Guide.objects.all(),
        "may_add_guide": actor.may("add", Guide),
    }


def _of_article(actor: Actor, article: Publishable) -> dict[str, Any]:
    return {
        "used_in": paths_using(article),
        "may_view_paths": may_view_paths(actor),
        "concerns": listed_concerns(article, ()),
    }


def _rewrites(pending: PendingArticle) -> list[Change]:
    """The edits of an article that is ticked from the start, beyond those counted as the path's."""
    is_unlisted = pending.goes_by_default and not pending.is_only_relabelled
    return unpublished_changes(pending.article) if is_unlisted else []


def _reason(pending: PendingArticle) -> str:
    if not pending.can_go:
        return _("It needs a body or a link first.")
    if pending.article.was_unpublished:
        return _("It was unpublished on purpose.")
    if pending.undoes_withdrawal:
        return _("One of its languages was withdrawn on purpose.")
    if not pending.goes_by_default:
        return _("It is live, and its changes may be unfinished.")
    return ""
