"""Publishing from a list, which asks first about what is scheduled or has changed meanwhile."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from articles.actors import Actor
from articles.admin.publishable import PublishableAdmin, PublishableT
from articles.models import Article, Publishable
from articles.publishing.schedules import publishes_of, scheduled_among
from articles.publishing.shown import Shown, Unseen
from readpaths.actions.documents.shared import listing
from readpaths.actions.publish import (
    articles_going_along,
    lock_to_publish,
    pending_articles,
    publish,
    unpublish,
)
from readpaths.admin.publish.shown import meanwhile, seal, unseal
from readpaths.admin.screens import admin_page
from readpaths.models import Path


class AskingAdmin(PublishableAdmin[PublishableT]):
    def publish(self, actor: Actor, item: PublishableT) -> object:
        return publish(actor, item)

    def unpublish(self, actor: Actor, item: PublishableT) -> object:
        return unpublish(actor, item)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        shown = {"shown": seal(Shown(timezone.now()))}
        return super().changelist_view(request, shown | (extra_context or {}))

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish_selected(
        self, request: HttpRequest, items: QuerySet[PublishableT]
    ) -> HttpResponse | None:
        shown, published = unseal(request.POST), []

        @transaction.atomic
        def publish_unless_unseen(actor: Actor, item: PublishableT) -> None:
            _item, along = lock_to_publish(actor, item, shown)
            if "confirmed" not in request.POST and _scheduled(item, along):
                raise Unseen
            self.publish(actor, item)
            published.append(item)

        unseen = self.publish_each(request, publish_unless_unseen, items)
        report_left_behind(request, published)
        return self._ask(request, unseen, shown) if unseen else None

    def _ask(self, request: HttpRequest, unseen: list[PublishableT], before: Shown) -> HttpResponse:
        items = self.model._default_manager.filter(pk__in=[item.pk for item in unseen])
        along = {item: articles_going_along(item, None, None) for item in items}
        going: list[Publishable] = [*along, *{each for item in along for each in along[item]}]
        context = {
            "title": _("Publish"),
            "shown": seal(Shown.of(going)),
            "rows": [(item, _scheduled(item, along[item])) for item in along],
            "meanwhile": meanwhile(Actor(request.user), going, before.at),
        }
        return admin_page(request, "admin/publish/confirm_publish.html", **context)


def report_left_behind(request: HttpRequest, items: Iterable[Publishable]) -> None:
    """Names the articles of these paths that still have something unpublished."""
    paths = Path.objects.filter(pk__in=[item.pk for item in items if isinstance(item, Path)])
    if left := dict.fromkeys(each.article for path in paths for each in pending_articles(path)):
        message = _("Articles that still have something unpublished: %(names)s.")
        messages.warning(request, message % {"names": listing(list(left))})


def _scheduled(item: Publishable, along: list[Article]) -> list[tuple[Publishable, str]]:
    """What publishing `item` now would release early, each with the time that is set for it."""
    if own := publishes_of(type(item), item.pk).first():
        return [(item, own.local_time)]
    return [(each, publishes_of(Article, each.pk)[0].local_time) for each in scheduled_among(along)]
