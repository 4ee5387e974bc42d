"""Tables as JSON lines: first the names of the columns, then a list of values for each row.

The models are those of the migrations, so no manager, signal or `save()` alters a row on its way.
"""

import base64
import itertools
import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

# Every table is kept but these, so that no new one can be forgotten. They hold what passes, such
# as sessions, lock-outs, queued jobs and waiting uploads, or what a restore builds anew.
PASSING_APPS = {"axes", "django_tasks_database", "sessions"}
PASSING_MODELS = {
    "readpaths.changebatch",
    "readpaths.draftingrun",
    "readpaths.draftwords",
    "readpaths.heartbeat",
    "readpaths.import",
    "readpaths.livechange",
    "readpaths.presence",
    "readpaths.receipt",
    "readpaths.searchentry",
    "readpaths.uploadpart",
    "readpaths.usage",
}
# Few, because a row can hold a megabyte in each language.
BATCH = 50


def tables_of(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def is_kept(model: type[Model]) -> bool:
    meta = model._meta
    return meta.app_label not in PASSING_APPS and meta.label_lower not in PASSING_MODELS


def dump(model: type[Model]) -> Iterator[bytes]:
    with connection.cursor() as cursor:
        described = connection.introspection.get_table_description(cursor, model._meta.db_table)
    # A language that has only just been added to the setting has no columns yet.
    present = {column.name for column in described}
    fields = {name: field for name, field in _fields(model).items() if name in present}
    rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields.values()))
    for row in itertools.chain([list(fields)], rows.iterator(BATCH)):
        yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


def load(model: type[Model], lines: Iterable[bytes]) -> Iterator[int]:
    """Replaces the table's rows. Yields how many it has added, batch by batch."""
    rows, known = map(json.loads, lines), _fields(model)
    columns: list[str] = next(rows, [])
    fields = [known[name] for name in columns]
    # The connection itself: looking it up for every value would double the time.
    database = connections[DEFAULT_DB_ALIAS]
    table, *names = map(database.ops.quote_name, [model._meta.db_table, *columns])
    insert = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"

    def prepared(row: list[Any]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(field.to_python(value), database) for field, value in pairs]

    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := [prepared(row) for row in itertools.islice(rows, BATCH)]:
            cursor.executemany(insert, batch)
            yield len(batch)
        if database.vendor == "postgresql":
            # Or it would plan the rest of the restore as if the table were empty.
            cursor.execute(f"ANALYZE {table}")


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not getattr(field, "generated", False)}


def _as_text(value: object) -> str:
    """As `to_python` reads it back. Django's own encoder would drop the microseconds."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
