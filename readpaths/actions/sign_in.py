"""Two-factor sign-in, and lifting a lock-out."""

import math
from typing import Any

from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid, Refused, invalid

RECOVERY_CODES = 10


def authenticator_of(user: User) -> TOTPDevice | None:
    """The app that gives their codes, if they have turned two-factor sign-in on."""
    device: TOTPDevice | None = TOTPDevice.objects.filter(user=user).first()
    return device


def recovery_codes_left(user: User) -> int:
    return int(StaticToken.objects.filter(device__user=user).count())


@transaction.atomic
def turn_on_two_factor(actor: Actor, key: str, code: str) -> list[str]:
    """Returns the recovery codes. `code` proves that the actor's app has `key`."""
    user = _lock(actor.user_id)
    if authenticator_of(user):
        raise Refused(_("Two-factor sign-in is on already."))
    if not TOTPDevice.objects.create(user=user, name="App", key=key).verify_token(_plain(code)):
        raise _wrong_code()
    sheet = StaticDevice.objects.create(user=user, name="Recovery codes")
    codes = [StaticToken.random_token() for _number in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=sheet, token=each) for each in codes)
    return codes


def use_code(actor: Actor, code: str) -> None:
    """Takes a code from the app or a recovery code, once. Each wrong one doubles a wait."""
    code = _plain(code)
    kind = TOTPDevice if len(code) == 6 and code.isdecimal() else StaticDevice
    with transaction.atomic():
        device = kind.objects.filter(user=_lock(actor.user_id)).first()
        if device:
            _require_no_wait(device)
        is_right = device and device.verify_token(code)
    # Outside the transaction, which has to keep its count of the failure.
    if not is_right:
        raise _wrong_code()


@transaction.atomic
def turn_off_two_factor(actor: Actor, user: User) -> None:
    if actor.user != user:
        _require_authority(actor, user)
    _lock(user.pk)
    TOTPDevice.objects.filter(user=user).delete()
    StaticDevice.objects.filter(user=user).delete()


def failed_logins(username: str) -> QuerySet[AccessAttempt]:
    return AccessAttempt.objects.filter(username=username)


def lift_lock_out(actor: Actor, user: User) -> None:
    _require_authority(actor, user)
    failed_logins(user.username).delete()


def outranks(user: User | None, actor: Actor) -> bool:
    """Only a superuser makes, changes or deletes another, so the owner cannot be locked out."""
    is_peer = actor is SYSTEM or (actor.user is not None and actor.user.is_superuser)
    return user is not None and user.is_superuser and not is_peer


def _require_authority(actor: Actor, user: User) -> None:
    actor.require("change", User)
    if outranks(user, actor):
        raise Forbidden(_("Only a superuser can change another."))


def _lock(user_id: int | None) -> User:
    return User.objects.select_for_update().get(pk=user_id or 0)


def _require_no_wait(device: Any) -> None:
    is_allowed, why = device.verify_is_allowed()
    if not is_allowed:
        seconds = max(1, math.ceil((why["locked_until"] - timezone.now()).total_seconds()))
        message = ngettext(
            "After a wrong code there is a wait. Try again in %(seconds)s second.",
            "After a wrong code there is a wait. Try again in %(seconds)s seconds.",
            seconds,
        )
        raise invalid("/code", message % {"seconds": seconds})


def _plain(code: str) -> str:
    """Apps show a code as "123 456"."""
    return "".join(code.split()).lower()


def _wrong_code() -> Invalid:
    return invalid("/code", _("This code is wrong, or has been used already."))
