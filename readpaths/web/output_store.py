"""The folder in which all workers keep large outputs, up to a total size.

A file's name holds all that its content depends on, so none is ever changed or has to be cleared.
"""

import fcntl
import hashlib
import logging
import os
import shutil
import sysconfig
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from django.conf import settings

from articles.errors import Unavailable
from articles.own_apps import own_apps
from articles.publishing.version import content_version

logger = logging.getLogger(__name__)

_MB = 1024 * 1024
# Left free on the disk, for the database and uploads.
_SPARE_BYTES = 200 * _MB
_PATIENCE_SECONDS = 120
_UNFINISHED = "unfinished"


def output_name(address: str) -> str:
    """Call it before reading content: an output made during a write then has the old version."""
    digest = hashlib.sha256(repr((_installation(), address)).encode()).hexdigest()
    return f"{content_version()}-{digest}"


def open_output(name: str) -> BinaryIO | None:
    """It stays readable even if it is removed meanwhile."""
    path = settings.OUTPUT_CACHE_DIR / name
    try:
        made = path.stat().st_mtime
        # So a restart renews everything, as it does in the page cache: after a write that went
        # round the actions, or a power cut that left a file incomplete.
        if made < settings.STARTED_AT:
            return None
        os.utime(path, (time.time(), made))
        return path.open("rb")
    except OSError:
        return None


@contextmanager
def turn_to_make(name: str) -> Iterator[None]:
    """One thread of one worker at a time. Names share 256 locks, so that those do not pile up."""
    with ExitStack() as stack:
        # Where not even a lock can be stored, each request makes its own.
        with suppress(OSError):
            stack.enter_context(_locked(name[-2:]))
        yield


def keep_output(name: str, pieces: Sequence[bytes]) -> None:
    """Keeps it whole or not at all."""
    folder, size = settings.OUTPUT_CACHE_DIR, sum(map(len, pieces))
    room = settings.OUTPUT_CACHE_MB * _MB - size
    if room < 0:
        logger.warning("An output of %d bytes is more than READPATHS_OUTPUT_CACHE_MB.", size)
        return
    versions = {name.partition("-")[0], content_version()}
    try:
        with _locked("folder"):
            _trim(room, versions)
            if shutil.disk_usage(folder).free < size + _SPARE_BYTES:
                raise OSError("The disk is nearly full.")
            try:
                with (folder / _UNFINISHED).open("wb") as file:
                    file.writelines(pieces)
                (folder / _UNFINISHED).replace(folder / name)
            finally:
                (folder / _UNFINISHED).unlink(missing_ok=True)
    except OSError as error:
        logger.warning("A large output could not be kept in %s: %s", folder, error)


def _trim(room: int, versions: set[str]) -> None:
    """Removes other versions and what a kill has left, then the least recently asked for."""
    files = {path: path.stat() for path in settings.OUTPUT_CACHE_DIR.iterdir() if path.is_file()}
    for path in sorted(files, key=lambda path: files[path].st_atime, reverse=True):
        if is_current := path.name.partition("-")[0] in versions:
            room -= files[path].st_size
        if not is_current or room < 0:
            path.unlink()


@contextmanager
def _locked(name: str) -> Iterator[None]:
    """The system frees the lock of a process that is killed."""
    folder = settings.OUTPUT_CACHE_DIR / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with (folder / name).open("a") as file:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() > deadline:
                raise Unavailable("This file is still being made. Try again shortly.")
            time.sleep(0.02)
        yield


@cache
def _installation() -> object:
    """Tells apart processes that run side by side with other code, libraries or settings."""
    folders = [settings.ROOT_DIR / package for package in ("articles", "config", "readpaths")]
    folders += [settings.TEMPLATES_DIR, settings.OWN_TEMPLATES_DIR, settings.OWN_LOCALE_DIR]
    folders += (Path(app.path) for app in own_apps())
    paths = list(Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    paths += (path for top in folders for path in top.rglob("*.*") if path.suffix != ".pyc")
    changed = max(path.stat().st_ctime for path in paths if path.exists())
    if changed > settings.STARTED_AT:
        # This process may have loaded either state of the files, so it shares with no other.
        return uuid.uuid4()
    return changed, sorted(each for each in os.environ.items() if each[0].startswith("READPATHS_"))
