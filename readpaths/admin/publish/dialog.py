"""What the dialog offers."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.models import Article, Publishable, Schedule
from readpaths.actions.publish import PendingArticle, live_article_ids, pending_articles
from readpaths.admin.links import public_url
from readpaths.admin.publish.languages import language_choices
from readpaths.admin.publish.usage import may_view_paths, paths_using
from readpaths.admin.replies import find, refusals_as_json
from readpaths.models import Guide, Path


@require_safe
@ensure_csrf_cookie
@refusals_as_json
def show(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    languages = language_choices(item)
    context = {
        "item": item,
        "languages": languages,
        "withdrawable": [each for each in languages if each["can_withdraw"]],
        "live_url": public_url(item) if item.is_live else None,
        "zone": timezone.get_current_timezone_name(),
        "will_be_live": Schedule.objects.of(item).waiting().exists(),
        **(_of_path(actor, item) if isinstance(item, Path) else _of_article(actor, item)),
    }
    return JsonResponse({"html": render_to_string("admin/publish/form.html", context)})


def publisher_and_item(
    request: HttpRequest, model: type[Publishable], item_id: int
) -> tuple[Actor, Publishable]:
    actor = Actor(request.user)
    actor.require("publish", model)
    return actor, find(model, item_id)


def _of_path(actor: Actor, path: Path) -> dict[str, Any]:
    showing = live_article_ids(path)
    return {
        "path": path,
        "articles": [
            _choice(actor, each) | {"is_new": path.is_live and each.article.pk not in showing}
            for each in pending_articles(path)
        ],
        "guides": Guide.objects.all(),
        "may_add_guide": actor.may("add", Guide),
    }


def _of_article(actor: Actor, article: Publishable) -> dict[str, Any]:
    return {"used_in": paths_using(article), "may_view_paths": may_view_paths(actor)}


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
    if pending.undoes_withdrawal:
        return _("One of its languages was withdrawn on purpose.")
    if not pending.goes_by_default:
        return _("It is live, and its changes may be unfinished.")
    return ""
