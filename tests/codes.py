"""Stands in for an authenticator app."""

import time
from base64 import b32decode

from django_otp.oath import TOTP

from articles.actors import Actor
from readpaths.actions.sign_in import turn_on_two_factor

KEY = "ONSWG4TFOQWWWZLZFVXWMLLUMVZXI4ZB"


def code_for(key=KEY, later=0):
    """A code works once. That of the next half-minute, `later=30`, is accepted too."""
    app = TOTP(b32decode(key.replace(" ", "")))
    app.time = time.time() + later
    return f"{app.token():06}"


def protect(user):
    """Turns two-factor sign-in on, and returns the recovery codes."""
    return turn_on_two_factor(Actor(user), b32decode(KEY).hex(), code_for())
