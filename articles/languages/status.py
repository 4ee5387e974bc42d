"""Whether each field of a draft is missing, outdated or current in a language.

Every write ends in `track`, so the answer is the same whichever door an edit came through.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from articles.languages import Texts, default_language, pick, site_languages
from articles.languages.marks import Marks
from articles.languages.matching import order_after_edit
from articles.models import Basis, Item, Proposal, Publishable, Snapshot, SourceText, Todo
from articles.publishing.snapshots import nodes, part_ids, unlike

# The columns of a `Todo`.
_COUNTED = ("missing", "outdated", "machine")


class State(models.TextChoices):
    MISSING = "missing", _("Missing")
    OUTDATED = "outdated", _("Outdated")
    CURRENT = "current", _("Current")


@dataclass(frozen=True)
class Unit:
    """One field to translate into one language."""

    # The id of a stage or a step, or "" for the item's own fields.
    part: str
    field: str
    language: str
    source_language: str
    # The field's text in every language.
    texts: Texts
    state: State = State.MISSING
    # Of an outdated unit: the digest of the source that it was last right for.
    basis: str = ""
    # It is a machine's text that nobody has checked, or a paragraph of it is.
    machine: bool = False
    # A body with paragraphs that were left missing or outdated. It counts as outdated.
    is_partial: bool = False
    # What a machine proposes, for an item that has no drafts.
    proposal: str = ""
    # The id of the `Basis` that it was judged by.
    row: int | None = None

    @property
    def source(self) -> str:
        return self.texts[self.source_language]

    @property
    def text(self) -> str:
        return self.texts.get(self.language, "")

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.part, self.field, self.language, digest(self.text)


class _Row(NamedTuple):
    source_language: str
    source: str
    machine: bool
    is_partial: bool
    pk: int


# By a unit's key: each source that it was right for, oldest first.
Known = dict[tuple[str, ...], list[_Row]]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def units(item: Item, languages: Sequence[str]) -> list[Unit]:
    """In reading order. A field with no source text has nothing to translate, and is left out."""
    return units_by_item([item], languages)[item]


def units_by_item(items: Sequence[Item], languages: Sequence[str]) -> dict[Item, list[Unit]]:
    """For items of one kind, with one query for all that is known of their translations."""
    known = _known(items)
    found = {item: list(_units(item.snapshot(), languages, known[item.pk])) for item in items}
    return _with_proposals(found) if items and not isinstance(items[0], Publishable) else found


def is_body(item: Item, unit: Unit) -> bool:
    """Whether it is translated by paragraph."""
    return not unit.part and unit.field in item.fields_that_are("long")


def marks_of(unit: Unit) -> Marks:
    # One line has no order to keep, which spares a query for most texts.
    if not (unit.row and (unit.machine or unit.is_partial or "\n" in unit.text)):
        return Marks()
    return Marks.from_columns(*Basis.objects.values_list("marks", "by_person").get(pk=unit.row))


def marks_after_edit(old: Unit, text: str, source: str) -> Marks:
    """For a body that a person has edited whole into `text`, as the translation of `source`."""
    marks = marks_of(old)
    made_from = former_sources([old]).get(old.basis, "") if old.basis else old.source
    kept = marks.after_edit(old.text, text)
    if not old.text or (made_from == source and not marks.order):
        return kept
    return replace(kept, order=order_after_edit(marks.order, (old.text, text), (made_from, source)))


def title_units(items: Sequence[Publishable], languages: Sequence[str]) -> dict[int, list[Unit]]:
    """By id, those of the titles alone, for which no other text need have been loaded."""
    known, found = _known(items, field="title"), {}
    for item in items:
        content = {"source_language": item.source_language, "text": {"title": item.texts("title")}}
        found[item.pk] = list(_units(content, languages, known[item.pk]))
    return found


def former_sources(outdated: Iterable[Unit]) -> dict[str, str]:
    """By `Unit.basis`, the source as it was. It is empty for a translation that came in unsure."""
    rows = SourceText.objects.filter(pk__in={unit.basis for unit in outdated})
    return dict(rows.values_list("digest", "text"))


def units_within(item: Item, content: Snapshot, languages: Sequence[str]) -> list[Unit]:
    """`content` is a snapshot of `item` from which most parts have been left out."""
    return list(_units(content, languages, _known([item], part_ids(content))[item.pk]))


def track(
    item: Item,
    content: Snapshot,
    *,
    is_new: bool = False,
    before: Snapshot | None = None,
    last: Snapshot | None = None,
) -> None:
    """A wording that is seen for the first time is taken to translate the source as it now is.

    `before` is what was tracked last, if nothing has been vouched for since. It spares judging the
    parts that are as they were. `last` is the draft before this write, whose bodies hand their
    marks on to the paragraphs that it has left alone.
    """
    parts, codes = None, site_languages()
    if before:
        before, content = unlike(before, content)
        parts = part_ids(before, content)
    known = {} if is_new else _known([item], parts)[item.pk]
    judged = list(_units(content, codes, known))
    unseen = []
    for index, unit in enumerate(judged):
        if unit.state == State.CURRENT and not _own_sources(unit, known):
            marks = _inherited(item, unit, last, known)
            unseen.append((unit, unit.source, marks))
            state = State.OUTDATED if marks.missing else State.CURRENT
            judged[index] = replace(unit, state=state, machine=bool(marks.machine))
    vouch_with_marks(item, unseen)
    counts = _counted(judged)
    todos = Todo.objects.filter(kind=item.kind(), item_id=item.pk)
    if before:
        counts.subtract(_counted(_units(before, codes, known)))
        for todo in todos:
            counts.update({(todo.language, name): getattr(todo, name) for name in _COUNTED})
    if not is_new:
        todos.delete()
    _store_counts(item, counts)


def vouch(item: Item, pairs: Sequence[tuple[Unit, str]]) -> None:
    """Records, for each unit, a source that its text is right for."""
    vouch_with_marks(item, [(unit, source, Marks()) for unit, source in pairs])


def vouch_with_marks(item: Item, vouched: Sequence[tuple[Unit, str, Marks]]) -> None:
    sources = {digest(source): source for _unit, source, _marks in vouched}
    rows = [SourceText(key, source) for key, source in sorted(sources.items())]
    SourceText.objects.bulk_create(rows, ignore_conflicts=True)
    Basis.objects.bulk_create(
        Basis(
            kind=item.kind(),
            item_id=item.pk,
            source_language=unit.source_language,
            source_id=digest(source),
            **dict(zip(("part", "field", "language", "digest"), unit.key, strict=True)),
            **marks.as_columns(),
        )
        for unit, source, marks in vouched
    )


def keep_sources(item: Item, translated: Sequence[Unit]) -> None:
    """Stops new translations, such as into the default language, from passing for the source.

    Where one would, a row without a language notes which language the field's source is in.
    """
    if isinstance(item, Publishable):
        return
    known = _known([item])[item.pk]
    ousted = [u for u in translated if _source_of(u.field, u.texts, known) != u.source_language]
    vouch(item, [(replace(unit, language=""), unit.source) for unit in ousted])


def keep_states(item: Item, before: Sequence[Unit]) -> None:
    """After an edit that changed no meaning, leaves each translation as current as it was."""
    after = {unit.key[:3]: unit for unit in units(item, site_languages())}
    former = former_sources(unit for unit in before if unit.basis)
    kept = []
    for old in before:
        new = after.get(old.key[:3], old)
        if old.text and not old.basis and (old.source, old.text) != (new.source, new.text):
            kept.append((new, new.source, marks_of(old)))
        elif old.basis and old.text != new.text:
            kept.append((new, former.get(old.basis, ""), marks_of(old)))
    vouch_with_marks(item, kept)


def propose(item: Item, unit: Unit, text: str) -> None:
    """Holds `text` as the unit's proposal. "" withdraws it."""
    place = {"kind": item.kind(), "item_id": item.pk, "field": unit.field}
    Proposal.objects.filter(language=unit.language, **place).delete()
    if text:
        made_for = _made_for(unit)
        Proposal.objects.create(language=unit.language, made_for=made_for, text=text, **place)


