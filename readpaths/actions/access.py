"""Who has access: a translator's languages, someone who leaves, and the last manager of users."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Refused
from articles.languages import require_language, site_languages
from articles.models import Assignment
from articles.publishing.version import lock_site
from readpaths.models import Receipt, ShareLink, Token
from readpaths.models.users import staff


@transaction.atomic
def assign_languages(actor: Actor, user: User, languages: Iterable[str]) -> None:
    """Sets what they translate into. A retired language stays assigned, for when it comes back."""
    actor.require("change", User)
    Assignment.objects.filter(user=user, language__in=site_languages()).delete()
    for code in set(languages):
        Assignment.objects.create(user=user, language=require_language(code, "/languages"))


def end_access(instance: User, raw: bool, **kwargs: Any) -> None:
    """On `pre_save`. Acts on reactivating too, as deactivating in bulk sends no signal."""
    user = instance
    if raw or user.pk is None:
        return
    if user.is_active and user.is_staff and staff().filter(pk=user.pk).exists():
        return
    Token.objects.filter(user=user).delete()
    ShareLink.objects.filter(maker=user).delete()
    Receipt.objects.filter(user_id=user.pk).delete()
    # A session names its user only inside its signed data.
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()


def require_a_manager_after(change: Callable[[], object]) -> None:
    """Tries `change` and takes it back. The caller makes it for good in the same transaction."""
    # Or two managers could each remove the other at once.
    lock_site()
    had_one = _has_manager()
    with transaction.atomic():
        change()
        has_one = _has_manager()
        transaction.set_rollback(True)
    if had_one and not has_one:
        message = _(
            "That would leave nobody who can manage users. "
            "First give someone else the Administrator role."
        )
        raise Refused(message)


def _has_manager() -> bool:
    return any(user.has_perm("auth.change_user") for user in staff())
