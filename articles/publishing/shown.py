"""Lets an action go ahead only on the versions that its screen showed."""

import datetime
import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.models import Publishable, Revision


class Unseen(Refused):
    """The action would do something that its screen did not show."""


class Shown(NamedTuple):
    """When a screen was drawn, and the version of each item whose content it had read.

    Any other item, such as a row of a list, is as shown if it has not been edited since.
    """

    at: datetime.datetime
    versions: Mapping[str, str] = {}

    @classmethod
    def of(cls, items: Sequence[Publishable]) -> "Shown":
        return cls(timezone.now(), _versions(items))

    def require(self, items: Sequence[Publishable]) -> None:
        """The caller holds the site's lock and those of `items`, until the action is done."""
        now = _versions([item for item in items if _key(item) in self.versions])
        for item in items:
            if version := now.get(_key(item)):
                has_changed = version != self.versions[_key(item)]
            else:
                has_changed = item.updated_at > self.at
            if has_changed:
                message = _("“%(title)s” has changed meanwhile, so nothing was done.")
                raise Unseen(message % {"title": item})


# For a caller that has no screen: nothing was edited after the end of time.
ANY_VERSION = Shown(datetime.datetime.max.replace(tzinfo=datetime.UTC))


def revisions_of_all(items: Sequence[Publishable]) -> QuerySet[Revision]:
    which = Q(pk__in=[])
    for kind in {item.kind() for item in items}:
        which |= Q(kind=kind, item_id__in=[item.pk for item in items if item.kind() == kind])
    return Revision.objects.filter(which)


def _versions(items: Sequence[Publishable]) -> dict[str, str]:
    """One changes with the draft, and with each publish, unpublish or schedule."""
    events = revisions_of_all(items).exclude(reason__in=Revision.DRAFT_REASONS)
    rows = events.values_list("kind", "item_id").annotate(Count("pk"))
    counts = {(kind, pk): count for kind, pk, count in rows}
    return {
        _key(item): _digest([item.snapshot(), counts.get((item.kind(), item.pk))]) for item in items
    }


def _key(item: Publishable) -> str:
    return f"{item.kind()} {item.pk}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
