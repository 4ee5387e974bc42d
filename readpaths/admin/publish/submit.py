"""What the dialog's buttons do. The page then reloads, and shows the messages left here."""

import datetime

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actions.items import create, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import cancel_schedule, schedule_publish, schedule_unpublish
from articles.actions.withdraw import withdraw_language
from articles.actors import Actor
from articles.admin.publishable import reporting_cancellations
from articles.errors import invalid
from articles.languages import language_name
from articles.models import Article, Publishable, Schedule
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.actions.schedule import schedule_path
from readpaths.admin.addresses import public_url
from readpaths.admin.publish.dialog import publisher_and_item, ticked_articles
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.admin.time_zone import moment, zone_named
from readpaths.models import Guide, Path


@require_POST
@refusals_as_json
def publish(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    at = _chosen_time(request.POST)
    # A refusal must not leave a new guide behind.
    with reporting_cancellations(request), transaction.atomic():
        if isinstance(item, Path) and item.guide_id is None:
            update(actor, item, {"guide": _chosen_guide(actor, item, request.POST)})
        if at:
            messages.success(request, _scheduled(_publish_later(actor, item, at, request.POST)))
        else:
            _publish_now(actor, item, request.POST)
            messages.success(request, _published(find(model, item_id)))
    return JsonResponse({})


@require_POST
@refusals_as_json
def unpublish(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    with reporting_cancellations(request):
        if at := _chosen_time(request.POST):
            messages.success(request, _scheduled(schedule_unpublish(actor, item, at)))
        elif isinstance(item, Path):
            unpublish_path(actor, item)
            messages.success(request, _("Unpublished. Readers no longer see this path."))
        elif isinstance(item, Article):
            unpublish_article(actor, item)
            messages.success(request, _("Unpublished “%(title)s”.") % {"title": item})
    return JsonResponse({})


@require_POST
@refusals_as_json
def withdraw(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    code = parse(request.POST, language=forms.CharField())["language"]
    with reporting_cancellations(request):
        withdraw_language(actor, item, code)
    message = _("Withdrew %(language)s. Its text stays in the draft.")
    messages.success(request, message % {"language": language_name(code)})
    return JsonResponse({})


@require_POST
@refusals_as_json
def cancel(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    schedule_id = parse(request.POST, schedule=forms.IntegerField())["schedule"]
    with reporting_cancellations(request):
        cancel_schedule(actor, item, schedule_id)
    return JsonResponse({})


def _publish_now(actor: Actor, item: Publishable, posted: QueryDict) -> None:
    if isinstance(item, Path):
        publish_path(actor, item, posted.getlist("languages"), ticked_articles(posted))
    elif isinstance(item, Article):
        publish_articles(actor, [item], posted.getlist("languages"))


def _publish_later(
    actor: Actor, item: Publishable, at: datetime.datetime, posted: QueryDict
) -> Schedule:
    if isinstance(item, Path):
        return schedule_path(actor, item, at, posted.getlist("languages"), ticked_articles(posted))
    return schedule_publish(actor, item, at, posted.getlist("languages"))


def _published(item: Publishable) -> str:
    link = public_url(item), _("View the live page")
    return format_html('{} <a href="{}">{}</a>', _("Published."), *link)


def _scheduled(schedule: Schedule) -> str:
    return _("Scheduled: %(schedule)s.") % {"schedule": schedule}


def _chosen_time(posted: QueryDict) -> datetime.datetime | None:
    """None for now. The form names the zone that it showed, in case the cookie has changed."""
    if posted.get("when") != "later":
        return None
    zone = zone_named(posted.get("zone", "")) or timezone.get_current_timezone()
    return moment(posted.get("at", ""), zone)


def _chosen_guide(actor: Actor, path: Path, posted: QueryDict) -> Guide:
    existing, title = forms.IntegerField(required=False), forms.CharField(required=False)
    data = parse(posted, guide=existing, new_guide=title)
    if data["guide"] is not None:
        return find(Guide, data["guide"])
    if not data["new_guide"]:
        raise invalid("/guide", _("A path needs a guide to be published."))
    return create(actor, Guide, {"title": {path.source_language: data["new_guide"]}})
