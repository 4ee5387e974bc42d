"""The last id that each table gave out.

History names a deleted item by its id, so an id is never given twice, even once its row is gone.
"""

from collections.abc import Mapping

from django.db import connection

IDENTITY_COLUMNS = """
    SELECT table_name, pg_get_serial_sequence(quote_ident(table_name), column_name)
    FROM information_schema.columns WHERE is_identity = 'YES' AND table_schema = current_schema()
"""


def last_ids() -> dict[str, int]:
    """By table name."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT name, coalesce(pg_sequence_last_value(sequence::regclass), 0) "
                f"FROM ({IDENTITY_COLUMNS}) AS found (name, sequence)"
            )
        elif connection.introspection.table_names(cursor):
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            return {}
        return dict(cursor.fetchall())


def continue_after(used: Mapping[str, int]) -> None:
    """Has each table's next id be higher than the one in `used`. No sequence goes back."""
    now, tables = last_ids(), connection.introspection.table_names()
    for table, last in used.items():
        if table in tables and last > now.get(table, 0):
            _set(table, last)


def _set(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                f"SELECT setval(sequence, %s) FROM ({IDENTITY_COLUMNS}) AS found (name, sequence) "
                "WHERE name = %s",
                [last, table],
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
