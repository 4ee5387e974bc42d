"""SQLite goes on writing to a file that was deleted or replaced, and all of that would be lost."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from readpaths.faults.patience import WRITES

T = TypeVar("T")

# The file that this process started with, and its inode.
_guarded: dict[Path, int] = {}


def guard_file() -> None:
    """For a process that keeps its connections open and acknowledges writes."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        _guarded[file] = file.stat().st_ino
        connection_created.connect(_watch)


def require_same_file() -> None:
    for file, inode in _guarded.items():
        if not file.exists() or file.stat().st_ino != inode:
            raise OperationalError(f"{file} was deleted or replaced. Restart the server.")


def _watch(connection: BaseDatabaseWrapper, **_: object) -> None:
    try:
        require_same_file()
    except OperationalError:
        # This thread would otherwise serve another database than the others.
        connection.close()
        raise
    if _check_first not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _check_first)


def _check_first(execute: Callable[..., T], sql: str, *rest: Any) -> T:
    if sql.lstrip().startswith(WRITES) and not connection.in_atomic_block:
        require_same_file()
    return execute(sql, *rest)
