"""The units that a file can hold, and the ids and notes that they go by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.crypto import salted_hmac
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import on_site, status
from articles.languages.status import Unit
from articles.models import Article, Author, Category, Item, Publishable, Translated
from readpaths.models import Guide, Path, Site, Stage, Step

# In the order of a file, which is also the order of locks.
MODELS: list[type[Item]] = [Site, Guide, Path, Article, Category, Author]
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
        field = getattr(self.model, self.unit.field).field.verbose_name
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
    for number, stage in enumerate(path.stages.all(), 1):
        yield str(stage.uuid), (Stage, _("Stage %(number)s") % {"number": number})
    steps = Step.objects.filter(stage__path=path).order_by("stage__order", "order")
    for number, step in enumerate(steps.select_related("article"), 1):
        name = _("Step %(number)s") % {"number": number}
        yield str(step.uuid), (Step, f"{name} “{step.article}”")
