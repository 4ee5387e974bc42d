"""Queries that are turned into SQL once. The ORM takes longer to write a small one than to run it.

Only the statement is kept: every call reads the database.
"""

import datetime
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from typing import Any, TypeVar

import orjson
from django.db import connection
from django.db.models import DateTimeField, Expression, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

RowT = TypeVar("RowT", bound=Model)


class Argument(Expression):
    """Stands for the value that each call passes at `position`: a number or a string."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def compiled(query: Callable[..., QuerySet[RowT]]) -> Callable[..., list[RowT]]:
    """Makes `query` return its rows, to be read only. It may select only its model's columns."""

    @lru_cache(maxsize=256)
    def runner(count: int) -> Callable[..., list[RowT]]:
        return _runner(query(*map(Argument, range(count))))

    return lambda *values: runner(len(values))(*values)


def _runner(rows: QuerySet[RowT]) -> Callable[..., list[RowT]]:
    compiler = rows.query.get_compiler(rows.db)
    sql, parameters = compiler.as_sql()
    columns = [column for column, _sql, _alias in compiler.select]
    names = [column.target.attname for column in columns]
    converters = [
        (names[place], _converter(column, steps))
        for place, (steps, column) in compiler.get_converters(columns).items()
    ]
    # By name, which spares SQLite's cursor a slow search through the statement at each call.
    sql %= tuple(f"%(p{index})s" for index in range(len(parameters)))
    named = {f"p{index}": each for index, each in enumerate(parameters)}

    def run(*values: Any) -> list[RowT]:
        given = {
            name: values[p.position] if type(p) is Argument else p for name, p in named.items()
        }
        with connection.cursor() as cursor:
            cursor.execute(sql, given)
            found = cursor.fetchall()
        return [instance(values) for values in found]

    def instance(values: tuple[Any, ...]) -> RowT:
        """As unpickling makes one: `__init__` and its signals cost more than reading the row."""
        row = rows.model.__new__(rows.model)
        row.__dict__ = fields = dict(zip(names, values, strict=True), _state=ModelState())
        for name, convert in converters:
            if fields[name] is not None:
                fields[name] = convert(fields[name])
        return row

    return run


def _converter(column: Any, steps: list[Callable[..., Any]]) -> Callable[[Any], Any]:
    """Django's own steps for JSON and for SQLite's times took a tenth of a path page's time."""
    if isinstance(column.target, JSONField):
        return orjson.loads
    if isinstance(column.target, DateTimeField):
        return lambda moment: datetime.datetime.combine(moment, moment.time(), datetime.UTC)
    return partial(reduce, lambda value, step: step(value, column, connection), steps)
