"""Works out what a translator's file would change, and writes nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from articles.actions.values import clean
from articles.actors import Actor
from articles.errors import Refused
from articles.languages.status import State, digest
from articles.models import Item
from readpaths.exchange.catalogues.units import MODELS, Placed, all_of, placed_units, short_digest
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
        if self.text == unit.text and unit.state == State.OUTDATED and self.is_sure:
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
    units = {placed.address: placed for placed in _units_named(entries, language)}
    plan, problems, targets = Plan(language), [], dict[str, str]()
    for entry in entries:
        placed = units.get(entry.id.rpartition(".")[0])
        # With another site's mark, only the same source shows that it is the same unit.
        if not placed or not (entry.id == placed.id or entry.source == placed.unit.source):
            plan.unknown.append(entry)
            continue
        try:
            plan.changes += _change(placed, entry, targets)
        except ValidationError as error:
            problems.append(f"{placed.label} ({entry.id}): {' '.join(error.messages)}")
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


def _units_named(entries: list[Entry], language: str) -> Iterator[Placed]:
    named = {(found[1], int(found[2])) for e in entries if (found := ITEM_IN_ID.match(e.id))}
    for model in MODELS:
        ids = [pk for kind, pk in named if kind == model.kind()]
        yield from placed_units(_rows(model, ids), language)


def _rows(model: type[Item], ids: list[int]) -> list[Item]:
    return all_of(Site) if model is Site else list(model._default_manager.in_bulk(ids).values())


def _same_words(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())