def inherit(copy: Item, original: Item, parts: Mapping[str, str]) -> None:
    """What is outdated in `original` is so in its copy. `parts` maps their ids, old to new."""
    forget(copy.kind(), copy.pk)
    carry_over(copy, original, parts)


def carry_over(copy: Item, original: Item, parts: Mapping[str, str]) -> None:
    """As `inherit`, for parts that join an item which has others."""
    rows = list(
        Basis.objects.filter(kind=copy.kind(), item_id=original.pk, part__in=parts).order_by("pk")
    )
    for row in rows:
        row.pk, row.item_id, row.part = None, copy.pk, parts[row.part]
    Basis.objects.bulk_create(rows)


def forget(kind: str, item_id: int) -> None:
    Basis.objects.filter(kind=kind, item_id=item_id).delete()
    Proposal.objects.filter(kind=kind, item_id=item_id).delete()


def _units(content: Snapshot, languages: Sequence[str], known: Known) -> Iterator[Unit]:
    for node in nodes(content):
        for field, texts in node["text"].items():
            source = content.get("source_language") or _source_of(field, texts, known)
            for code in languages:
                if source in texts and code != source and _is_wanted(node, field, code):
                    yield _judged(Unit(node.get("id", ""), field, code, source, texts), known)


def _source_of(field: str, texts: Texts, known: Known) -> str:
    """For an item that has no source language: what `keep_sources` noted, else the default."""
    kept = known.get(("", field, "", digest("")))
    return pick(texts, kept[-1][0] if kept else default_language()).language


