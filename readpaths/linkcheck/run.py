"""One check of many links, which stores each result as it comes."""

import contextlib
import datetime
import threading
from collections.abc import Generator

from django.db.models import Q

from readpaths.linkcheck import external, internal
from readpaths.linkcheck.hosts import MAY_ASK_FOR_QUIET
from readpaths.linkcheck.records import count_unresolved, record
from readpaths.models import Cause, Link, Verdict
from readpaths.models.links import MentionQuerySet


def check(
    mentions: MentionQuerySet, began_at: datetime.datetime, stopping: threading.Event
) -> Generator[tuple[int, int]]:
    """Checks the links not checked since `began_at`. Yields how many are done, and of how many."""
    urls = _unchecked(mentions, began_at)
    with contextlib.closing(_outcomes(urls, stopping)) as outcomes:
        for done, (url, outcome) in enumerate(outcomes, 1):
            record(url, outcome)
            yield done, len(urls)
    if not stopping.is_set():
        count_unresolved(began_at)


def recheck_internal_findings() -> None:
    """Dismissed ones too: they may have changed into something that is worth a look."""
    for url in list(
        Link.objects.internal().exclude(status=Verdict.OK).values_list("url", flat=True)
    ):
        record(url, internal.outcome_of(url))


def _unchecked(mentions: MentionQuerySet, began_at: datetime.datetime) -> list[str]:
    done = Link.objects.filter(checked_at__gte=began_at)
    urls = set(mentions.exclude(link__in=done).values_list("url", flat=True).distinct())
    # These go last, or the same few would have their host's other links skipped every time.
    slow = Link.objects.filter(Q(cause=Cause.TIMEOUT) | Q(code__in=MAY_ASK_FOR_QUIET))
    last = urls.intersection(slow.values_list("url", flat=True))
    return [*sorted(urls - last), *sorted(last)]


def _outcomes(urls: list[str], stopping: threading.Event) -> Generator[external.Result]:
    for url in urls:
        if url.startswith("/") and not stopping.is_set():
            yield url, internal.outcome_of(url)
    yield from external.outcomes([url for url in urls if not url.startswith("/")], stopping)
