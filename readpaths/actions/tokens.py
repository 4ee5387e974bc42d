"""Makes API tokens, and finds out whose one is."""

import datetime
import secrets

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Missing
from readpaths.actions.sign_in import outranks
from readpaths.faults.patience import if_possible
from readpaths.models import Token
from readpaths.models.tokens import VERBS, Scope, digest_of
from readpaths.models.users import staff

LIFETIME = datetime.timedelta(days=365)
LONGEST_DAYS = 3650
# Noting every use would turn each read into a write.
USE_NOTED_EVERY = datetime.timedelta(minutes=1)


def create_token(
    actor: Actor, user: User, scope: Scope, name: str, lifetime: datetime.timedelta = LIFETIME
) -> str:
    """Returns the secret, which is not stored and so cannot be shown again."""
    if actor is not SYSTEM and (actor.user != user or actor.verbs is not None):
        raise Forbidden(_("You can make tokens only for yourself."))
    secret = f"rp_{secrets.token_hex(24)}"
    Token.objects.create(
        user=user,
        name=name,
        scope=scope,
        digest=digest_of(secret),
        hint=secret[-4:],
        expires_at=timezone.now() + lifetime,
    )
    return secret


def tokens_for(actor: Actor) -> QuerySet[Token]:
    """Those that the actor may see and revoke."""
    if not actor.may("change", User):
        return Token.objects.filter(user=actor.user_id or 0)
    return Token.objects.filter(user__in=[user for user in staff() if not outranks(user, actor)])


def revoke_token(actor: Actor, token_id: int) -> None:
    deleted, _by_model = tokens_for(actor).filter(pk=token_id).delete()
    if not deleted:
        raise Missing(_("The token no longer works."))


def use_token(secret: str) -> Token | None:
    """The token, unless it is unknown or has expired, or its user can no longer log in."""
    now = timezone.now()
    valid = Token.objects.filter(expires_at__gt=now, user__in=staff())
    token = valid.select_related("user").filter(digest=digest_of(secret)).first()
    if token and (not token.last_used_at or now - token.last_used_at > USE_NOTED_EVERY):
        if_possible(lambda: Token.objects.filter(pk=token.pk).update(last_used_at=now))
    return token


def actor_of(token: Token) -> Actor:
    return Actor(token.user, VERBS[token.scope])
