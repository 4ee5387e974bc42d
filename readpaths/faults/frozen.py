"""Tells a PostgreSQL that has stopped answering from one that is working on a slow query.

The system of a frozen server still acknowledges every packet, so no TCP time-out ends the wait,
and a limit on statements is the server's own to enforce. So when a query has been silent for a
while, a second connection asks the server whether it is working on it.
"""

import threading
import time
from collections.abc import Callable, Generator
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import timeout_from_conninfo
from psycopg.errors import ConnectionTimeout

T = TypeVar("T")
_Connection = psycopg.Connection[Any]
_Parameters = dict[str, Any]

_SILENT_SECONDS = 2
_NO_ANSWER = "PostgreSQL does not answer."
_IDLE_ALL_ALONG = f"""
    SELECT 1 FROM pg_stat_activity WHERE pid = %s AND starts_with(state, 'idle')
    AND state_change < now() - interval '{_SILENT_SECONDS} seconds'
"""


class _Lookout:
    """Waits for a frozen server to come back, so that a queue of requests need not, one by one."""

    def __init__(self) -> None:
        self.is_wanted = False
        self.lock = threading.Lock()
        self.thread = threading.Thread()

    def is_waiting(self) -> bool:
        return self.thread.is_alive()

    def start(self, parameters: _Parameters) -> None:
        with self.lock:
            if not self.is_waiting():
                self.thread = threading.Thread(target=self._wait, args=[parameters], daemon=True)
                self.thread.start()

    def _wait(self, parameters: _Parameters) -> None:
        while _ask(parameters, "SELECT 1") is None:
            pass


_lookout = _Lookout()


def give_up_when_frozen() -> None:
    """For a process that serves readers. A job or a command does better to wait and carry on."""
    _lookout.is_wanted = True


def connect_watched(connect: Callable[[_Parameters], T], parameters: _Parameters) -> T:
    if not _lookout.is_wanted:
        return connect(parameters)
    if _lookout.is_waiting():
        raise ConnectionTimeout(_NO_ANSWER)
    try:
        connection: Any = connect(parameters)
    except ConnectionTimeout:
        _lookout.start(parameters)
        raise
    process_id = connection.info.backend_pid
    _limit_silence(connection, _SILENT_SECONDS, lambda: _is_lost(parameters, process_id))
    return connection  # type: ignore[no-any-return]


def _is_lost(parameters: _Parameters, process_id: int) -> bool:
    """Whether the server is frozen, or the query never reached it."""
    if _lookout.is_waiting():
        return True
    rows = _ask(parameters, _IDLE_ALL_ALONG, process_id)
    if rows is None:
        _lookout.start(parameters)
    return rows != []


def _ask(parameters: _Parameters, query: str, *values: object) -> list[Any] | None:
    """The rows, over a connection of its own. None if the server says nothing."""
    try:
        with psycopg.connect(**parameters, autocommit=True) as connection:
            # PgBouncer accepts connections for a frozen server, so the query needs a limit too.
            _limit_silence(connection, timeout_from_conninfo(parameters), lambda: True)
            return connection.execute(query, values).fetchall()
    except ConnectionTimeout:
        return None
    except psycopg.Error:
        # A refusal, such as "too many clients", is a sign of life.
        return []


def _limit_silence(connection: _Connection, seconds: float, is_lost: Callable[[], bool]) -> None:
    """Every exchange with the server, a commit too, is a generator that `wait` drives.

    It sends that whether the socket is ready, at least ten times a second.
    """
    wait = connection.wait

    def watched(exchange: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        deadline, ready, seems_lost = time.monotonic() + seconds, None, False
        while True:
            try:
                wanted = exchange.send(ready)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            ready = yield wanted
            # Not at once when it seems lost, since the answer may have come while we asked.
            if seems_lost and not ready:
                connection.pgconn.finish()
                raise ConnectionTimeout(_NO_ANSWER)
            if ready or time.monotonic() > deadline:
                seems_lost = not ready and is_lost()
                deadline = time.monotonic() + seconds

    connection.wait = lambda gen, *rest, **named: wait(watched(gen), *rest, **named)  # type: ignore[method-assign]
