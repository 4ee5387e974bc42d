"""What has changed since a cursor, for programs that keep a mirror."""

import datetime
import hashlib
import re
from dataclasses import dataclass
from importlib.metadata import version
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q

from articles.errors import invalid
from articles.languages import site_languages
from articles.markdown import plugin_names
from readpaths.faults.reading import one_moment
from readpaths.models import ChangeBatch, LiveChange

_CURSOR = re.compile(r"([0-9]{1,18})-" * 4 + "([0-9a-f]{16})")
_RELEASE = version("readpaths")


class CursorLost(Exception):
    """What has changed since the cursor can no longer be told."""


@dataclass(frozen=True)
class Happening:
    kind: str
    slug: str
    event: str
    renamed_to: str | None
    at: datetime.datetime


@dataclass(frozen=True)
class News:
    results: list[Happening]
    cursor: str
    has_more: bool


class _Bookmark(NamedTuple):
    # The newest batch when it was made. If that is gone, so is the history that it marks.
    newest: int
    # What comes next: this batch's rows after this one, and then the later batches.
    batch: int
    row: int
    # The newest batch at the client's first request. It never had what was gone by then.
    joined: int


def changes_since(cursor: str, limit: int) -> News:
    """Oldest first. Without a cursor, all that is live."""
    with one_moment():
        newest = ChangeBatch.objects.last()
        mark = _read(cursor) if cursor else _Bookmark(0, 0, 0, newest.pk if newest else 0)
        if newest is None:
            return News([], "", has_more=False)
        later = LiveChange.objects.filter(
            Q(batch__gt=mark.batch) | Q(pk__gt=mark.row),
            Q(item_id__isnull=False) | Q(batch__gt=mark.joined),
            batch__range=(mark.batch, newest.pk),
        )
        rows = list(later.defer("ties").order_by("batch", "pk")[: limit + 1])
    if has_more := len(rows) > limit:
        del rows[limit:]
        mark = _Bookmark(newest.pk, rows[-1].batch, rows[-1].pk, mark.joined)
    else:
        # The same for every client that is up to date, so they share one cached answer.
        mark = _Bookmark(newest.pk, newest.pk + 1, 0, 0)
    results = [Happening(r.kind, r.slug, r.event, r.renamed_to or None, r.at) for r in rows]
    return News(results, "-".join([*map(str, mark), _seal(mark, newest)]), has_more)


def _read(cursor: str) -> _Bookmark:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise invalid("/since", "This is not a `cursor` from an earlier answer.")
    *numbers, seal = parts.groups()
    mark = _Bookmark(*map(int, numbers))
    named = ChangeBatch.objects.filter(pk=mark.newest).first()
    if named is None or seal != _seal(mark, named):
        raise CursorLost
    # The addresses that were left up to the oldest batch have been forgotten.
    if not ChangeBatch.objects.filter(pk__lt=max(mark.batch, mark.joined + 1)).exists():
        raise CursorLost
    return mark


def _seal(mark: _Bookmark, newest: ChangeBatch) -> str:
    """Covers too what changes every document without any write."""
    site = (_RELEASE, settings.BASE_URL, settings.TIME_ZONE, *site_languages(), *plugin_names)
    sealed = " ".join(map(str, (newest.token, *mark, *site)))
    return hashlib.sha256(sealed.encode()).hexdigest()[:16]
