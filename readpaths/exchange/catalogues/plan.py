"""Works out what a translator's file would change, and writes nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from articles.actions.values import clean
from articles.actors import Actor
from articles.errors import Refused
from articles.languages.paragraphs import fits, paragraphs_of, place_of
from articles.languages.status import State, digest
from articles.models import Item
from readpaths.exchange.catalogues.units import (
    MODELS,
    Placed,
    all_of,
    by_paragraph,
    placed_units,
    short_digest,
)
from readpaths.formats.catalogue import Entry
from readpaths.formats.files import some
from readpaths.models import Path, Site

ITEM_IN_ID = re.compile(r"([a-z]+)\.([0-9]{1,15})\.")
PROBLEMS_SHOWN = 10


class Outcome(models.TextChoices):
    ADDED = "added", gettext_lazy("New")
    CHANGED = "changed", gettext_lazy("Changed")
    CONFIRMED = "confirmed", gettext_lazy("Still right")
    HELD = "held", gettext_lazy("Left out")
    UNCHANGED = "unchanged", gettext_lazy("Unchanged")


@dataclass(frozen=True)
class Change:
    placed: Placed
    entry: Entry
    # The entry's target, as it would be stored.
    text: str

    @property
    def outcome(self) -> Outcome:
        unit = self.placed.unit
        is_in_doubt = unit.state == State.OUTDATED or unit.machine
        if self.text == unit.text and is_in_doubt and self.is_sure:
            return Outcome.CONFIRMED
        # A target that is as it was exported must not undo what was written since.
        if self.text in ("", unit.text) or self.entry.stamp.endswith(short_digest(self.text)):
            return Outcome.UNCHANGED
        if self.entry.is_fuzzy and not self.placed.has_draft:
            return Outcome.HELD
        return Outcome.CHANGED if unit.text else Outcome.ADDED

    @property
    def is_written(self) -> bool:
        return self.outcome not in (Outcome.HELD, Outcome.UNCHANGED)

    @property
    def is_new_text(self) -> bool:
        return self.outcome in (Outcome.ADDED, Outcome.CHANGED)

    @property
    def is_sure(self) -> bool:
        return not (self.entry.is_fuzzy or self.has_old_source)

    @property
    def has_old_source(self) -> bool:
        """Tools may reflow a source, so only the stamp is trusted about its white space."""
        source, stamp = self.placed.unit.source, self.entry.stamp
        is_restamped = bool(stamp) and not stamp.startswith(short_digest(source))
        return is_restamped or not _same_words(source, self.entry.source)

    @property
    def shows_at_once(self) -> bool:
        return self.is_new_text and not self.placed.has_draft

    @property
    def warnings(self) -> list[str]:
        stamp, text = self.entry.stamp, self.placed.unit.text
        is_overtaken = bool(stamp and text) and not stamp.endswith(short_digest(text))
        found = {
            _("The source has changed since the export."): self.has_old_source,
            _("It needs review, so it will count as outdated."): (
                self.is_new_text and self.entry.is_fuzzy
            ),
            _("It needs review, and there is no draft to hold it."): self.outcome == Outcome.HELD,
            _("It replaces an edit made since the export."): self.is_new_text and is_overtaken,
            _("It has no draft: readers see this at once."): self.shows_at_once,
        }
        return [warning for warning, applies in found.items() if applies]


@dataclass
class Plan:
    language: str
    changes: list[Change] = field(default_factory=list)
    unknown: list[Entry] = field(default_factory=list)

    @property
    def writes(self) -> list[Change]:
        return [change for change in self.changes if change.is_written]

    @property
    def notable(self) -> list[Change]:
        return [change for change in self.changes if change.is_written or change.warnings]

    @property
    def counts(self) -> list[tuple[str, int]]:
        outcomes = [change.outcome for change in self.changes]
        counts = [(str(outcome.label), outcomes.count(outcome)) for outcome in Outcome]
        return [pair for pair in (*counts, (_("Unknown"), len(self.unknown))) if pair[1]]

    @property
    def fingerprint(self) -> str:
        """It differs if the import would no longer do what was shown."""
        facts = [(c.placed.id, c.placed.unit.text, c.text, c.warnings) for c in self.writes]
        return digest(repr(facts))


def plan_import(actor: Actor, language: str, entries: list[Entry]) -> Plan:
    actor.require_language(language, Path)
    units = _by_address(entries, language)
    plan, problems, targets = Plan(language), [], dict[str, str]()
    for entry in entries:
        address, _dot, mark = entry.id.rpartition(".")
        placed = units.get(address)
        # With another site's mark, only the same source shows that it is the same unit.
        if not placed or not (placed.id.endswith(f".{mark}") or entry.source == placed.unit.source):
            plan.unknown.append(entry)
            continue
        try:
            plan.changes += _change(placed, entry, targets)
        except ValidationError as error:
            problems.append(f"{placed.label} ({entry.id}): {' '.join(error.messages)}")
    problems += _misfits(plan.writes, units)
    if problems:
        raise Refused(some(problems, PROBLEMS_SHOWN, "\n"))
    for model in {type(change.placed.item) for change in plan.writes}:
        actor.require_language(language, model)
    return plan


def _change(placed: Placed, entry: Entry, targets: dict[str, str]) -> list[Change]:
    """Nothing for a repeat of one of `targets`, to which it adds its own."""
    text = clean(placed.model(), placed.unit.field, entry.target) or ""
    if placed.address not in targets:
        targets[placed.address] = text
        return [Change(placed, entry, text)]
    if targets[placed.address] != text:
        raise ValidationError(_("The file has it twice, with different translations."))
    return []


def _by_address(entries: list[Entry], language: str) -> dict[str, Placed]:
    """The fields of the items that the file names, and the paragraphs that it names."""
    units = {placed.address: placed for placed in _units_named(entries, language)}
    sources: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in entries:
        body, _dot, key = entry.id.rpartition(".")[0].rpartition(".")
        if body in units:
            sources[body][key] = entry.source
    for body, named in sources.items():
        free = {placed.key: placed for placed in by_paragraph(units[body]) if placed.key}
        units |= {f"{body}.{key}": free.pop(key) for key in named if key in free}
        # A key follows from its source, so a paragraph that was edited since has another.
        for key, source in named.items():
            rest = [placed.paragraph for placed in free.values() if placed.paragraph]
            if f"{body}.{key}" not in units and (n := place_of(rest, key, source)) is not None:
                units[f"{body}.{key}"] = free.pop(rest[n].key)
    return units


def _misfits(writes: list[Change], units: dict[str, Placed]) -> Iterator[str]:
    """Names the paragraphs whose translations would change the structure of their body."""
    by_body = defaultdict(list)
    for change in writes:
        if change.placed.paragraph:
            by_body[change.placed.address.rpartition(".")[0]].append(change)
    message = _("It must stay one block, with the same marks as its source, such as “##” or “-”.")
    for address, changes in by_body.items():
        if not _fit(units[address], changes):
            wrong = (change for change in changes if not _fit(units[address], [change]))
            for change in list(islice(wrong, PROBLEMS_SHOWN)) or changes[:1]:
                yield f"{change.placed.label} ({change.entry.id}): {message}"


def _fit(body: Placed, changes: list[Change]) -> bool:
    texts = {change.placed.key: change.text for change in changes}
    before = paragraphs_of(body.item, body.unit) or []
    after = [p.written(texts[p.key], p.source) if p.key in texts else p for p in before]
    return fits(body.unit, after)


def _units_named(entries: list[Entry], language: str) -> Iterator[Placed]:
    named = {(found[1], int(found[2])) for e in entries if (found := ITEM_IN_ID.match(e.id))}
    for model in MODELS:
        ids = [pk for kind, pk in named if kind == model.kind()]
        yield from placed_units(_rows(model, ids), language)


def _rows(model: type[Item], ids: list[int]) -> list[Item]:
    return all_of(Site) if model is Site else list(model._default_manager.in_bulk(ids).values())


def _same_words(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())
