"""Asks one other site for its links, politely. Nothing here touches the database."""

import datetime
import re
import threading
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import urldefrag, urlsplit

from django.utils import timezone

from readpaths import outbound
from readpaths.linkcheck.outcomes import Outcome, judge, unknown
from readpaths.models import Cause, Verdict

ANSWER_SECONDS = 10.0
PAUSE_SECONDS = 0.5
# A Retry-After up to this is waited out.
SHORT_WAIT_SECONDS = 15
LONGEST_WAIT_SECONDS = 30 * 24 * 3600
STALLS_IN_A_ROW = 3

MAY_ASK_FOR_QUIET = {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE}
LOGIN = re.compile(
    r"[/.](log[-_]?(in|on)|sign[-_]?in|sso|o?auth2?|authorize|wp-login)([/.]|$)", re.I
)
CAUSES: dict[type[outbound.Unreachable], Cause] = {
    outbound.UnknownHost: Cause.NO_HOST,
    outbound.ResolverFault: Cause.RESOLVER,
    outbound.PrivateAddress: Cause.PRIVATE,
    outbound.InvalidAddress: Cause.INVALID,
    outbound.TimedOut: Cause.TIMEOUT,
    outbound.TooManyRedirects: Cause.LOOP,
    outbound.TlsFault: Cause.TLS,
}


class Stopped(Exception):
    """The check ended while a link was waiting for its turn."""


@dataclass
class Host:
    name: str
    # Until when each host wants to be left alone. Shared, since a redirect can lead to another.
    quiet: dict[str, datetime.datetime]
    stopping: threading.Event
    stalls: int = field(default=0, init=False)
    pause: float = field(default=0, init=False)

    def check(self, url: str) -> Outcome:
        if self._seconds_of_quiet() > SHORT_WAIT_SECONDS:
            return unknown(Cause.BUSY)
        if self.stalls >= STALLS_IN_A_ROW:
            return unknown(Cause.SKIPPED)
        outcome = self._ask("HEAD", url)
        # Many servers refuse, drop or mistake HEAD, so only its good news is believed.
        if outcome.status not in {Verdict.OK, Verdict.MOVED}:
            outcome = self._ask_again(url, outcome)
        has_stalled = outcome.cause == Cause.TIMEOUT or self._seconds_of_quiet() > 0
        self.stalls = self.stalls + 1 if has_stalled else 0
        return outcome

    def _ask_again(self, url: str, outcome: Outcome) -> Outcome:
        """With GET, and once more if that is the first to be told to wait a moment."""
        has_waited = self._seconds_of_quiet() > 0
        if self._seconds_of_quiet() <= SHORT_WAIT_SECONDS:
            outcome = self._ask("GET", url)
        if not has_waited and 0 < self._seconds_of_quiet() <= SHORT_WAIT_SECONDS:
            outcome = self._ask("GET", url)
        return outcome

    def _ask(self, method: str, url: str) -> Outcome:
        if self.stopping.wait(max(self.pause, min(self._seconds_of_quiet(), SHORT_WAIT_SECONDS))):
            raise Stopped
        self.pause = PAUSE_SECONDS
        try:
            reply = outbound.request(method, url, seconds=ANSWER_SECONDS, max_bytes=0)
        except outbound.Unreachable as error:
            return unknown(CAUSES.get(type(error), Cause.CONNECTION))
        if reply.status in MAY_ASK_FOR_QUIET and (until := reply.retry_at(LONGEST_WAIT_SECONDS)):
            self.quiet[host_of(reply.url)] = until
        return _outcome_of(url, reply)

    def _seconds_of_quiet(self) -> float:
        now = timezone.now()
        return (self.quiet.get(self.name, now) - now).total_seconds()


def host_of(url: str) -> str:
    """With its port, if it names one. Empty if the URL cannot be read."""
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""


def _outcome_of(url: str, reply: outbound.Reply) -> Outcome:
    target = urldefrag(reply.moved_to).url
    outcome = judge(reply.status, "" if target == url else target)
    if outcome.status == Verdict.MOVED and _is_login(reply.url) and not _is_login(url):
        return unknown(Cause.LOGIN, reply.status)
    return outcome


def _is_login(url: str) -> bool:
    return bool(LOGIN.search(url.partition("?")[0]))
