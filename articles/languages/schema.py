"""Keeps the per-language columns in step with READPATHS_LANGUAGES.

Migrations declare a column for every configured language, so Django's picture of a table always
matches the setting, and `match_columns` makes the real table match that picture before anything
migrates. SQLite rebuilds a table from that picture, so a column outside it would lose its text.
"""

from collections.abc import Iterable
from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.conf.locale import LANG_INFO
from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from articles.languages import column, stored_languages


def translated(name: str, field: "Field[Any, Any]") -> list[tuple[str, "Field[Any, Any]"]]:
    """For migrations: a translated field, followed by its column in each language."""
    _name, _path, args, options = field.deconstruct()
    options = {**options, "null": True, "blank": True}
    return [
        (name, field),
        *((column(name, code), type(field)(*args, **options)) for code in stored_languages()),
    ]


def match_columns(app_config: AppConfig, apps: Apps, using: str, **kwargs: Any) -> None:
    """A `pre_migrate` receiver; `apps` holds the models as far as they are migrated."""
    own = (model for model in apps.get_models() if model._meta.app_label == app_config.label)
    match_columns_of(own, connections[using])


def match_columns_of(models: Iterable[type[Model]], connection: BaseDatabaseWrapper) -> None:
    for model in models:
        if fields := _translated_fields(model):
            _match_table(connection, model, fields)


def _translated_fields(model: type[Model]) -> list[str]:
    names = {field.name for field in model._meta.fields}
    return sorted(name for name in names if column(name, stored_languages()[0]) in names)


def _match_table(connection: BaseDatabaseWrapper, model: type[Model], fields: list[str]) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        present = {c.name for c in connection.introspection.get_table_description(cursor, table)}
    for name, code in ((column(field, code), code) for field in fields for code in LANG_INFO):
        if name in present and code not in stored_languages():
            _drop_if_empty(connection, table, name, code)
        elif name not in present and code in stored_languages():
            with connection.schema_editor() as editor:
                editor.add_field(model, next(f for f in model._meta.fields if f.name == name))


def _drop_if_empty(connection: BaseDatabaseWrapper, table: str, name: str, code: str) -> None:
    table, name = connection.ops.quote_name(table), connection.ops.quote_name(name)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {table} WHERE {name} <> '' LIMIT 1")
        if cursor.fetchone():
            raise CommandError(
                f"This site has text in “{code}”, which is no longer in READPATHS_LANGUAGES. "
                "Put it back, or add it to READPATHS_RETIRED_LANGUAGES to hide it and keep that."
            )
        cursor.execute(f"ALTER TABLE {table} DROP COLUMN {name}")
