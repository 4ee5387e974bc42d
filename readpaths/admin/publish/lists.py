"""Publishing from a list, which asks first about what is scheduled or has changed meanwhile."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from articles.actions.shown import as_shown
from articles.actors import Actor
from articles.admin.publishable import PublishableAdmin, PublishableT
from articles.models import Article, Publishable
from articles.publishing.schedules import publishes_of, scheduled_among
from articles.publishing.shown import Shown, Unseen
from readpaths.actions.documents.shared import listing
from readpaths.actions.publish import pending_articles
from readpaths.admin.publish.shown import meanwhile, seal, unseal
from readpaths.models import Path


class AskingAdmin(PublishableAdmin[PublishableT]):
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

        def publish(actor: Actor, item: PublishableT) -> None:
            # Which articles go along is known only once the path is locked.
            with as_shown(shown, item):
                along = _going_along(item)
                with as_shown(shown, item, along):
                    if "confirmed" not in request.POST and _scheduled(item, along):
                        raise Unseen
                    self.publish(actor, item)
            published.append(item)

        unseen = self.publish_each(request, publish, items)
        report_left_behind(request, published)
        return self._ask(request, unseen, shown) if unseen else None

    def _ask(
        self, request: HttpRequest, unseen: list[PublishableT], before: Shown | None
    ) -> HttpResponse:
        items = self.model._default_manager.filter(pk__in=[item.pk for item in unseen])
        along = {item: _going_along(item) for item in items}
        going: list[Publishable] = [*along, *{each for item in along for each in along[item]}]
        context = {
            **self.admin_site.each_context(request),
            "title": _("Publish"),
            "shown": seal(Shown.of(going)),
            "rows": [(item, _scheduled(item, along[item])) for item in along],
            "meanwhile": meanwhile(Actor(request.user), going, before.at if before else None),
        }
        return TemplateResponse(request, "admin/publish/confirm_publish.html", context)


def report_left_behind(request: HttpRequest, items: Iterable[Publishable]) -> None:
    """Names the articles of these paths that still have something unpublished."""
    paths = Path.objects.filter(pk__in=[item.pk for item in items if isinstance(item, Path)])
    if left := dict.fromkeys(each.article for path in paths for each in pending_articles(path)):
        message = _("Articles that still have something unpublished: %(names)s.")
        messages.warning(request, message % {"names": listing(list(left))})


def _going_along(item: Publishable) -> list[Article]:
    pending = pending_articles(item) if isinstance(item, Path) else []
    return [each.article for each in pending if each.goes_by_default]


def _scheduled(item: Publishable, along: list[Article]) -> list[tuple[Publishable, str]]:
    """What publishing `item` now would release early, each with the time that is set for it."""
    if own := publishes_of(type(item), item.pk).first():
        return [(item, own.local_time)]
    return [(each, publishes_of(Article, each.pk)[0].local_time) for each in scheduled_among(along)]
