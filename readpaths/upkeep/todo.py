"""What is left to translate, across every kind of item. Each field counts under one item."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet, Sum

from articles.actors import Actor
from articles.languages import column, on_site, site_languages
from articles.languages.status import State, units_by_item
from articles.models import Article, Item, Todo
from readpaths import models
from readpaths.models import Path, Step

# Paths come first. Articles come last, as there may be thousands.
KINDS = sorted(models.KINDS.values(), key=lambda model: (model is not Path, model is Article))
# What a `Left` counts, as a `Todo` names it.
COUNTS = ("missing", "outdated", "machine")


class _Left(NamedTuple):
    missing: int
    outdated: int


class Left(_Left):
    # Texts of a machine's that nobody has checked.
    machine = 0

    def __new__(cls, missing: int = 0, outdated: int = 0, machine: int = 0) -> Self:
        left = super().__new__(cls, missing, outdated)
        left.machine = machine
        return left

    def __bool__(self) -> bool:
        return bool(self.missing or self.outdated or self.machine)


class Entry(NamedTuple):
    item: Item
    # By language, where something is left.
    left: dict[str, Left]


def work_of(actor: Actor) -> dict[type[Item], list[str]]:
    """The kinds of item that `actor` may translate, each with its languages."""
    return {model: codes for model in KINDS if (codes := actor.languages(model))}


def languages_in(work: Mapping[type[Item], Sequence[str]]) -> list[str]:
    return on_site(code for codes in work.values() for code in codes)


def totals(work: Mapping[type[Item], Sequence[str]]) -> dict[str, Left]:
    codes = languages_in(work)
    rows = Todo.objects.filter(kind__in=[model.kind() for model in work], language__in=codes)
    sums = rows.values_list("language").annotate(*map(Sum, COUNTS))
    return dict.fromkeys(codes, Left()) | {code: Left(*counts) for code, *counts in sums}


def left_in(model: type[Item], ids: Iterable[int]) -> dict[int, dict[str, Left]]:
    """By id, then by language."""
    left: dict[int, dict[str, Left]] = defaultdict(dict)
    for todo in Todo.objects.filter(kind=model.kind(), item_id__in=list(ids)):
        left[todo.item_id][todo.language] = Left(todo.missing, todo.outdated, todo.machine)
    return left


def titles_left(paths: Sequence[Item]) -> Counter[tuple[int, str]]:
    """By a path's id and a language, how many of its articles' titles are missing or outdated."""
    steps = Step.objects.filter(stage__path__in=paths).order_by()
    todos = Todo.objects.filter(kind=Article.kind(), item_id__in=steps.values("article"))
    languages = _title_languages(todos)
    pairs = steps.values_list("stage__path", "article").distinct()
    return Counter((path, code) for path, article in pairs for code in languages[article])


def _title_languages(todos: QuerySet[Todo]) -> dict[int, list[str]]:
    """By article, those in which its title needs work. Only the outdated are loaded whole."""
    found: dict[int, list[str]] = defaultdict(list)
    codes = site_languages()
    articles = Article.objects.filter(pk__in=todos.values("item_id"))
    for pk, *titles in articles.values_list("pk", *(column("title", code) for code in codes)):
        found[pk] += [code for code, title in zip(codes, titles, strict=True) if not title]
    outdated = Article.objects.filter(pk__in=todos.filter(outdated__gt=0).values("item_id"))
    for item, units in units_by_item(list(outdated), codes).items():
        stale = (unit for unit in units if unit.state == State.OUTDATED)
        found[item.pk] += [unit.language for unit in stale if unit.field == "title"]
    return found


@dataclass
class Worklist:
    """The items with something left, kind after kind. Give it to a paginator, or slice it."""

    work: Mapping[type[Item], Sequence[str]]
    # "missing", "outdated", "machine", or "" for any.
    state: str = ""
    words: str = ""

    def __len__(self) -> int:
        return sum(self._counts.values())

    def __getitem__(self, window: slice) -> list[Entry]:
        start, stop, _step = window.indices(len(self))
        entries: list[Entry] = []
        for model, count in self._counts.items():
            if max(start, 0) < min(stop, count):
                items = list(self._items(model)[max(start, 0) : stop])
                left = left_in(model, (item.pk for item in items))
                entries += [Entry(item, left[item.pk]) for item in items]
            start, stop = start - count, stop - count
        return entries

    @cached_property
    def _counts(self) -> dict[type[Item], int]:
        return {model: self._items(model).count() for model in self.work}

    def _items(self, model: type[Item]) -> QuerySet[Any]:
        """The newest first: an order that stays put while someone works down the list."""
        todos = Todo.objects.filter(kind=model.kind(), language__in=self.work[model])
        if self.state:
            todos = todos.exclude(**{self.state: 0})
        items = model.for_lists().filter(pk__in=todos.values("item_id"))
        items = items.filter(*map(model.containing, self.words.split()))
        return items.order_by("-pk")
