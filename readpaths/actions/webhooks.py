"""Manages webhooks, and queues their deliveries for the worker to send."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Missing, Refused, invalid
from articles.languages import on_site
from articles.models import LiveItem, Reason, Revision
from articles.publishing.pointer import once_in_batch
from articles.publishing.snapshots import languages_of
from articles.publishing.version import lock_site
from readpaths.live.addresses import absolute, location
from readpaths.models import Delivery, LivePath, Webhook
from readpaths.models.webhooks import CLAIM, Event, new_secret
from readpaths.outbound import is_web_address

LONGEST_URL = 2000


def add_webhook(actor: Actor, url: str, events: Collection[str]) -> Webhook:
    actor.require("change", Webhook)
    return Webhook.objects.create(**_checked(url, events))


def change_webhook(actor: Actor, webhook: Webhook, url: str, events: Collection[str]) -> Webhook:
    _update(actor, webhook, **_checked(url, events))
    if url != webhook.url:
        _end_pause(webhook.pk)
    webhook.refresh_from_db()
    return webhook


def set_enabled(actor: Actor, webhook: Webhook, *, is_enabled: bool) -> None:
    """Deliveries that were waiting go on once it is enabled again."""
    _update(actor, webhook, is_enabled=is_enabled, is_gone=False)


def rotate_secret(actor: Actor, webhook: Webhook) -> None:
    now = timezone.now()
    _update(actor, webhook, former_secret=F("secret"), secret=new_secret(), rotated_at=now)


@transaction.atomic
def delete_webhook(actor: Actor, webhook: Webhook) -> None:
    actor.require("change", Webhook)
    # Waits for a publish that is queuing for it, and for a worker that is logging an attempt.
    lock_site()
    for locked in Webhook.objects.select_for_update().filter(pk=webhook.pk):
        locked.delete()


def send_again(actor: Actor, delivery: Delivery) -> None:
    """Under the same id, and with all its retries before it."""
    actor.require("change", Webhook)
    row = Delivery.objects.filter(pk=delivery.pk, webhook__is_enabled=True)
    if not row.update(due_at=timezone.now(), failures=0, has_arrived=False):
        raise Refused(_("Enable the webhook first."))
    _end_pause(delivery.webhook_id)


def queue_deliveries(row: LiveItem, revision: Revision) -> None:
    """Called inside the transaction that moves `row`, so an event is queued only if it happens."""
    verb = "published" if revision.reason == Reason.PUBLISHED else "unpublished"
    event = f"{revision.kind}.{verb}"
    if webhooks := [w for w in once_in_batch(_enabled) if event in w.events]:
        timestamp = revision.created_at.isoformat()
        payload = {"type": event, "timestamp": timestamp, "data": _data(row, revision)}
        Delivery.objects.bulk_create(Delivery(webhook=w, payload=payload) for w in webhooks)


def _enabled() -> list[Webhook]:
    return list(Webhook.objects.filter(is_enabled=True))


def _data(row: LiveItem, revision: Revision) -> dict[str, Any]:
    """Made from the live row and its revision alone, so that nothing of the draft gets in."""
    section = row.guide.slug if isinstance(row, LivePath) else "blog"
    is_down = revision.reason == Reason.UNPUBLISHED
    return {
        "slug": row.slug,
        "revision": revision.number,
        "languages": on_site(_languages_concerned(revision)),
        "live_languages": [] if is_down else on_site(revision.content["text"]["title"]),
        "url": absolute(location(row.source_language, section, row.slug)),
        "api_url": absolute(location("api", "v1", f"{revision.kind}s", row.slug)),
    }


def _languages_concerned(revision: Revision) -> Collection[str]:
    if revision.reason == Reason.WITHDRAWN:
        return list(revision.languages)
    written = set(languages_of(revision.content))
    return written if revision.reason == Reason.UNPUBLISHED else written & {*revision.languages}


def _checked(url: str, events: Collection[str]) -> dict[str, Any]:
    if len(url) > LONGEST_URL or not is_web_address(url):
        message = _("Enter an http:// or https:// address, without a user name or password.")
        raise invalid("/url", message)
    if not events or not set(events) <= set(Event.values):
        raise invalid("/events", _("Choose at least one event."))
    return {"url": url, "events": [event for event in Event.values if event in events]}


def _update(actor: Actor, webhook: Webhook, **values: Any) -> None:
    actor.require("change", Webhook)
    if not Webhook.objects.filter(pk=webhook.pk).update(**values):
        raise Missing(_("It does not exist, or has just been deleted."))


def _end_pause(webhook_id: int) -> None:
    """A short one is left to run out, since it may be the claim of a worker that is sending."""
    now = timezone.now()
    Webhook.objects.filter(pk=webhook_id, free_at__gt=now + CLAIM).update(free_at=now)
