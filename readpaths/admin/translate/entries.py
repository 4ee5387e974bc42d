"""What there is to translate, in reading order and under headings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.languages import column, direction, status, stored_languages
from articles.languages.status import State, Unit
from articles.models import Article, Item, Translated
from readpaths.actions.outline import steps_of
from readpaths.models import Path, Stage, Step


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
        return f"{_('Step %(number)s') % {'number': self.step}} · {name}" if self.step else name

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
        return cast("models.Field[Any, Any]", self.owner._meta.get_field(self.unit.field))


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
    steps = defaultdict(list)
    for stage_id, entry in _step_entries(path, own, languages):
        steps[stage_id].append(entry)
    sections = [Section(_kind(path), "", [Entry(path, Path, unit) for unit in own[""]])]
    for number, stage in enumerate(path.stages.all(), 1):
        head = [Entry(path, Stage, unit, unit.part) for unit in own[str(stage.uuid)]]
        heading = _("Stage %(number)s") % {"number": number}
        name = stage.texts("title").get(path.source_language, "")
        sections.append(Section(heading, name, head + steps[stage.pk]))
    return sections


def entries_of(sections: Iterable[Section]) -> list[Entry]:
    return [entry for section in sections for entry in section.entries]


def left_by_language(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(entry.unit.language for entry in entries if entry.is_left)


def _step_entries(
    path: Path, own: dict[str, list[Unit]], languages: Sequence[str]
) -> Iterator[tuple[int, Entry]]:
    used = Article.objects.filter(pk__in=steps_of(path).values("article"))
    articles = used.defer(*(column("body", code) for code in stored_languages())).in_bulk()
    titles = status.title_units(list(articles.values()), languages)
    steps = steps_of(path).values_list("uuid", "stage", "article")
    for number, (uuid, stage_id, article_id) in enumerate(steps, 1):
        for unit in titles.pop(article_id, []):
            yield stage_id, Entry(articles[article_id], Article, unit, str(uuid), number)
        for unit in own[str(uuid)]:
            yield stage_id, Entry(path, Step, unit, str(uuid), number)


def _kind(item: Item) -> str:
    return capfirst(str(item._meta.verbose_name))
