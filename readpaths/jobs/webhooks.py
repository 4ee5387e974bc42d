"""Sends the queued deliveries, signed as Standard Webhooks describes.

A sender claims a whole endpoint, so a receiver that stalls can tie up only one of them.
"""

import base64
import datetime
import hmac
import json
import random
import time
from http import HTTPStatus

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from readpaths import outbound
from readpaths.models import Attempt, Delivery, Webhook
from readpaths.models.webhooks import CLAIM, SECRET_PREFIX

SENDERS = 3
ANSWER_SECONDS = 20.0
ANSWER_BYTES = 1000
# After a failure an endpoint rests this many times as long as it took, leaving time for others.
REST_FACTOR = 5
# These say that the receiver is overloaded. Without a Retry-After it gets a pause of our choosing.
_OVERLOADED = {429, 502, 503, 504}
_PAUSE = datetime.timedelta(minutes=1)
_LONGEST_PAUSE_SECONDS = 24 * 3600
RETRY_SECONDS = [5, 60, 5 * 60, 30 * 60, *(hours * 3600 for hours in (2, 5, 10, 14, 20, 24))]
JITTER = 0.2
KEPT = datetime.timedelta(days=30)


def send_next() -> bool:
    """Returns whether there was anything to send."""
    webhook = claim()
    if webhook is None:
        return False
    # Read under the claim, because another worker may have sent it since we looked.
    if delivery := _due().filter(webhook=webhook).order_by("due_at", "pk").first():
        _record(webhook, delivery, *_post(webhook, delivery))
    else:
        _still_claimed(webhook).update(free_at=timezone.now())
    return True


def claim() -> Webhook | None:
    """Of the endpoints with something due, the one that has been free for longest."""
    free = Webhook.objects.filter(is_enabled=True, free_at__lte=timezone.now())
    waiting = free.filter(Exists(_due().filter(webhook=OuterRef("pk"))))
    for webhook in waiting.order_by("free_at"):
        until = timezone.now() + CLAIM
        if free.filter(pk=webhook.pk, free_at=webhook.free_at).update(free_at=until):
            webhook.free_at = until
            return webhook
    return None


def prune_deliveries() -> None:
    limit = timezone.now() - KEPT
    old = Delivery.objects.filter(created_at__lt=limit).exclude(attempts__at__gte=limit)
    old.exclude(due_at__isnull=False, webhook__is_enabled=True).delete()


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def _still_claimed(webhook: Webhook) -> QuerySet[Webhook]:
    return Webhook.objects.filter(pk=webhook.pk, free_at=webhook.free_at)


def _post(webhook: Webhook, delivery: Delivery) -> tuple[Attempt, datetime.datetime]:
    """Also until when the receiver wants no request, should this one have failed."""
    attempt, body = Attempt(delivery=delivery), json.dumps(delivery.payload).encode()
    quiet_until = attempt.at
    try:
        reply = outbound.request(
            "POST",
            webhook.url,
            headers=_headers(webhook, str(delivery), body),
            body=body,
            seconds=ANSWER_SECONDS,
            max_bytes=ANSWER_BYTES,
        )
        attempt.status, text = reply.status, reply.body.decode(errors="replace")
        if reply.status in _OVERLOADED:
            quiet_until = timezone.now() + _PAUSE
        quiet_until = reply.retry_at(_LONGEST_PAUSE_SECONDS) or quiet_until
    except outbound.Unreachable as error:
        text = str(error)
    # PostgreSQL cannot store NUL.
    attempt.text = text[:ANSWER_BYTES].replace("\0", "\N{REPLACEMENT CHARACTER}")
    return attempt, quiet_until


def _headers(webhook: Webhook, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    signed = f"{message_id}.{timestamp}.".encode() + body
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(_sign(signed, each) for each in webhook.signing_secrets),
    }


def _sign(content: bytes, secret: str) -> str:
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    return "v1," + base64.b64encode(hmac.digest(key, content, "sha256")).decode()


@transaction.atomic
def _record(
    webhook: Webhook, delivery: Delivery, attempt: Attempt, quiet_until: datetime.datetime
) -> None:
    now = timezone.now()
    rested_at = now + (now - attempt.at) * REST_FACTOR
    free_at = now if attempt.has_succeeded else max(rested_at, quiet_until)
    if not _still_claimed(webhook).update(free_at=free_at):
        return  # It was deleted meanwhile, or the claim ran out and is another worker's.
    attempt.save()
    if attempt.status == HTTPStatus.GONE:
        # The delivery stays due, for when the endpoint is enabled again.
        same = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
        same.update(is_enabled=False, is_gone=True)
    else:
        _settle(delivery, attempt)


def _settle(delivery: Delivery, attempt: Attempt) -> None:
    # If "Send again" was pressed meanwhile, that stands.
    row = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    if attempt.has_succeeded:
        row.update(due_at=None, has_arrived=True)
    else:
        row.update(due_at=_retry_at(delivery.failures), failures=delivery.failures + 1)


def _retry_at(earlier_failures: int) -> datetime.datetime | None:
    if earlier_failures >= len(RETRY_SECONDS):
        return None
    seconds = RETRY_SECONDS[earlier_failures] * random.uniform(1 - JITTER, 1 + JITTER)
    return timezone.now() + datetime.timedelta(seconds=seconds)
