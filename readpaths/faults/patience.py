"""How long a web worker's threads wait for a lock in the database.

An import can hold one for minutes. If every thread with a write waited for it, none would be left
for readers. So one thread waits long, and the others give up once the queue has stopped moving.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from readpaths.faults.outages import Outage, outage_of

T = TypeVar("T")

# In seconds: for the first in line, for the others, and for a write that can be done without.
LONG, SHORT, MOMENT = 20.0, 3.0, 0.1
WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

_is_optional = ContextVar("is_optional", default=False)


class Line:
    """The threads of this process that want a lock."""

    def __init__(self) -> None:
        self.first = threading.Lock()
        self.first_since = 0.0
        self.skipping_until = 0.0

    @contextmanager
    def patience(self) -> Iterator[float]:
        if _is_optional.get():
            yield MOMENT
        elif not self.first.acquire(blocking=False):
            yield MOMENT if 0 < self.first_since < time.monotonic() - SHORT else SHORT
        else:
            self.first_since = time.monotonic()
            try:
                yield LONG
            finally:
                self.first_since = 0.0
                self.first.release()


_line = Line()


def ration_waiting() -> None:
    """For a process that serves readers."""
    connection_created.connect(_watch)
    if connection.vendor == "postgresql":
        # Here, so that a site on SQLite does not load the driver.
        from readpaths.faults.frozen import give_up_when_frozen

        give_up_when_frozen()


def if_possible(write: Callable[[], T]) -> T | None:
    """For a read's bookkeeping, which must not fail or delay it. None if it was left undone."""
    if time.monotonic() < _line.skipping_until:
        return None
    token = _is_optional.set(True)
    try:
        return write()
    except DatabaseError as error:
        if outage_of(error) not in (Outage.BUSY, Outage.FULL):
            raise
        _line.skipping_until = time.monotonic() + SHORT
        return None
    finally:
        _is_optional.reset(token)


def is_write_locked() -> bool:
    """Whether a long write keeps all others out, which only happens on SQLite."""
    return connection.vendor == "sqlite" and not if_possible(transaction.atomic(lambda: True))


def _watch(connection: BaseDatabaseWrapper, **_: object) -> None:
    wrapper = _on_sqlite if connection.vendor == "sqlite" else _on_postgresql
    if wrapper not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, wrapper)


def _on_postgresql(execute: Callable[..., T], sql: str, *rest: Any) -> T:
    # Every action begins by locking a row.
    if " FOR UPDATE" not in sql:
        return execute(sql, *rest)
    with _line.patience() as seconds:
        with connection.wrap_database_errors:
            connection.connection.execute(f"SET LOCAL lock_timeout = {seconds * 1000:.0f}")
        return execute(sql, *rest)


def _on_sqlite(execute: Callable[..., T], sql: str, *rest: Any) -> T:
    # A transaction has the lock from its BEGIN, unless it only reads.
    if not sql.lstrip().startswith(WRITES) or connection.in_atomic_block or sql == "BEGIN DEFERRED":
        return execute(sql, *rest)
    with _line.patience() as seconds, connection.wrap_database_errors:
        return _while_others_commit(partial(execute, sql, *rest), connection.connection, seconds)


def _while_others_commit(write: Callable[[], T], sqlite: sqlite3.Connection, seconds: float) -> T:
    """SQLite has no fair queue, so a writer can lose to short ones many times in a row."""
    sqlite.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
    deadline = time.monotonic() + LONG
    try:
        while True:
            seen = _last_commit(sqlite)
            try:
                return write()
            except OperationalError as error:
                is_moving = outage_of(error) is Outage.BUSY and _last_commit(sqlite) != seen
                if not is_moving or time.monotonic() > deadline:
                    raise
    finally:
        sqlite.execute(f"PRAGMA busy_timeout = {LONG * 1000:.0f}")


def _last_commit(sqlite: sqlite3.Connection) -> object:
    return sqlite.execute("PRAGMA data_version").fetchall()
