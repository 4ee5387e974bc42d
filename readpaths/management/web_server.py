"""Granian's own command, with worker processes that can be stopped from their first moment.

A worker is forked with the handlers of Granian's main process, and sets its own only once Django
has loaded. A SIGTERM in between would be swallowed, and the worker killed after the time-out.
"""

import os
import signal

from granian.cli import entrypoint

from readpaths.management.supervisor import STOP_SIGNALS, follow_parent


def _hold_signals() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)


def _release_signals() -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _begin_worker() -> None:
    follow_parent()
    _release_signals()


if __name__ == "__main__":
    os.register_at_fork(
        before=_hold_signals, after_in_parent=_release_signals, after_in_child=_begin_worker
    )
    entrypoint()  # type: ignore[no-untyped-call]
