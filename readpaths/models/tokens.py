import hashlib

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from articles.actors import Verb
from articles.models.record import Record


class Scope(models.TextChoices):
    READ = "read", _("Read drafts")
    WRITE = "write", _("Read and write drafts")
    PUBLISH = "publish", _("Read, write and publish")


VERBS: dict[str, frozenset[Verb]] = {
    Scope.READ: frozenset({"view"}),
    Scope.WRITE: frozenset({"view", "add", "change", "delete"}),
    Scope.PUBLISH: frozenset({"view", "add", "change", "delete", "publish"}),
}


def digest_of(secret: str) -> str:
    # A fast hash is enough: the secret is random and far too long to guess.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(Record):
    """A program's key to the editing API. It acts as its user, within its scope."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "tokens")
    name = models.CharField(_("name"), max_length=100)
    scope = models.CharField(_("scope"), max_length=10, choices=Scope)
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, by which its owner can tell it from the others.
    hint = models.CharField(max_length=4)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(_("expires"))
    last_used_at = models.DateTimeField(_("last used"), null=True)
    shown_by = "name"

    class Meta(Record.Meta):
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        ordering = ["-created_at"]
