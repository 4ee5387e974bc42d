"""What the screens of items with drafts share: their status, and publishing from a list."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from articles.actors import Actor
from articles.admin.base import ItemAdmin
from articles.errors import Refused
from articles.languages import site_languages
from articles.models import Publishable, Todo
from articles.publishing.schedules import cancellations

PublishableT = TypeVar("PublishableT", bound=Publishable)

# Messages travel in a cookie or the session, and nobody reads fifty of them.
REFUSALS_SHOWN = 10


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
        rows: QuerySet[PublishableT] = super().get_queryset(request).annotate(languages_left=count)
        return rows

    def autosaves(self, item: PublishableT) -> bool:
        return item.pk is not None

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return Actor(request.user).may("publish", self.model)

    @admin.display(description=_("Title"), ordering="slug")
    def link(self, item: PublishableT) -> str:
        return super().link(item)

    @admin.display(description=_("Status"), ordering="status")
    def badge(self, item: PublishableT) -> str:
        return format_html(
            '<span class="badge {}">{}</span>', item.status, item.get_status_display()
        )

    @admin.display(description=_("Languages"))
    def languages(self, item: Any) -> str:
        """Counts those in which nothing is missing or outdated."""
        total = len(site_languages())
        return _("%(done)s of %(all)s") % {"done": total - (item.languages_left or 0), "all": total}

    @admin.display(description=_("Edited"), ordering="updated_at")
    def edited(self, item: PublishableT) -> str:
        return date_format(timezone.localdate(item.updated_at))

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish_selected(self, request: HttpRequest, items: QuerySet[PublishableT]) -> None:
        if count := self._try_each(request, self.publish, items):
            text = ngettext("Published %(count)s item.", "Published %(count)s items.", count)
            messages.success(request, text % {"count": count})

    @admin.action(description=_("Unpublish"), permissions=["publish"])
    def unpublish_selected(
        self, request: HttpRequest, items: QuerySet[PublishableT]
    ) -> HttpResponse | None:
        if count := self._try_each(request, self.unpublish, items):
            text = ngettext("Unpublished %(count)s item.", "Unpublished %(count)s items.", count)
            messages.success(request, text % {"count": count})
        return None

    def _try_each(
        self,
        request: HttpRequest,
        action: Callable[[Actor, PublishableT], object],
        items: Iterable[PublishableT],
    ) -> int:
        """How many went through. One that is refused does not hold the others back."""
        done, reasons = 0, []
        for item in items:
            try:
                with reporting_cancellations(request):
                    action(Actor(request.user), item)
                done += 1
            except Refused as refusal:
                reasons.append(str(refusal) if str(item) in str(refusal) else f"{item}: {refusal}")
        _report(request, reasons)
        return done


@contextmanager
def reporting_cancellations(request: HttpRequest) -> Iterator[None]:
    """Tells the editor which schedules were cancelled, unless the action is refused."""
    with cancellations() as notices:
        yield
    for notice in notices[:REFUSALS_SHOWN]:
        messages.warning(request, notice)
    if more := len(notices[REFUSALS_SHOWN:]):
        text = ngettext("%(count)s more was cancelled.", "%(count)s more were cancelled.", more)
        messages.warning(request, text % {"count": more})


def _report(request: HttpRequest, reasons: list[str]) -> None:
    for reason in reasons[:REFUSALS_SHOWN]:
        messages.error(request, reason)
    if more := len(reasons[REFUSALS_SHOWN:]):
        text = ngettext("%(count)s more was refused.", "%(count)s more were refused.", more)
        messages.error(request, text % {"count": more})
