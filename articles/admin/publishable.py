"""What the screens of items with drafts share: their status, and publishing from a list."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from django.contrib import admin, messages
from django.db.models import Count, F, OuterRef, QuerySet
from django.db.models.expressions import Combinable
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from articles.actors import Actor
from articles.admin.base import ItemAdmin
from articles.errors import Refused
from articles.languages import site_languages
from articles.models import Publishable, Schedule, Status, Todo
from articles.publishing.pointer import moves
from articles.publishing.schedules import cancellations, publishes_of
from articles.publishing.shown import Unseen

PublishableT = TypeVar("PublishableT", bound=Publishable)
Outcome = Literal["done", "idle", "unseen"]

# Messages travel in a cookie or the session, and nobody reads fifty of them.
REFUSALS_SHOWN = 10

_PUBLISHED = ngettext_lazy("Published %(count)s item.", "Published %(count)s items.", "count")
_UNPUBLISHED = ngettext_lazy("Unpublished %(count)s item.", "Unpublished %(count)s items.", "count")
_NOT_LIVE = ngettext_lazy("%(count)s item was not live.", "%(count)s items were not live.", "count")
_NOTHING_NEW = ngettext_lazy(
    "%(count)s item had nothing to publish.", "%(count)s items had nothing to publish.", "count"
)
_REFUSED = ngettext_lazy("%(count)s more was refused.", "%(count)s more were refused.", "count")
_CANCELLED = ngettext_lazy(
    "%(count)s more was cancelled.", "%(count)s more were cancelled.", "count"
)


class PublishableAdmin(ItemAdmin[PublishableT]):
    actions = ["publish_selected", "unpublish_selected"]
    change_list_template = "admin/history/list_with_deleted.html"
    ordering = ["-updated_at", "-id"]

    def publish(self, actor: Actor, item: PublishableT) -> object:
        raise NotImplementedError

    def unpublish(self, actor: Actor, item: PublishableT) -> object:
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[PublishableT]:
        todos = Todo.objects.filter(
            kind=self.model.kind(), item_id=OuterRef("pk"), language__in=site_languages()
        )
        count = todos.values("item_id").annotate(count=Count("pk")).values("count")
        unpublishes = Schedule.objects.waiting().filter(
            kind=self.model.kind(), item_id=OuterRef("pk"), action=Schedule.Action.UNPUBLISH
        )
        rows = super().get_queryset(request)
        annotated: QuerySet[PublishableT] = rows.annotate(
            languages_left=count,
            standing=self.standing(),
            publishes_at=publishes_of(self.model, OuterRef("pk")).values("at")[:1],
            unpublishes_at=unpublishes.values("at")[:1],
        )
        return annotated

    def standing(self) -> Combinable:
        """The status that a row shows."""
        return F("status")

    def autosaves(self, item: PublishableT) -> bool:
        return item.pk is not None

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return Actor(request.user).may("publish", self.model)

    @admin.display(description=_("Title"), ordering="slug")
    def link(self, item: PublishableT) -> str:
        return super().link(item)

    @admin.display(description=_("Status"), ordering="standing")
    def badge(self, item: Any) -> str:
        badges = [(item.standing, "", Status(item.standing).label)]
        if item.publishes_at:
            badges.append(("warning", _time(item.publishes_at), _("Scheduled")))
        if item.unpublishes_at:
            badges.append(("warning", _time(item.unpublishes_at), _("Unpublish scheduled")))
        return format_html_join(" ", '<span class="badge {}" title="{}">{}</span>', badges)

    @admin.display(description=_("Languages"))
    def languages(self, item: Any) -> str:
        """Counts those in which nothing is missing or outdated."""
        total = len(site_languages())
        return _("%(done)s of %(all)s") % {"done": total - (item.languages_left or 0), "all": total}

    @admin.display(description=_("Edited"), ordering="updated_at")
    def edited(self, item: PublishableT) -> str:
        return date_format(timezone.localdate(item.updated_at))

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish_selected(
        self, request: HttpRequest, items: QuerySet[PublishableT]
    ) -> HttpResponse | None:
        self.publish_each(request, self.publish, items)
        return None

    @admin.action(description=_("Unpublish"), permissions=["publish"])
    def unpublish_selected(
        self, request: HttpRequest, items: QuerySet[PublishableT]
    ) -> HttpResponse | None:
        outcomes = _try_each(request, self.unpublish, items)
        _tell_count(request, messages.SUCCESS, _UNPUBLISHED, outcomes["done"])
        _tell_count(request, messages.INFO, _NOT_LIVE, outcomes["idle"])
        return None

    def publish_each(
        self,
        request: HttpRequest,
        publish: Callable[[Actor, PublishableT], object],
        items: Iterable[PublishableT],
    ) -> list[PublishableT]:
        """Says how it went, and returns the items that the editor has yet to be asked about."""
        outcomes = _try_each(request, publish, items)
        _tell_count(request, messages.SUCCESS, _PUBLISHED, outcomes["done"])
        _tell_count(request, messages.INFO, _NOTHING_NEW, outcomes["idle"])
        return outcomes["unseen"]


def _try_each(
    request: HttpRequest,
    action: Callable[[Actor, PublishableT], object],
    items: Iterable[PublishableT],
) -> dict[Outcome, list[PublishableT]]:
    """The items by what became of them. One that is refused does not hold the others back."""
    outcomes: dict[Outcome, list[PublishableT]] = defaultdict(list)
    reasons = []
    for item in items:
        try:
            with reporting_cancellations(request), moves() as moved:
                action(Actor(request.user), item)
            outcomes["done" if moved else "idle"].append(item)
        except Unseen:
            outcomes["unseen"].append(item)
        except Refused as refusal:
            reasons.append(str(refusal) if str(item) in str(refusal) else f"{item}: {refusal}")
    tell_first(request, messages.ERROR, reasons, _REFUSED)
    return outcomes


def _time(at: datetime.datetime) -> str:
    return date_format(timezone.localtime(at), "DATETIME_FORMAT")


@contextmanager
def reporting_cancellations(request: HttpRequest) -> Iterator[None]:
    """Tells the editor which schedules were cancelled, unless the action is refused."""
    with cancellations() as notices:
        yield
    tell_first(request, messages.WARNING, notices, _CANCELLED)


def tell_first(request: HttpRequest, level: int, texts: Sequence[str], rest: StrOrPromise) -> None:
    """Leaves the first few as messages, and `rest` with the count of the others."""
    for text in texts[:REFUSALS_SHOWN]:
        messages.add_message(request, level, text)
    _tell_count(request, level, rest, texts[REFUSALS_SHOWN:])


def _tell_count(request: HttpRequest, level: int, text: StrOrPromise, things: Sized) -> None:
    if things:
        messages.add_message(request, level, text % {"count": len(things)})
