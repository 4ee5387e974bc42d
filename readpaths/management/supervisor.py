"""Runs the server and the job worker as child processes, and takes them along when it stops."""

import ctypes
import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence

logger = logging.getLogger(__name__)

PR_SET_PDEATHSIG = 1
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE_SECONDS = 40
# Between two starts of the worker, so that one that cannot start does not hog a processor.
RESTART_SECONDS = 5


def supervise(
    server: Sequence[str],
    worker: Sequence[str],
    environment: Mapping[str, str],
    announce: Callable[[], bool],
) -> int:
    """Returns when told to stop, with 0, or when the server ends by itself, with its exit code.

    `announce` is called until it says that it has found the server ready.
    """
    stopping = stop_signal()
    serving, working = _start(server, environment), _start(worker, environment)
    started, is_announced = time.monotonic(), False
    while not stopping.wait(0.2 if is_announced else 0.02) and serving.poll() is None:
        is_announced = is_announced or announce()
        if working.poll() is not None and time.monotonic() - started > RESTART_SECONDS:
            logger.warning("The job worker ended with code %s. Restarting it.", working.returncode)
            working, started = _start(worker, environment), time.monotonic()
    _stop(serving, working)
    return 0 if stopping.is_set() else serving.returncode or 1


def stop_signal() -> threading.Event:
    """An event that is set when this process is told to stop."""
    stopping = threading.Event()
    for number in STOP_SIGNALS:
        # From a thread: a handler may interrupt a wait that holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stopping.set).start())
    return stopping


def _start(command: Sequence[str], environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, env=environment, preexec_fn=follow_parent)


def follow_parent() -> None:
    """For a new child, until it has handlers of its own."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Ctrl-C reaches every process of the terminal. The parent passes it on as SIGTERM.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Even a parent that is killed outright should leave no child holding the port.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def _stop(*children: subprocess.Popen[bytes]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
