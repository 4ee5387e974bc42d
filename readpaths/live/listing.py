from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from django.db.models import QuerySet

T = TypeVar("T")


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A list of live items that reads only the slice that a paginator asks for."""

    rows: QuerySet[Any]
    build: Callable[[Sequence[Any]], list[T]]

    def narrowed(self, rows: QuerySet[Any]) -> Self:
        return replace(self, rows=rows)

    def filter(self, **lookups: object) -> Self:
        return self.narrowed(self.rows.filter(**lookups))

    def count(self) -> int:
        return self.rows.count()

    def __getitem__(self, part: slice) -> list[T]:
        return self.build(list(self.rows[part]))

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])
