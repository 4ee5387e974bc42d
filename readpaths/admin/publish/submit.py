"""What the dialog's buttons do. The page then reloads, and shows the messages left here."""

import datetime

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actions.items import create, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import cancel_schedule, schedule_publish, schedule_unpublish
from articles.actions.shown import as_shown
from articles.actions.withdraw import withdraw_language
from articles.actors import Actor
from articles.admin.publishable import reporting_cancellations
from articles.errors import invalid
from articles.languages import language_name
from articles.models import Article, Publishable, Schedule
from articles.publishing.pointer import moves
from articles.publishing.shown import Unseen
from readpaths.actions.documents.shared import listing
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.actions.schedule import schedule_path
from readpaths.admin.addresses import public_url
from readpaths.admin.publish.dialog import form_html, publisher_and_item, ticked_articles
from readpaths.admin.publish.languages import language_choices
from readpaths.admin.publish.lists import report_left_behind
from readpaths.admin.publish.shown import ask_again, unseal
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.admin.review.dead import offer_to_unpublish
from readpaths.admin.time_zone import moment, zone_named
from readpaths.models import Guide, Path


@require_POST
@refusals_as_json
def publish(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, item = publisher_and_item(request, model, item_id)
    shown, along = unseal(request.POST), ticked_articles(request.POST)
    try:
        # One transaction, so a refusal leaves no new guide behind.
        with reporting_cancellations(request), as_shown(shown, item, along):
            _publish(request, actor, item, along)
    except Unseen as refusal:
        html = form_html(actor, find(model, item_id), shown.at if shown else None)
        return JsonResponse({"error": ask_again(refusal), "html": html}, status=409)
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


def _publish(request: HttpRequest, actor: Actor, item: Publishable, along: list[Article]) -> None:
    at, languages = _chosen_time(request.POST), request.POST.getlist("languages")
    if isinstance(item, Path) and item.guide_id is None:
        update(actor, item, {"guide": _chosen_guide(actor, item, request.POST)})
    if at and isinstance(item, Path):
        messages.success(request, _scheduled(schedule_path(actor, item, at, languages, along)))
    elif at:
        messages.success(request, _scheduled(schedule_publish(actor, item, at, languages)))
    else:
        with moves() as moved:
            if isinstance(item, Path):
                publish_path(actor, item, languages, along)
            elif isinstance(item, Article):
                publish_articles(actor, [item], languages)
        _report(request, find(type(item), item.pk), moved)


def _report(request: HttpRequest, item: Publishable, moved: list[Publishable]) -> None:
    """What went live, and what is still waiting."""
    if moved:
        names = listing(sorted(moved, key=lambda each: each != item))
        text = _("Published. Now live: %(names)s.") % {"names": names}
        link = public_url(item), _("View the live page")
        messages.success(request, format_html('{} <a href="{}">{}</a>', text, *link))
    else:
        messages.info(request, _("Nothing was published: what you ticked was live already."))
    if left := [each["name"] for each in language_choices(item) if each["has_news"]]:
        text = _("Not published: the changes in %(languages)s.")
        messages.warning(request, text % {"languages": ", ".join(left)})
    report_left_behind(request, [item])
    if isinstance(item, Path) and item in moved:
        offer_to_unpublish(request, item)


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
