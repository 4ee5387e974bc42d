"""The units that a file can hold, and the ids and notes that they go by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import on_site, status
from articles.languages.paragraphs import Paragraph, paragraphs_of
from articles.languages.status import Unit
from articles.models import Article, Item, Publishable, Translated
from readpaths.models import KINDS, Path, Site, Step
from readpaths.models.paths import walk

MODELS = list(KINDS.values())
WITHOUT_DRAFTS = [model for model in MODELS if not issubclass(model, Publishable)]
STAMP_HALF = 8


@dataclass(frozen=True)
class Placed:
    """A unit, and where it stands."""

    item: Item
    unit: Unit
    # The item's model, or that of the stage or step.
    model: type[Translated]
    place: str
    # Of one paragraph of a body. `unit` then has its source, text and state, as if it were a field.
    paragraph: Paragraph | None = None
    number: int = 0

    @property
    def key(self) -> str:
        return self.paragraph.key if self.paragraph else ""

    @property
    def address(self) -> str:
        """No slug or position is in it, so it outlives renames and moves."""
        parts = self.item.kind(), str(self.item.pk), self.unit.part, self.unit.field, self.key
        return ".".join(filter(None, parts))

    @property
    def id(self) -> str:
        """Another site has an article 7 too, so the address ends in a mark of this site."""
        mark = salted_hmac("translation files", "site", algorithm="sha256").hexdigest()[:6]
        return f"{self.address}.{mark}"

    @property
    def label(self) -> str:
        field = self.model.content_fields[self.unit.field].verbose_name
        item = capfirst(str(self.item._meta.verbose_name))
        names = [f"{item} “{self.item}”", self.place, capfirst(str(field))]
        if self.paragraph:
            names.append(_("Paragraph %(number)s") % {"number": self.number})
        return " · ".join(filter(None, names))

    @property
    def is_markdown(self) -> bool:
        return isinstance(self.model._meta.get_field(self.unit.field), models.TextField)

    @property
    def is_whole_body(self) -> bool:
        return not self.paragraph and status.is_body(self.item, self.unit)

    @property
    def has_draft(self) -> bool:
        return isinstance(self.item, Publishable)


def short_digest(text: str) -> str:
    return status.digest(text)[:STAMP_HALF]


def languages_of(actor: Actor) -> list[str]:
    return on_site(code for model in MODELS for code in actor.languages(model))


def all_of(model: type[Item]) -> list[Item]:
    return [Site.load()] if model is Site else list(model._default_manager.order_by("pk"))


def placed_units(items: Sequence[Item], language: str) -> Iterator[Placed]:
    """For items of one kind."""
    for item, units in status.units_by_item(items, [language]).items():
        places = dict(_places(item)) if isinstance(item, Path) else {}
        for unit in units:
            yield Placed(item, unit, *places.get(unit.part, (type(item), "")))


def by_paragraph(placed: Placed) -> list[Placed]:
    """A body's paragraphs, but for the code that is as in the source. Anything else stays whole."""
    if (paragraphs := paragraphs_of(placed.item, placed.unit)) is None:
        return [placed]
    return [
        replace(placed, unit=_as_unit(placed.unit, each), paragraph=each, number=number)
        for number, each in enumerate(paragraphs, 1)
        if not each.is_carried or each.text != each.source
    ]


def _as_unit(body: Unit, paragraph: Paragraph) -> Unit:
    texts = {body.source_language: paragraph.source, body.language: paragraph.text}
    unit = Unit(body.part, body.field, body.language, body.source_language, texts, paragraph.state)
    return replace(unit, machine=paragraph.machine)


def _places(path: Path) -> Iterator[tuple[str, tuple[type[Translated], str]]]:
    articles = Article.for_lists().filter(steps__stage__path=path).in_bulk()
    for part in walk(path.snapshot()):
        title = f" “{articles[part.node['article']]}”" if part.model is Step else ""
        yield part.id, (part.model, part.label + title)
