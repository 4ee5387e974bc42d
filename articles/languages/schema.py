"""Keeps the per-language columns in step with READPATHS_LANGUAGES.

Migrations declare a column for every configured language, so Django's picture of a table always
matches the setting, and `match_columns` makes the real table match that picture before anything
migrates. SQLite rebuilds a table from that picture, so a column outside it would lose its text.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.conf.locale import LANG_INFO
from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from articles.languages import column, stored_languages
from articles.own_apps import own_labels

# A model, the name of one of its columns, and that column's language.
Column = tuple[type[Model], str, str]


def translated(name: str, field: "Field[Any, Any]") -> list[tuple[str, "Field[Any, Any]"]]:
    """For migrations: a translated field, followed by its column in each language."""
    _name, _path, args, options = field.deconstruct()
    options = {**options, "null": True, "blank": True}
    return [
        (name, field),
        *((column(name, code), type(field)(*args, **options)) for code in stored_languages()),
    ]


def match_columns(apps: Apps, using: str, **kwargs: Any) -> None:
    """A `pre_migrate` receiver; `apps` holds the models as far as they are migrated."""
    match_columns_of(apps.get_models(), connections[using])


def column_changes(
    models: Iterable[type[Model]], connection: BaseDatabaseWrapper
) -> tuple[set[Column], set[Column]]:
    """The columns to drop and those to add. Refuses if dropping would lose a language's text."""
    # In the operator's own models, a column like `title_en` is only what their migrations say.
    own = own_labels()
    models = [model for model in models if model._meta.app_label not in own]
    present = {found for model in models for found in _columns_in_table(connection, model)}
    wanted = {found for model in models for found in _columns(model, stored_languages())}
    # All is checked first: these columns are the only sign that the site had the language.
    _require_no_text(connection, models, present - wanted)
    return present - wanted, wanted - present


def match_columns_of(models: Iterable[type[Model]], connection: BaseDatabaseWrapper) -> None:
    leaving, arriving = column_changes(models, connection)
    for model, name, _code in leaving:
        with connection.cursor() as cursor:
            cursor.execute(
                "ALTER TABLE {} DROP COLUMN {}".format(*_quoted(connection, model, name))
            )
    for model, name, _code in arriving:
        with connection.schema_editor() as editor:
            editor.add_field(model, next(f for f in model._meta.fields if f.name == name))


def _columns(model: type[Model], codes: Iterable[str]) -> list[Column]:
    names = {field.name for field in model._meta.fields}
    fields = [name for name in names if column(name, stored_languages()[0]) in names]
    return [(model, column(field, code), code) for code in codes for field in fields]


def _columns_in_table(connection: BaseDatabaseWrapper, model: type[Model]) -> list[Column]:
    if not (possible := _columns(model, LANG_INFO)):
        return []
    with connection.cursor() as cursor:
        described = connection.introspection.get_table_description(cursor, model._meta.db_table)
    names = {each.name for each in described}
    return [(model, name, code) for _model, name, code in possible if name in names]


def _require_no_text(
    connection: BaseDatabaseWrapper, models: list[type[Model]], leaving: set[Column]
) -> None:
    if not (codes := {code for _model, _name, code in leaving}):
        return
    used = {code for model, name, code in leaving if _is_filled(connection, model, name)}
    for snapshot in _live_and_scheduled(models, connection.alias):
        used |= codes.intersection(_languages_in(snapshot))
    if used:
        raise CommandError(
            f"This site has text in “{min(used)}”, which is no longer in READPATHS_LANGUAGES. "
            "Put it back, or add it to READPATHS_RETIRED_LANGUAGES to hide it and keep that."
        )


def _is_filled(connection: BaseDatabaseWrapper, model: type[Model], name: str) -> bool:
    table, name = _quoted(connection, model, name)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {table} WHERE {name} <> '' LIMIT 1")
        return cursor.fetchone() is not None


def _live_and_scheduled(models: list[type[Model]], using: str) -> Iterator[dict[str, Any]]:
    """Found by their fields, as the models of a migration have no base classes."""
    for model in models:
        names = {field.name for field in model._meta.fields}
        rows = model._default_manager.using(using)
        if {"revision", "source_language"} <= names:
            yield from rows.values_list("revision__content", flat=True).iterator(50)
        elif {"draft", "languages"} <= names:
            yield from rows.values_list("draft", flat=True).iterator(50)


def _languages_in(snapshot: dict[str, Any]) -> Iterator[str]:
    for texts in snapshot.get("text", {}).values():
        yield from texts
    for children in snapshot.values():
        for child in children if isinstance(children, list) else ():
            if isinstance(child, dict):
                yield from _languages_in(child)


def _quoted(connection: BaseDatabaseWrapper, model: type[Model], name: str) -> tuple[str, str]:
    return connection.ops.quote_name(model._meta.db_table), connection.ops.quote_name(name)
