"""Carries what a screen showed in its form, and tells what has happened since."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Invalid
from articles.models import Publishable
from articles.publishing.shown import ANY_VERSION, Shown, Unseen, revisions_of_all
from readpaths.admin.replies import parse, unsigned
from readpaths.history.timeline import entries

SALT = "shown"
_REVISIONS_TOLD = 10


def seal(shown: Shown) -> str:
    return signing.dumps([shown.at.isoformat(), shown.versions], salt=SALT, compress=True)


def unseal(posted: QueryDict) -> Shown:
    if "shown" not in posted:
        return ANY_VERSION
    at, versions = unsigned(posted, "shown", SALT)
    return Shown(datetime.datetime.fromisoformat(at), versions)


def since_in(query: QueryDict) -> datetime.datetime | None:
    with suppress(Invalid):
        return cast("datetime.datetime", parse(query, since=forms.DateTimeField())["since"])
    return None


def ask_again(refusal: Unseen) -> str:
    return f"{refusal} {_('Look at what changed, and try again if you still want to.')}"


def meanwhile(
    actor: Actor,
    items: Sequence[Publishable],
    since: datetime.datetime | None,
    but_by: Actor | None = None,
) -> dict[str, Any]:
    """The latest revisions of `items` that were made, or added to, after `since`."""
    if since is None:
        return {}
    by_key = {(item.kind(), item.pk): item for item in items if actor.may_see(type(item))}
    revisions = revisions_of_all(list(by_key.values())).filter(updated_at__gt=since)
    if but_by:
        revisions = revisions.exclude(user=but_by.user_id)
    latest = revisions.order_by("-updated_at", "-pk")[:_REVISIONS_TOLD]
    told = [(by_key[each.kind, each.item_id], each) for each in latest]
    return {
        "entries": [(item, *entries(item, [revision])) for item, revision in told],
        "more": revisions.count() - len(told),
    }
