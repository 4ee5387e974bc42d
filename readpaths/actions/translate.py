"""Writes translations, and nothing else: no source text, no structure and no publication."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.conflicts import assign_over
from articles.actions.items import lock, record
from articles.actors import Actor
from articles.errors import Invalid, Missing
from articles.languages import status
from articles.languages.status import State, Unit
from articles.models import Item, Reason, Translated
from articles.publishing.version import lock_site
from readpaths.actions.outline import steps_of
from readpaths.models import Path, Site


@dataclass(frozen=True)
class Translation:
    part: str
    field: str
    # Sending the text that is there already says "still right".
    text: str
    # The source that the translator had before them, if it may have changed since.
    # "" says that they were unsure, which leaves the text outdated.
    source: str | None = None
    # The fingerprint of the translation that they had before them; see `Seen`.
    seen: str | None = None


class BadTranslation(Invalid):
    """Also says which of the translations it was, as many parts have a field of one name."""

    def __init__(self, index: int, error: Invalid) -> None:
        super().__init__(*error.problems)
        self.index = index


@transaction.atomic
def translate(
    actor: Actor,
    item: Item,
    language: str,
    translations: Sequence[Translation],
    reason: Reason = Reason.EDITED,
) -> list[Unit]:
    """Returns all of the item's units in `language`, as they now are."""
    actor.require_language(language, type(item))
    lock_site()
    item = lock(Site.stored() if isinstance(item, Site) else item)
    units = {(unit.part, unit.field): unit for unit in status.units(item, [language])}
    rows, vouched = rows_of(item), []
    for index, each in enumerate(translations):
        if (unit := units.get((each.part, each.field))) is None:
            raise Missing(_("There is no such text to translate. It may have just been removed."))
        try:
            text = _write(item, rows[each.part], language, each)
        except Invalid as error:
            raise BadTranslation(index, error) from None
        source = unit.source if each.source is None else each.source
        if text and not (text == unit.text and unit.state == State.CURRENT):
            vouched.append((replace(unit, texts=unit.texts | {language: text}), source))
    status.vouch(item, vouched)
    status.keep_sources(item, [unit for unit, _source in vouched])
    record(actor, item, reason)
    return status.units(item, [language])


def _write(item: Item, row: Translated, language: str, translation: Translation) -> str:
    """Returns the text as it is stored."""
    field = translation.field
    seen = {f"/{field}/{language}": translation.seen} if translation.seen else None
    assign_over(item, row, {field: {language: translation.text}}, seen)
    row.save()
    return row.texts(field).get(language, "")


def rows_of(item: Item) -> dict[str, Translated]:
    """The rows that hold its text, by `Unit.part`."""
    parts = [*item.stages.all(), *steps_of(item)] if isinstance(item, Path) else []
    return {"": item, **{str(part.uuid): part for part in parts}}
