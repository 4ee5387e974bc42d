"""Writes translations, and nothing else: no source text, no structure and no publication."""

import dataclasses
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.conflicts import assign_over, require_seen
from articles.actions.items import lock, record
from articles.actions.values import assign
from articles.actors import Actor
from articles.errors import Invalid, Missing, invalid
from articles.languages import status
from articles.languages.blocks import Block, split
from articles.languages.marks import Marks
from articles.languages.paragraphs import Paragraph, assembled, fits, lags, paragraphs_of, place_of
from articles.languages.status import State, Unit
from articles.models import Item, Publishable, Reason, Translated
from articles.publishing.version import lock_site
from readpaths.actions.outline import steps_of
from readpaths.models import Path, Site

# Each wording that was written, with the source that it is right for.
_Vouched = list[tuple[Unit, str, Marks]]


@dataclasses.dataclass(frozen=True)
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
    # Nobody has checked it. For an item that has no drafts, it is only held as a proposal.
    machine: bool = False
    # The key of one paragraph of a body, to which `text`, `source` and `seen` then refer.
    paragraph: str = ""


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
    *,
    replace: bool = False,
) -> list[Unit]:
    """Returns all of the item's units in `language`, as they now are.

    A machine's translation is passed over where a person's text stands, unless `replace` is given.
    """
    actor.require_language(language, type(item))
    lock_site()
    item = lock(Site.stored() if isinstance(item, Site) else item)
    units = {(unit.part, unit.field): unit for unit in status.units(item, [language])}
    rows, vouched = rows_of(item), []
    by_paragraph: dict[tuple[str, str], dict[int, Translation]] = defaultdict(dict)
    for index, each in enumerate(translations):
        if (unit := units.get((each.part, each.field))) is None:
            raise _gone()
        if each.paragraph:
            by_paragraph[each.part, each.field][index] = each
            continue
        with _blaming(index):
            vouched += _save_whole(item, rows[each.part], unit, each, replace)
    for (part, field), sent in by_paragraph.items():
        if rows[part].texts(field) != units[part, field].texts:
            message = _("Send a body either whole or by paragraph, not both.")
            raise BadTranslation(min(sent), invalid(f"/{field}/{language}", message))
        vouched += _save_paragraphs(item, units[part, field], sent, replace)
    status.vouch_with_marks(item, vouched)
    status.keep_sources(item, [unit for unit, _source, _marks in vouched])
    record(actor, item, reason)
    return status.units(item, [language])


@transaction.atomic
def follow_source(actor: Actor, item: Item, language: str) -> None:
    """Gives a body that `lags` its source's order and code. Each paragraph keeps its mark."""
    actor.require_language(language, type(item))
    lock_site()
    item = lock(item)
    for unit in status.units(item, [language]):
        if lags(item, unit):
            status.vouch_with_marks(item, _store_body(item, unit, paragraphs_of(item, unit) or ()))
            record(actor, item, Reason.EDITED)


def _save_whole(
    item: Item, row: Translated, unit: Unit, sent: Translation, may_replace: bool
) -> _Vouched:
    source, marks = unit.source if sent.source is None else sent.source, status.marks_of(unit)
    if not isinstance(item, Publishable):
        status.propose(item, unit, _proposal(row, unit, sent, may_replace) if sent.machine else "")
        if sent.machine:
            return []
    if sent.machine and unit.text and marks.by_person and not may_replace:
        return []
    text, is_body = _write(item, row, unit, sent.text, sent.seen), status.is_body(item, unit)
    is_accepted = unit.machine and not sent.machine
    if not text or (text == unit.text and unit.state == State.CURRENT and not is_accepted):
        return []
    if sent.machine:
        marks = Marks.of_machine(text, is_body)
    else:
        marks = status.marks_after_edit(unit, text, source) if is_body else Marks()
    if text == unit.text and not sent.machine:
        # In a single box there is no other way to say that nothing is missing.
        missing = marks.missing if marks.missing and paragraphs_of(item, unit) else frozenset()
        marks = Marks(missing=missing, order=marks.order)
    return [(_with_text(unit, text), source, marks)]


