"""What an answer says about a link, whichever site gave it."""

from http import HTTPStatus
from typing import NamedTuple

from readpaths.models import Cause, Verdict

MISSING = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}
BARRED = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}


class Outcome(NamedTuple):
    status: Verdict
    cause: Cause
    code: int | None = None
    moved_to: str = ""


def unknown(cause: Cause, code: int | None = None) -> Outcome:
    return Outcome(Verdict.UNKNOWN, cause, code)


def judge(code: int, moved_to: str = "") -> Outcome:
    """`code` is the last status. `moved_to` is where permanent redirects led before any other."""
    if 200 <= code < 300 and moved_to:
        return Outcome(Verdict.MOVED, Cause.MOVED, code, moved_to)
    if 200 <= code < 300:
        return Outcome(Verdict.OK, Cause.ANSWERED, code)
    if code in MISSING:
        return Outcome(Verdict.GONE, Cause.MISSING, code)
    if code in BARRED:
        return unknown(Cause.BARRED, code)
    if code == HTTPStatus.TOO_MANY_REQUESTS:
        return unknown(Cause.BUSY, code)
    return unknown(Cause.FAULTY if code >= 500 else Cause.ANSWERED, code)
