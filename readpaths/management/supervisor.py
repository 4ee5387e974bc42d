"""Runs the server and the job worker as child processes, and takes them along when it stops."""

import ctypes
import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence

logger = logging.getLogger(__name__)

PR_SET_PDEATHSIG = 1
GRACE_SECONDS = 40
# Between two starts of the worker, so that one that cannot start does not hog a processor.
RESTART_SECONDS = 5


def supervise(server: Sequence[str], worker: Sequence[str], environment: Mapping[str, str]) -> int:
    """Returns when told to stop, with 0, or when the server ends by itself, with its exit code."""
    stopping = stop_signal()
    serving, working = _start(server, environment), _start(worker, environment)
    started = time.monotonic()
    while not stopping.wait(0.2) and serving.poll() is None:
        if working.poll() is not None and time.monotonic() - started > RESTART_SECONDS:
            logger.warning("The job worker ended with code %s. Restarting it.", working.returncode)
            working, started = _start(worker, environment), time.monotonic()
    _stop(serving, working)
    return 0 if stopping.is_set() else serving.returncode or 1


def stop_signal() -> threading.Event:
    """An event that is set when this process is told to stop."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # From a thread: a handler may interrupt a wait that holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stopping.set).start())
    return stopping


def _start(command: Sequence[str], environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, env=environment, preexec_fn=_end_with_parent)


def _end_with_parent() -> None:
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
