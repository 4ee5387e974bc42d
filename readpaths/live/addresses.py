"""Where live items are on the site, and which item a slug means."""

import re
from typing import TypeVar
from urllib.parse import quote

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import Http404

from articles.actions.values import UNSTORABLE
from articles.publishing.slugs import known_as

RowT = TypeVar("RowT", bound=Model)

NEEDS_NO_QUOTING = re.compile(r"[a-z0-9/_-]+")


class NotLive(Http404):
    pass


def location(language: str, *segments: str) -> str:
    """A page's URL without the origin. Not reverse(): a path page needs dozens, quickly."""
    url = "/".join(("", language, *segments, ""))
    return url if NEEDS_NO_QUOTING.fullmatch(url) else quote(url)


def absolute(url: str) -> str:
    return f"{settings.BASE_URL}{url}" if url.startswith("/") else url


def live_row(rows: QuerySet[RowT], kind: str, slug: str) -> RowT:
    """The one of `rows` that has `slug`, or once had it."""
    if not UNSTORABLE.search(slug):
        for row in rows.filter(slug=slug):
            return row
        for row in rows.filter(pk=known_as(kind, slug)):
            return row
    raise NotLive
