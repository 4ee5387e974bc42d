"""Granian's own command, with worker processes that can be stopped from their first moment.

A worker is forked with the handlers of Granian's main process, and sets its own only once Django
has loaded. A SIGTERM in between would be swallowed, and the worker killed after the time-out.
"""

import asyncio
import os
import signal
from collections.abc import Callable
from contextvars import Context
from typing import Any

from granian import _futures
from granian.cli import entrypoint

from readpaths.management.supervisor import STOP_SIGNALS, follow_parent


def _hold_signals() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)


def _release_signals() -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _begin_worker() -> None:
    follow_parent()
    _release_signals()


def _begin_at_once(
    loop: asyncio.AbstractEventLoop, context: Context, application: Callable[[Any], Any]
) -> Callable[[Any], None]:
    """In place of Granian's scheduler, which hands every request to the event loop's thread.

    That costs more than sending a cached page, so a request goes there only when it first pauses.
    """

    def carry_on(answering: Any, request: Any) -> None:
        request.taskref(loop.create_task(answering))

    def begin(request: Any) -> None:
        answering = application(request)
        try:
            answering.send(None)
        except StopIteration:
            return
        loop.call_soon_threadsafe(carry_on, answering, request, context=context)

    return begin


if __name__ == "__main__":
    _futures._cbsched_aioschedule = _begin_at_once
    os.register_at_fork(
        before=_hold_signals, after_in_parent=_release_signals, after_in_child=_begin_worker
    )
    entrypoint()  # type: ignore[no-untyped-call]
