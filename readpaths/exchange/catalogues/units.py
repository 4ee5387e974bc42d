"""The units that a file can hold, and the ids and notes that they go by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.crypto import salted_hmac
from django.utils.text import capfirst

from articles.actors import Actor
from articles.languages import on_site, status
from articles.languages.status import Unit
from articles.models import Article, Item, Publishable, Translated
from readpaths.models import KINDS, Path, Site, Step
from readpaths.models.paths import walk

MODELS = list(KINDS.values())
STAMP_HALF = 8


@dataclass(frozen=True)
class Placed:
    """A unit, and where it stands."""

    item: Item
    unit: Unit
    # The item's model, or that of the stage or step.
    model: type[Translated]
    place: str

    @property
    def address(self) -> str:
        """No slug or position is in it, so it outlives renames and moves."""
        parts = self.item.kind(), str(self.item.pk), self.unit.part, self.unit.field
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
        return " · ".join(filter(None, [f"{item} “{self.item}”", self.place, capfirst(str(field))]))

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


def _places(path: Path) -> Iterator[tuple[str, tuple[type[Translated], str]]]:
    articles = Article.for_lists().filter(steps__stage__path=path).in_bulk()
    for part in walk(path.snapshot()):
        title = f" “{articles[part.node['article']]}”" if part.model is Step else ""
        yield part.id, (part.model, part.label + title)
