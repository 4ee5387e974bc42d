"""The faults that are no bug and no mistake, and that pass: what they are, and what to say."""

import enum
import errno

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

RETRY_SECONDS = 5


class Outage(enum.StrEnum):
    BUSY = "busy"
    FULL = "full"
    AWAY = "away"

    @property
    def message(self) -> str:
        if self is Outage.BUSY:
            return _("The site is busy with a long change, such as an import. Try again shortly.")
        if self is Outage.FULL:
            return _("The server's disk is full. Try again once there is room.")
        return _("The database cannot be used at the moment. Try again shortly.")


NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE. The first match counts.
CODES = {
    Outage.BUSY: ("SQLITE_BUSY", "55P03", "40P01"),
    Outage.FULL: ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100"),
    Outage.AWAY: (
        *("SQLITE_CANTOPEN", "SQLITE_CORRUPT", "SQLITE_IOERR", "SQLITE_NOTADB"),
        *("08", "53300", "57P"),
    ),
}


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.FULL if error.errno in NO_ROOM else None
    if not isinstance(error, DatabaseError):
        return None
    if code := _code(error.__cause__):
        return next((outage for outage, codes in CODES.items() if code.startswith(codes)), None)
    # There is no code when there was no server to give one.
    return Outage.AWAY if isinstance(error, OperationalError | InterfaceError) else None


def _code(cause: BaseException | None) -> str | None:
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