def _is_wanted(node: Snapshot, field: str, language: str) -> bool:
    """Most links have no translation, and where one has, it stands in for the body."""
    if language in node["text"][field]:
        return True
    return field != "url" and not (field == "body" and language in node["text"].get("url", {}))


def _judged(unit: Unit, known: Known) -> Unit:
    if not unit.text:
        return unit
    # After a change of source language, it is judged against the one that it was made from.
    sources = _own_sources(unit, known) or known.get(unit.key, [])
    if not sources:
        return replace(unit, state=State.CURRENT)
    now = {code: digest(unit.texts.get(code, "")) for code in {r.source_language for r in sources}}
    right = [row for row in sources if row.source == now[row.source_language]]
    row = (right or sources)[-1]
    return replace(
        unit,
        state=State.CURRENT if right and not row.is_partial else State.OUTDATED,
        basis="" if right else row.source,
        machine=row.machine,
        is_partial=row.is_partial,
        row=row.pk,
    )


def _own_sources(unit: Unit, known: Known) -> list[_Row]:
    return [source for source in known.get(unit.key, []) if source[0] == unit.source_language]


def _known(
    items: Sequence[Item], parts: set[str] | None = None, field: str = ""
) -> dict[int, Known]:
    known: dict[int, Known] = defaultdict(dict)
    rows = Basis.objects.filter(
        kind__in={item.kind() for item in items}, item_id__in=[item.pk for item in items]
    )
    if parts is not None:
        rows = rows.filter(part__in=parts)
    if field:
        rows = rows.filter(field=field)
    columns = ("item_id", "part", "field", "language", "digest", *_Row._fields)
    for row in rows.order_by("pk").values_list(*columns):
        known[row[0]].setdefault(row[1:5], []).append(_Row(*row[5:]))
    return known


def _inherited(item: Item, unit: Unit, last: Snapshot | None, known: Known) -> Marks:
    if unit.row or not (last and is_body(item, unit)):
        return marks_of(unit)
    texts = {unit.source_language: ""} | last["text"].get(unit.field, {})
    old = _judged(replace(unit, texts=texts), known)
    return marks_after_edit(old, unit.text, unit.source) if old.row else Marks()


def _made_for(unit: Unit) -> str:
    return digest(digest(unit.source) + unit.text)


def _with_proposals(found: dict[Item, list[Unit]]) -> dict[Item, list[Unit]]:
    rows = Proposal.objects.filter(kind=next(iter(found)).kind(), item_id__in=[i.pk for i in found])
    held = {(row.item_id, row.field, row.language, row.made_for): row.text for row in rows}
    return {
        item: [
            replace(u, proposal=held.get((item.pk, u.field, u.language, _made_for(u)), ""))
            for u in units
        ]
        for item, units in found.items()
    }


def _counted(units: Iterable[Unit]) -> Counter[tuple[str, str]]:
    counts = Counter[tuple[str, str]]()
    for unit in units:
        counts[unit.language, unit.state.value] += 1
        counts[unit.language, "machine"] += unit.machine
    return counts


def _store_counts(item: Item, counts: Counter[tuple[str, str]]) -> None:
    left = {code: {name: counts[code, name] for name in _COUNTED} for code in site_languages()}
    Todo.objects.bulk_create(
        Todo(kind=item.kind(), item_id=item.pk, language=code, **numbers)
        for code, numbers in left.items()
        if any(numbers.values())
    )
