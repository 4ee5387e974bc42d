"""How far an import has come. In a row, nobody would see that until its transaction ended.

On PostgreSQL the worker renames its connection, which every server sees at once. The servers of
an SQLite site share a data folder, so there it writes a file.
"""

import datetime
import pathlib
import time
from contextlib import suppress

from django.conf import settings
from django.db import connection

from readpaths.models import Import


def note(upload: Import, done: int, total: int) -> None:
    text = f"{_label(upload)} {done} {total}"
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('application_name', %s, false)", [text])
    else:
        draft = _file().with_suffix(f".{upload.pk}")
        draft.write_text(text)
        draft.replace(_file())


def read(upload: Import, within: datetime.timedelta) -> tuple[int, int] | None:
    """How much is done, and of how much, unless its worker has gone or been silent too long."""
    for text in _notes(within):
        if text.startswith(_label(upload)):
            done, total = text.split()[-2:]
            return int(done), int(total)
    return None


def forget() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("RESET application_name")
    else:
        _file().unlink(missing_ok=True)


def _notes(within: datetime.timedelta) -> list[str]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Within a transaction, that view would repeat its first answer.
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            cursor.execute("SELECT application_name FROM pg_stat_activity")
            return [name for (name,) in cursor if name]
    with suppress(FileNotFoundError):
        if _file().stat().st_mtime > time.time() - within.total_seconds():
            return [_file().read_text()]
    return []


def _label(upload: Import) -> str:
    return f"import {upload.pk}"


def _file() -> pathlib.Path:
    """One is enough, since SQLite lets one import write at a time."""
    return pathlib.Path(settings.DATA_DIR, "import-progress")
