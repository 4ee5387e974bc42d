"""Talks to the operator's service: waits when it is busy, and words its refusals."""

import json
import math
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.errors import Refused
from readpaths import outbound

# A local model may have to load first, and may have no GPU.
SECONDS = 180.0
# They outlast a limit that is counted by the minute.
PAUSES: tuple[float, ...] = (2, 4, 8, 16, 32)
_LONGEST_PAUSE = 60
# With the time to delete a glossary, it is less than the minute that the admin's pages wait.
SECONDS_IN_A_REQUEST = 45.0
_deadline = ContextVar("deadline", default=math.inf)
_turn = threading.Lock()
_BUSY = {429, 500, 502, 503, 504, 529}
_TOO_LONG = re.compile(r"text limit|character limit|context[ _](length|size|window)|too long")


class Stopped(Refused):
    """The service cannot go on. What it gave before is good."""


class Declined(Stopped):
    """It understood the request, and said no."""


class Unusable(Exception):
    """One text gets no draft, and the others still may. `str(error)` tells a person why."""


@contextmanager
def within_a_request() -> Iterator[None]:
    """A slow service may hold only one of the threads that also serve readers, and not for long."""
    if not _turn.acquire(blocking=False):
        raise Stopped(_("The machine is busy with another text. Try again in a moment."))
    before = _deadline.set(time.monotonic() + SECONDS_IN_A_REQUEST)
    try:
        yield
    finally:
        _deadline.reset(before)
        _turn.release()


def call(method: str, path: str, payload: object = None, *, scheme: str = "") -> Any:
    """The JSON of the answer. With a `scheme`, such as "Bearer", the key is sent as a header."""
    for pause in PAUSES:
        reply = send(method, path, payload, scheme=scheme)
        if reply.status not in _BUSY or _is_out_of_quota(reply):
            break
        if asked := reply.retry_at(24 * 3600):
            pause = max(pause, (asked - timezone.now()).total_seconds())
        if pause > min(_LONGEST_PAUSE, _seconds_left()):
            break
        time.sleep(pause)
    else:
        reply = send(method, path, payload, scheme=scheme)
    if reply.status not in {200, 201}:
        raise _refusal(reply)
    try:
        return json.loads(reply.body)
    except (ValueError, RecursionError):
        raise garbled() from None


def send(method: str, path: str, payload: object = None, *, scheme: str = "") -> outbound.Reply:
    headers = {"Content-Type": "application/json"}
    if scheme and settings.TRANSLATOR_KEY:
        # Never on a GET, which would take it along a redirect.
        assert method != "GET"
        headers["Authorization"] = f"{scheme} {settings.TRANSLATOR_KEY}"
    body = None if payload is None else json.dumps(payload, ensure_ascii=False).encode()
    url = settings.TRANSLATOR_URL + path
    # What was stored at the service is deleted even when the time is up.
    seconds = outbound.SECONDS if method == "DELETE" else min(SECONDS, _seconds_left())
    try:
        return outbound.request(
            method, url, headers=headers, body=body, seconds=seconds, may_be_private=True
        )
    except outbound.Unreachable as error:
        why = _without_key(str(error))
    # Raised out here, so that no log shows the cause, which may quote what was sent.
    raise Stopped(_("The translation service did not answer. %(why)s") % {"why": why})


def garbled() -> Stopped:
    return Stopped(
        _("The translation service's answer could not be read. Check READPATHS_TRANSLATOR_URL.")
    )


def _seconds_left() -> float:
    return _deadline.get() - time.monotonic()


def _is_out_of_quota(reply: outbound.Reply) -> bool:
    # DeepL has a status of its own. OpenAI says 429, as it does when it is only busy.
    return reply.status in {402, 456} or b"insufficient_quota" in reply.body


def _refusal(reply: outbound.Reply) -> Exception:
    if reply.status in {401, 403}:
        # Without its own words, which may hold a part of the key.
        return Declined(_("The translation service refused READPATHS_TRANSLATOR_KEY."))
    if _is_out_of_quota(reply):
        return Declined(_("The translation service's quota is used up."))
    if reply.status in {429, 529}:
        return Stopped(_("The translation service has had too many requests. Try again later."))
    if reply.status in outbound.REDIRECTS:
        return Stopped(_("The translation service has moved. Correct READPATHS_TRANSLATOR_URL."))
    words = _message_in(reply.body)
    blames_text = reply.status == 400 and _TOO_LONG.search(words) and "max_tokens" not in words
    if reply.status == 413 or blames_text:
        return too_long()
    message = _("The translation service answered with error %(status)s. %(words)s")
    return Declined((message % {"status": reply.status, "words": words}).strip())


def too_long() -> Unusable:
    return Unusable(_("It is longer than the translation service allows."))


def _message_in(body: bytes) -> str:
    with suppress(ValueError, RecursionError):
        found = json.loads(body)
        for name in ("error", "message"):
            found = found.get(name, found) if isinstance(found, dict) else found
        if isinstance(found, str):
            return "".join(filter(str.isprintable, " ".join(_without_key(found).split())))[:200]
    return ""


def _without_key(text: str) -> str:
    return text.replace(settings.TRANSLATOR_KEY, "…") if settings.TRANSLATOR_KEY else text
