"""Reads that agree with each other, without a lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the database as the first one did. It waits for no writer, nor any
    writer for it. Within a transaction, that one's own rules hold."""
    connection: Any = transaction.get_connection()
    with ExitStack() as stack:
        if connection.in_atomic_block:
            pass
        elif connection.vendor == "postgresql":
            stack.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        else:
            # `atomic` is set to take SQLite's write lock as it begins. Connecting resets the mode.
            connection.ensure_connection()
            usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
            try:
                stack.enter_context(transaction.atomic())
            finally:
                connection.transaction_mode = usual
        yield
