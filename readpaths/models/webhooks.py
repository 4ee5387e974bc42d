"""Who is told of publishing, what they are told, and how each telling went."""

import base64
import datetime
import secrets
import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from articles.models.record import Record

SECRET_PREFIX = "whsec_"
# After a rotation the former secret signs too, so that the receiver has time to change over.
OVERLAP = datetime.timedelta(hours=24)
# Far longer than a request can take. A killed worker's claim runs out, and another sends again.
CLAIM = datetime.timedelta(minutes=1)


class Event(models.TextChoices):
    PATH_PUBLISHED = "path.published", _("Path published")
    PATH_UNPUBLISHED = "path.unpublished", _("Path unpublished")
    ARTICLE_PUBLISHED = "article.published", _("Article published")
    ARTICLE_UNPUBLISHED = "article.unpublished", _("Article unpublished")


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


class Webhook(models.Model):
    """An endpoint, and the events that it wants."""

    url = models.CharField(max_length=2000)
    events = models.JSONField()
    # Not hashed, because signing needs it.
    secret = models.CharField(max_length=60, default=new_secret)
    former_secret = models.CharField(max_length=60, blank=True)
    rotated_at = models.DateTimeField(null=True)
    is_enabled = models.BooleanField(default=True)
    # It was disabled by answering 410, and not by a person.
    is_gone = models.BooleanField(default=False)
    # Nothing is sent before this: a worker is sending, or the receiver needs a rest.
    free_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")
        ordering = ["pk"]
        default_permissions = ("change",)

    def __str__(self) -> str:
        return self.url

    @property
    def signing_secrets(self) -> list[str]:
        overlaps = self.rotated_at and timezone.now() < self.rotated_at + OVERLAP
        return [self.secret, self.former_secret] if overlaps else [self.secret]


class Delivery(Record):
    """One event for one endpoint."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, "deliveries")
    uuid = models.UUIDField(default=uuid.uuid4)
    payload = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    # Empty once it has arrived, or was given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    has_arrived = models.BooleanField(default=False)

    class Meta(Record.Meta):
        ordering = ["-pk"]
        indexes = [models.Index(fields=["webhook", "due_at"], name="delivery_due")]

    def __str__(self) -> str:
        return f"msg_{self.uuid.hex}"

    @property
    def next_attempt_at(self) -> datetime.datetime | None:
        return self.due_at and max(self.due_at, self.webhook.free_at)


class Attempt(Record):
    delivery = models.ForeignKey(Delivery, models.CASCADE, "attempts")
    at = models.DateTimeField(default=timezone.now)
    # Empty if no answer came.
    status = models.PositiveSmallIntegerField(null=True)
    # The start of the answer, or why there was none.
    text = models.TextField(blank=True)

    class Meta(Record.Meta):
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.status or self.text)

    @property
    def has_succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300
