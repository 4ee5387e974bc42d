"""Runs the server as a child process, and takes it along when told to stop."""

import ctypes
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence

PR_SET_PDEATHSIG = 1
GRACE_SECONDS = 40


def supervise(server: Sequence[str], environment: Mapping[str, str]) -> int:
    """Returns when told to stop, with 0, or when the server ends by itself, with its exit code."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    child = _start(server, environment)
    while not stopping.wait(0.2) and child.poll() is None:
        pass
    _stop(child)
    return 0 if stopping.is_set() else child.returncode or 1


def _start(command: Sequence[str], environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, env=environment, preexec_fn=_end_with_parent)


def _end_with_parent() -> None:
    # Even a parent that is killed outright should leave no child holding the port.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.terminate()
    try:
        child.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
