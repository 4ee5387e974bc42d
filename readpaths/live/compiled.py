"""Queries that are turned into SQL once. The ORM takes longer to write a small one than to run it.

Only the statement is kept: every call reads the database.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet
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
    converters = compiler.get_converters(columns)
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
        converted = compiler.apply_converters(found, converters)
        return [_instance(rows.model, zip(names, row, strict=True)) for row in converted]

    return run


def _instance(model: type[RowT], values: Iterable[tuple[str, Any]]) -> RowT:
    """As unpickling makes one: `__init__` and its signals cost more than reading the row."""
    row = model.__new__(model)
    vars(row).update(values, _state=ModelState())
    return row
