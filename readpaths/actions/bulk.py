"""Gives many rows each a value of its own."""

from collections.abc import Mapping
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def update_each(model: type[Model], name: str, values: Mapping[int, object]) -> None:
    """`values` are by primary key. `bulk_update` takes ten times as long to build its statement."""
    if not values:
        return
    database = connections[DEFAULT_DB_ALIAS]
    field = cast("Field[Any, Any]", model._meta.get_field(name))
    names = (model._meta.db_table, field.column, model._meta.pk.column)
    table, column, key = (database.ops.quote_name(str(each)) for each in names)
    rows = [(field.get_db_prep_save(value, database), pk) for pk, value in values.items()]
    with database.cursor() as cursor:
        cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE {key} = %s", rows)