def _proposal(row: Translated, unit: Unit, sent: Translation, may_replace: bool) -> str:
    is_wanted = may_replace or unit.state != State.CURRENT
    text = _tidied(row, unit, sent.text)
    return text if is_wanted and sent.source in (None, unit.source) else ""


def _save_paragraphs(
    item: Item, unit: Unit, sent: dict[int, Translation], may_replace: bool
) -> _Vouched:
    """Stores the body anew, in the order that its source now has."""
    pointer = f"/{unit.field}/{unit.language}"
    if (before := paragraphs_of(item, unit)) is None:
        message = _("Its paragraphs no longer match the source’s. Reload to translate it whole.")
        raise BadTranslation(min(sent), invalid(pointer, message))
    after, places, blocks = list(before), {}, split(unit.source)
    for index, each in sent.items():
        if (place := place_of(before, each.paragraph, each.source)) is None:
            raise _gone()
        old = before[place]
        with _blaming(index):
            text = _quoted_as(blocks[place], _tidied(item, unit, each.text))
        is_same = text == old.text and old.state == State.CURRENT
        if each.machine and (is_same or (old.by_person and not may_replace)):
            continue
        require_seen(item, pointer, old.text, text, each.seen)
        source = old.source if each.source is None or is_same else each.source
        after[place], places[index] = old.written(text, source, each.machine), place
    if not fits(unit, after, set(places.values())):
        message = _(
            "This would change the structure of the text. Keep it one block of the same kind as "
            "its source: no blank line in a paragraph, and the same marks, such as “##” or “-”."
        )
        raise BadTranslation(_misfit(unit, before, after, places), invalid(pointer, message))
    with _blaming(min(sent)):
        return _store_body(item, unit, after)


def _store_body(item: Item, unit: Unit, paragraphs: Sequence[Paragraph]) -> _Vouched:
    text, marks = assembled(unit, paragraphs)
    text = _write(item, item, unit, text)
    is_known = (text, marks) == (unit.text, status.marks_of(unit)) and not unit.basis
    return [(_with_text(unit, text), unit.source, marks)] if text and not is_known else []


def _misfit(
    unit: Unit, before: list[Paragraph], after: list[Paragraph], places: dict[int, int]
) -> int:
    """The index of the first translation that does not fit."""
    order = sorted(places)

    def breaks(last: int) -> bool:
        taken = {places[index] for index in order if index <= last}
        so_far = [after[n] if n in taken else old for n, old in enumerate(before)]
        return not fits(unit, so_far, taken)

    return order[bisect_left(order, True, key=breaks)]


def _quoted_as(source: Block, text: str) -> str:
    """A translator need not type the `>` of a callout."""
    if not (text and source.kind.startswith(">")) or text.lstrip().startswith(">"):
        return text
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _tidied(row: Translated, unit: Unit, text: str) -> str:
    """As it would be stored. Raises what is wrong with it."""
    spare = type(row)()
    assign(spare, {unit.field: {unit.language: text}})
    return spare.texts(unit.field).get(unit.language, "")


def _write(item: Item, row: Translated, unit: Unit, text: str, seen: str | None = None) -> str:
    """Returns the text as it is stored."""
    field, language = unit.field, unit.language
    known = {f"/{field}/{language}": seen} if seen else None
    assign_over(item, row, {field: {language: text}}, known)
    row.save()
    return row.texts(field).get(language, "")


def _with_text(unit: Unit, text: str) -> Unit:
    return dataclasses.replace(unit, texts=unit.texts | {unit.language: text})


def _gone() -> Missing:
    return Missing(_("There is no such text to translate. It may have just been removed."))


@contextmanager
def _blaming(index: int) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise BadTranslation(index, error) from None


def rows_of(item: Item) -> dict[str, Translated]:
    """The rows that hold its text, by `Unit.part`."""
    parts = [*item.stages.all(), *steps_of(item)] if isinstance(item, Path) else []
    return {"": item, **{str(part.uuid): part for part in parts}}
