"""Whether each field of a draft is missing, outdated or current in a language.

Every write ends in `track`, so the answer is the same whichever door an edit came through.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from articles.languages import Texts, default_language, pick, site_languages
from articles.models import Basis, Item, Publishable, Snapshot, SourceText, Todo
from articles.publishing.snapshots import nodes, part_ids, unlike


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

    @property
    def source(self) -> str:
        return self.texts[self.source_language]

    @property
    def text(self) -> str:
        return self.texts.get(self.language, "")

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.part, self.field, self.language, digest(self.text)


# By a unit's key: the language and digest of each source that it was right for, oldest first.
Known = dict[tuple[str, ...], list[tuple[str, str]]]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def units(item: Item, languages: Sequence[str]) -> list[Unit]:
    """In reading order. A field with no source text has nothing to translate, and is left out."""
    return units_by_item([item], languages)[item]


def units_by_item(items: Sequence[Item], languages: Sequence[str]) -> dict[Item, list[Unit]]:
    """For items of one kind, with one query for all that is known of their translations."""
    known = _known(items)
    return {item: list(_units(item.snapshot(), languages, known[item.pk])) for item in items}


def title_units(items: Sequence[Publishable], languages: Sequence[str]) -> dict[int, list[Unit]]:
    """By id, those of the titles alone, for which no other text need have been loaded."""
    known, found = _known(items), {}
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
    item: Item, content: Snapshot, *, is_new: bool = False, before: Snapshot | None = None
) -> None:
    """A wording that is seen for the first time is taken to translate the source as it now is.

    `before` is what was tracked last, if nothing has been vouched for since. It spares judging the
    parts that are as they were.
    """
    parts, codes = None, site_languages()
    if before:
        before, content = unlike(before, content)
        parts = part_ids(before, content)
    known = {} if is_new else _known([item], parts)[item.pk]
    judged = list(_units(content, codes, known))
    current = (unit for unit in judged if unit.state == State.CURRENT)
    vouch(item, [(unit, unit.source) for unit in current if not _own_sources(unit, known)])
    counts = Counter((unit.language, unit.state) for unit in judged)
    todos = Todo.objects.filter(kind=item.kind(), item_id=item.pk)
    if before:
        counts.subtract((unit.language, unit.state) for unit in _units(before, codes, known))
        for todo in todos:
            counts[todo.language, State.MISSING] += todo.missing
            counts[todo.language, State.OUTDATED] += todo.outdated
    if not is_new:
        todos.delete()
    _store_counts(item, counts)


def vouch(item: Item, pairs: Sequence[tuple[Unit, str]]) -> None:
    """Records, for each unit, a source that its text is right for."""
    sources = {digest(source): source for _unit, source in pairs}
    rows = [SourceText(key, source) for key, source in sorted(sources.items())]
    SourceText.objects.bulk_create(rows, ignore_conflicts=True)
    Basis.objects.bulk_create(
        Basis(
            kind=item.kind(),
            item_id=item.pk,
            source_language=unit.source_language,
            source_id=digest(source),
            **dict(zip(("part", "field", "language", "digest"), unit.key, strict=True)),
        )
        for unit, source in pairs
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
    former = former_sources(unit for unit in before if unit.state == State.OUTDATED)
    pairs = []
    for old in before:
        new = after.get(old.key[:3], old)
        if old.state == State.CURRENT and (old.source, old.text) != (new.source, new.text):
            pairs.append((new, new.source))
        elif old.state == State.OUTDATED and old.text != new.text:
            pairs.append((new, former.get(old.basis, "")))
    vouch(item, pairs)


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
    if not sources or any(digest(unit.texts.get(code, "")) == key for code, key in sources):
        return replace(unit, state=State.CURRENT)
    return replace(unit, state=State.OUTDATED, basis=sources[-1][1])


def _own_sources(unit: Unit, known: Known) -> list[tuple[str, str]]:
    return [source for source in known.get(unit.key, []) if source[0] == unit.source_language]


def _known(items: Sequence[Item], parts: set[str] | None = None) -> dict[int, Known]:
    known: dict[int, Known] = defaultdict(dict)
    rows = Basis.objects.filter(
        kind__in={item.kind() for item in items}, item_id__in=[item.pk for item in items]
    )
    if parts is not None:
        rows = rows.filter(part__in=parts)
    columns = ("item_id", "part", "field", "language", "digest", "source_language", "source")
    for row in rows.order_by("pk").values_list(*columns):
        known[row[0]].setdefault(row[1:5], []).append(row[5:])
    return known


def _store_counts(item: Item, counts: Counter[tuple[str, State]]) -> None:
    owner = {"kind": item.kind(), "item_id": item.pk}
    left = (
        Todo(
            language=code,
            missing=counts[code, State.MISSING],
            outdated=counts[code, State.OUTDATED],
            **owner,
        )
        for code in site_languages()
    )
    Todo.objects.bulk_create(todo for todo in left if todo.missing or todo.outdated)
