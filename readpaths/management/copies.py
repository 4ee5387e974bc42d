"""Copies of the SQLite file, taken before its tables are changed or replaced."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from articles.errors import Refused
from readpaths.management.files import replacing

KEPT = 3


def copy_database(occasion: str) -> Path | None:
    """Of all that is committed. There is none of PostgreSQL, whose files are not ours to copy."""
    if connection.vendor != "sqlite":
        return None
    folder: Path = settings.DATA_DIR / "copies"
    copy = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-before-{occasion}.sqlite3"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        with replacing(copy) as draft:
            _copy_to(draft)
    except (OSError, sqlite3.Error) as error:
        raise Refused(
            f"The database cannot be copied to {folder} before the {occasion}: {error}. "
            "Nothing was changed. Make room there, and try again."
        ) from error
    for old in sorted(folder.glob(f"*-before-{occasion}.sqlite3"))[:-KEPT]:
        if old != copy:
            old.unlink()
    return copy


def _copy_to(file: Path) -> None:
    # Through SQLite, because the latest writes are in its log and not yet in the file.
    with (
        closing(sqlite3.connect(connection.settings_dict["NAME"])) as source,
        closing(sqlite3.connect(file)) as target,
    ):
        source.backup(target)
