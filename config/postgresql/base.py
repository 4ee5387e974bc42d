from typing import Any

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

from readpaths.faults.frozen import connect_watched


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        return connect_watched(super().get_new_connection, conn_params)

    def chunked_cursor(self) -> CursorWrapper:
        """A cursor on the server only within a transaction: PgBouncer may change servers after it.

        DISABLE_SERVER_SIDE_CURSORS would have a backup hold a whole table in memory.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
