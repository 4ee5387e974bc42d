"""Asks a few hosts at a time. Threads wait for the network, and the caller alone writes."""

import contextlib
import datetime
import logging
import queue
import threading
from collections import defaultdict
from collections.abc import Generator, Sequence

from django.utils import timezone

from readpaths.linkcheck.hosts import Host, Stopped, host_of
from readpaths.linkcheck.outcomes import Outcome, unknown
from readpaths.models import Cause, QuietHost

logger = logging.getLogger(__name__)

HOSTS_AT_ONCE = 6
POLL_SECONDS = 0.2

Result = tuple[str, Outcome]


def outcomes(urls: Sequence[str], stopping: threading.Event) -> Generator[Result]:
    """As they come in, until all have or `stopping` is set."""
    stored = dict(QuietHost.objects.filter(until__gt=timezone.now()).values_list("name", "until"))
    quiet, over = dict(stored), threading.Event()
    visits, results = queue.SimpleQueue[tuple[Host, list[str]]](), queue.SimpleQueue[Result]()
    for name, its_urls in _by_host(urls):
        visits.put((Host(name, quiet, over), its_urls))
    for _ in range(min(HOSTS_AT_ONCE, visits.qsize())):
        # Daemons, so that a site that stalls cannot keep the process from ending.
        threading.Thread(target=_visit, args=(visits, results), daemon=True).start()
    left = len(urls)
    try:
        while left and not stopping.is_set():
            with contextlib.suppress(queue.Empty):
                result = results.get(timeout=POLL_SECONDS)
                _remember(quiet, stored)
                left -= 1
                yield result
    finally:
        over.set()


def _by_host(urls: Sequence[str]) -> list[tuple[str, list[str]]]:
    """The host with the most links first, as it takes longest."""
    groups = defaultdict(list)
    for url in urls:
        groups[host_of(url)].append(url)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def _visit(
    visits: queue.SimpleQueue[tuple[Host, list[str]]], results: queue.SimpleQueue[Result]
) -> None:
    with contextlib.suppress(queue.Empty, Stopped):
        while True:
            host, urls = visits.get_nowait()
            for url in urls:
                results.put((url, _outcome(host, url)))


def _outcome(host: Host, url: str) -> Outcome:
    try:
        return host.check(url)
    except Stopped:
        raise
    except Exception:
        # Without an outcome for each link, the check would never end.
        logger.exception("The link %r could not be checked.", url)
        return unknown(Cause.CONNECTION)


def _remember(quiet: dict[str, datetime.datetime], stored: dict[str, datetime.datetime]) -> None:
    for name, until in quiet.copy().items() - stored.items():
        QuietHost.objects.update_or_create(name=name, defaults={"until": until})
        stored[name] = until
