"""Remembers what an import's files said of each item, and applies the three-way rule with that."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from articles.actions.values import Values, leaves
from articles.models import Item, Publishable, Reason, Revision, Snapshot, Translated
from articles.models.base import as_json
from articles.publishing.revisions import revisions_of
from readpaths.actions.documents.three_way import (
    HOME,
    ITEM,
    ORDER,
    Facts,
    Merge,
    Parts,
    differences,
    fact_name,
    is_same,
    language_of,
    merged,
    parts_of,
)
from readpaths.formats.files import some
from readpaths.history import Change, changes
from readpaths.models import Baseline
from readpaths.models.paths import walk

IMPORT_REASONS = (Reason.CREATED, Reason.IMPORTED)
_CHANGES_KEPT = 100


@dataclass
class Comparison:
    """How one import is compared with the last, and what came of it."""

    # The sort of file. Each has a base of its own, so that a table cannot undo a folder's changes.
    source: str
    overwrite: bool = False
    # The fields that a file clears by ceasing to give them.
    clears: Collection[str] = ()
    # The ids of the articles that are known to come from such a file, even with no baseline.
    known: set[int] = field(default_factory=set)
    said: dict[Publishable, Parts] = field(default_factory=dict)
    conflicts: dict[Publishable, list[Change]] = field(default_factory=dict)
    # What became of the first few articles that changed, for a preview to show.
    changes: dict[Publishable, list[Change]] = field(default_factory=dict)

    def baseline(self, item: Publishable) -> Baseline:
        """The stored one, or an empty one."""
        whose = {item.kind(): item, "source": self.source}
        return Baseline.objects.filter(**whose).first() or Baseline(**whose)

    def merge(
        self, item: Publishable, stored: Parts, guessed: Parts, ours: Parts, theirs: Parts
    ) -> Merge:
        """`guessed` stands in for what is not `stored`. It may hold more than any file has said."""
        if stored:
            base, theirs = stored, self._with_cleared(stored, theirs, item.source_language)
        else:
            base = guessed | {
                key: {name: guessed[key].get(name) for name in facts}
                for key, facts in theirs.items()
                if key in guessed
            }
        self.said[item] = theirs
        merge = merged(base, ours, theirs, overwrite=self.overwrite)
        if merge.conflicts:
            places = {each.id or ITEM: each.label for each in walk(item.snapshot())}
            self.conflicts[item] = [
                _conflict(places.get(key), name, ours.get(key, {}), theirs.get(key, {}))
                for key, name in merge.conflicts
            ]
        return merge

    def note_change(self, article: Publishable, before: Snapshot, after: Snapshot) -> None:
        if before != after and len(self.changes) < _CHANGES_KEPT:
            self.changes[article] = changes(article.kind(), before, after)

    def _with_cleared(self, base: Parts, theirs: Parts, source_language: str) -> Parts:
        spoken = {language_of(name) for facts in theirs.values() for name in facts} - {""}

        def is_cleared(name: str) -> bool:
            language = language_of(name) or source_language
            return name.partition("/")[0] in self.clears and language in spoken

        return {
            key: dict.fromkeys(filter(is_cleared, base.get(key, ()))) | facts
            for key, facts in theirs.items()
        }

    def warnings(self) -> Iterator[str]:
        message = _(
            "Changed both here and in the file, so “%(name)s” stays as it is in: %(fields)s."
        )
        for item, conflicts in self.conflicts.items():
            fields = map(str, conflicts)
            yield message % {"name": item, "fields": some(dict.fromkeys(fields), 10)}
        if self.conflicts:
            yield _("To settle conflicts in favour of the files, import with --overwrite.")


def _conflict(place: str | None, fact: str, ours: Facts, theirs: Facts) -> Change:
    """With both versions, if it is a text. `place` is None for a part that the draft has lost."""
    if place is None:
        return Change(_("removal of a step or stage"))
    name = {HOME: _("place"), ORDER: _("order")}.get(fact) or label_of(fact)
    label = f"{place.lower()}: {name}" if place else name
    if language := language_of(fact):
        return Change(label, ours.get(fact) or "", theirs.get(fact) or "", language)
    return Change(label)


def facts_of(row: Translated, values: Values) -> Facts:
    """An action's values, as a snapshot would hold them."""

    def plain(value: object) -> object:
        if isinstance(value, list):
            return [plain(each) for each in value]
        return value.pk if isinstance(value, Item) else as_json(value)

    return {fact_name(name, code): plain(value) for name, code, value in leaves(row, values)}


def values_of(facts: Facts) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for fact, value in facts.items():
        name, _slash, language = fact.partition("/")
        if name not in (HOME, ORDER):
            values[name] = values.get(name, {}) | {language: value} if language else value
    return values


def taken(row: Translated, values: Values, ours: Facts, draft: Facts) -> dict[str, Any]:
    """The values that turn `ours` into `draft`. Each is one of `values`, or clears a field."""
    given = {fact_name(name, code): value for name, code, value in leaves(row, values)}
    changed = (name for name in draft if not is_same(draft[name], ours.get(name)))
    return values_of({name: given.get(name) for name in changed})


def label_of(fact: str) -> str:
    name, _slash, language = fact.partition("/")
    return f"{name} ({language})" if language else name


def keep(baseline: Baseline, **values: object) -> None:
    """Importing the same again writes nothing."""
    if baseline.pk is None or any(getattr(baseline, n) != value for n, value in values.items()):
        vars(baseline).update(values)
        baseline.save()


def written_by(item: Publishable) -> Iterator[tuple[Revision, Parts, list[tuple[str, str]]]]:
    """Each revision, oldest first, with the draft as it then was and what it changed in that."""
    draft: Parts = {}
    for revision in revisions_of(item).reverse().iterator(chunk_size=20):
        before = draft
        if revision.reason in Revision.DRAFT_REASONS:
            draft = parts_of(item.completed(revision.content))
        yield revision, draft, differences(before, draft) if draft is not before else []


def imported_so_far(item: Publishable) -> Parts:
    """What its history says that imports wrote: the base of what came in without a baseline."""
    base: Parts = {}
    for revision, draft, changed in written_by(item):
        for key, name in changed if revision.reason in IMPORT_REASONS else ():
            base.setdefault(key, {})[name] = draft.get(key, {}).get(name)
    return {key: facts for key, facts in base.items() if key == ITEM or facts.get(HOME)}
