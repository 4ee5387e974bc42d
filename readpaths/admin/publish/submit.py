"""What the dialog's buttons do. The page then reloads, and shows the messages left here."""

import datetime
from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actions.schedule import cancel_schedule
from articles.actions.withdraw import withdraw_language
from articles.actors import Actor
from articles.admin.publishable import reporting_cancellations
from articles.languages import language_name
from articles.models import Publishable, Schedule
from articles.publishing.pointer import moves
from articles.publishing.shown import Unseen
from readpaths.actions import publish as actions
from readpaths.actions.documents.shared import listing
from readpaths.admin.addresses import public_url
from readpaths.admin.publish.dialog import form_html, publisher_and_item, ticked_articles
from readpaths.admin.publish.languages import language_choices
from readpaths.admin.publish.lists import report_left_behind
from readpaths.admin.publish.shown import ask_again, unseal
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.admin.review.dead import offer_to_unpublish
from readpaths.admin.time_zone import moment, zone_named
from readpaths.models import Guide, Path
from readpaths.view_types import View


def _button(act: Callable[[HttpRequest, Actor, Publishable], None]) -> View:
    """Reports the schedules that `act` cancels. If the item has changed, the dialog asks again."""

    @require_POST
    @refusals_as_json
    def view(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
        actor, item = publisher_and_item(request, model, item_id)
        try:
            with reporting_cancellations(request):
                act(request, actor, item)
        except Unseen as refusal:
            html = form_html(actor, find(model, item_id), unseal(request.POST).at)
            return JsonResponse({"error": ask_again(refusal), "html": html}, status=409)
        return JsonResponse({})

    return view


@_button
def publish(request: HttpRequest, actor: Actor, item: Publishable) -> None:
    posted = request.POST
    languages, along = posted.getlist("languages"), ticked_articles(posted)
    at, shown, guide = _chosen_time(posted), unseal(posted), _chosen_guide(posted)
    with moves() as moved:
        schedule = actions.publish(actor, item, languages, along, at=at, shown=shown, guide=guide)
    if schedule:
        messages.success(request, _scheduled(schedule))
    else:
        _report(request, find(type(item), item.pk), moved)


@_button
def unpublish(request: HttpRequest, actor: Actor, item: Publishable) -> None:
    if schedule := actions.unpublish(actor, item, _chosen_time(request.POST)):
        messages.success(request, _scheduled(schedule))
    elif isinstance(item, Path):
        messages.success(request, _("Unpublished. Readers no longer see this path."))
    else:
        messages.success(request, _("Unpublished “%(title)s”.") % {"title": item})


@_button
def withdraw(request: HttpRequest, actor: Actor, item: Publishable) -> None:
    code = parse(request.POST, language=forms.CharField())["language"]
    withdraw_language(actor, item, code)
    message = _("Withdrew %(language)s. Its text stays in the draft.")
    messages.success(request, message % {"language": language_name(code)})


@_button
def cancel(request: HttpRequest, actor: Actor, item: Publishable) -> None:
    cancel_schedule(actor, item, parse(request.POST, schedule=forms.IntegerField())["schedule"])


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


def _chosen_guide(posted: QueryDict) -> Guide | str:
    """One that exists, or else the title for a new one."""
    existing, title = forms.IntegerField(required=False), forms.CharField(required=False)
    data = parse(posted, guide=existing, new_guide=title)
    return str(data["new_guide"]) if data["guide"] is None else find(Guide, data["guide"])
