"""SQLite goes on writing to a file that was deleted or replaced, and all of that would be lost."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from readpaths.patience import WRITES

T = TypeVar("T")

_opened: WeakKeyDictionary[BaseDatabaseWrapper, int | None] = WeakKeyDictionary()


def guard_writes() -> None:
    """For a process that keeps its connections open and acknowledges writes."""
    connection_created.connect(_watch)


def require_same_file() -> None:
    database = connections[DEFAULT_DB_ALIAS]
    if database in _opened and _opened[database] != _inode(database):
        raise OperationalError(
            f"{database.settings_dict['NAME']} was deleted or replaced. Restart the server."
        )


def _watch(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite":
        _opened[connection] = _inode(connection)
        if _check_first not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, _check_first)


def _check_first(execute: Callable[..., T], sql: str, *rest: Any) -> T:
    if sql.lstrip().startswith(WRITES) and not connections[DEFAULT_DB_ALIAS].in_atomic_block:
        require_same_file()
    return execute(sql, *rest)


def _inode(database: BaseDatabaseWrapper) -> int | None:
    try:
        return Path(database.settings_dict["NAME"]).stat().st_ino
    except FileNotFoundError:
        return None
