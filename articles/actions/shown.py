"""The guard around publishing, scheduling, discarding and restoring."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from articles.actions.items import lock, lock_all
from articles.models import Article, Publishable
from articles.publishing.shown import Shown
from articles.publishing.version import lock_site


@contextmanager
def as_shown(
    shown: Shown | None, item: Publishable, along: Iterable[Article] = ()
) -> Iterator[None]:
    """The actions inside share its transaction and its locks, so they work on what it checked."""
    with transaction.atomic():
        lock_site()
        locked = [lock(item), *lock_all(Article, (article.pk for article in along))]
        if shown:
            shown.require(locked)
        yield
