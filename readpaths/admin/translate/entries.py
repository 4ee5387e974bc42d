"""What there is to translate, in reading order and under headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.languages import direction, status
from articles.languages.paragraphs import Paragraph, lags, paragraphs_of
from articles.languages.status import State, Unit
from articles.models import Article, Item, Translated
from readpaths.actions.outline import steps_of
from readpaths.models import Path, Step
from readpaths.models.paths import part_label, walk

MACHINE = "machine"
# A hard break, a blank line, or the start of an item, a row, a quoted line, a definition or code.
_MEANT_BREAK = re.compile(r"(?:  |[\\|])\n|\n *(?:[-*+|>:\n]|\d+[.)]|```|~~~)")


@dataclass(frozen=True)
class Entry:
    item: Item
    # The model that has the field: the item's own, or that of a part of it.
    owner: type[Translated]
    unit: Unit
    # The stage or step at which a path shows it, by id, and the step's number.
    place: str = ""
    step: int = 0
    # Of a body that is shown by paragraph: which one, and its number.
    paragraph: Paragraph | None = None
    number: int = 0
    # Of a body that could not be shown so.
    is_unaligned: bool = False

    @property
    def id(self) -> str:
        field = f"{self.item.kind()}-{self.item.pk}-{self.unit.part}-{self.unit.field}"
        return f"{field}-{self.paragraph.key}" if self.paragraph else field

    @property
    def field_name(self) -> str:
        is_borrowed = self.step and self.owner is Article
        return _("Article title") if is_borrowed else capfirst(str(self._field.verbose_name))

    @property
    def label(self) -> str:
        if self.paragraph:
            return _("Paragraph %(number)s") % {"number": self.number}
        name = self.field_name
        return f"{part_label(Step, self.step)} · {name}" if self.step else name

    @property
    def source(self) -> str:
        return (self.paragraph or self.unit).source

    @property
    def text(self) -> str:
        """What its box holds."""
        return self.paragraph.text if self.paragraph else self.unit.proposal or self.unit.text

    @property
    def state(self) -> str:
        """A `State`, or MACHINE for a text that only waits to be accepted."""
        judged = self.paragraph or self.unit
        is_unchecked = judged.machine and judged.state == State.CURRENT
        return MACHINE if is_unchecked or self.unit.proposal else judged.state

    @property
    def state_label(self) -> str:
        if self.unit.proposal:
            return _("Machine’s proposal")
        return _("Machine") if self.state == MACHINE else str(State(self.state).label)

    @property
    def is_left(self) -> bool:
        return self.unit.state != State.CURRENT

    @property
    def needs_work(self) -> bool:
        """It is left to translate, or to check."""
        return self.state != State.CURRENT

    @property
    def is_body(self) -> bool:
        return self.unit.field == "body"

    @property
    def heads_lagging_body(self) -> bool:
        return self.number == 1 and lags(self.item, self.unit)

    @property
    def is_carried(self) -> bool:
        return bool(self.paragraph and self.paragraph.is_carried)

    @property
    def is_wrapped_prose(self) -> bool:
        """Its source's line breaks mean nothing, and would only make a column ragged."""
        return bool(self.paragraph) and not (self.is_carried or _MEANT_BREAK.search(self.source))

    @property
    def suits_machine(self) -> bool:
        """A whole body is too much to wait for, and an address has no words."""
        return not self.is_carried if self.paragraph else self.unit.field not in ("body", "url")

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
        return "ltr" if self.unit.field == "url" or self.is_carried else direction(language)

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


def by_paragraph(entry: Entry) -> list[Entry]:
    """An entry for each paragraph of a body. Any other stays as it is."""
    if not entry.is_body:
        return [entry]
    paragraphs = paragraphs_of(entry.item, entry.unit)
    if not paragraphs:
        return [replace(entry, is_unaligned=True)]
    return [replace(entry, paragraph=each, number=n) for n, each in enumerate(paragraphs, 1)]


def entries_of(sections: Iterable[Section]) -> list[Entry]:
    return [entry for section in sections for entry in section.entries]


def left_by_language(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(entry.unit.language for entry in entries if entry.is_left)


def _kind(item: Item) -> str:
    return capfirst(str(item._meta.verbose_name))
