"""What there is to translate, in reading order and under headings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.languages import direction, status
from articles.languages.status import State, Unit
from articles.models import Article, Item, Translated
from readpaths.actions.outline import steps_of
from readpaths.models import Path, Step
from readpaths.models.paths import part_label, walk


@dataclass(frozen=True)
class Entry:
    item: Item
    # The model that has the field: the item's own, or that of a part of it.
    owner: type[Translated]
    unit: Unit
    # The stage or step at which a path shows it, by id, and the step's number.
    place: str = ""
    step: int = 0

    @property
    def id(self) -> str:
        return f"{self.item.kind()}-{self.item.pk}-{self.unit.part}-{self.unit.field}"

    @property
    def label(self) -> str:
        is_borrowed = self.step and self.owner is Article
        name = _("Article title") if is_borrowed else capfirst(str(self._field.verbose_name))
        return f"{part_label(Step, self.step)} · {name}" if self.step else name

    @property
    def is_left(self) -> bool:
        return self.unit.state != State.CURRENT

    @property
    def is_prose(self) -> bool:
        return isinstance(self._field, models.TextField)

    @property
    def source_direction(self) -> str:
        return self._direction(self.unit.source_language)

    @property
    def direction(self) -> str:
        return self._direction(self.unit.language)

    def _direction(self, language: str) -> str:
        return "ltr" if self.unit.field == "url" else direction(language)

    @property
    def _field(self) -> "models.Field[Any, Any]":
        return self.owner.content_fields[self.unit.field]


@dataclass(frozen=True)
class Section:
    heading: str
    name: str
    entries: list[Entry]


def item_sections(items: Sequence[Item], languages: Sequence[str]) -> list[Section]:
    """One for each of `items`, which are of one kind and have no parts."""
    return [
        Section(_kind(item), str(item), [Entry(item, type(item), unit) for unit in units])
        for item, units in status.units_by_item(items, languages).items()
    ]


def path_sections(path: Path, languages: Sequence[str]) -> list[Section]:
    """The path's own text, then each stage. An article's title stands at its first step."""
    own = defaultdict(list)
    for unit in status.units(path, languages):
        own[unit.part].append(unit)
    articles = Article.for_lists().filter(pk__in=steps_of(path).values("article")).in_bulk()
    titles = status.title_units(list(articles.values()), languages)
    sections: list[Section] = []
    for part in walk(path.snapshot()):
        step = part.number if part.model is Step else 0
        if step:
            article = part.node["article"]
            units = titles.pop(article, [])
            entries = [Entry(articles[article], Article, unit, part.id, step) for unit in units]
            sections[-1].entries.extend(entries)
        else:
            name = part.id and part.node["text"].get("title", {}).get(path.source_language, "")
            sections.append(Section(part.label or _kind(path), name, []))
        sections[-1].entries.extend(Entry(path, part.model, u, part.id, step) for u in own[part.id])
    return sections


def entries_of(sections: Iterable[Section]) -> list[Entry]:
    return [entry for section in sections for entry in section.entries]


def left_by_language(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(entry.unit.language for entry in entries if entry.is_left)


def _kind(item: Item) -> str:
    return capfirst(str(item._meta.verbose_name))
