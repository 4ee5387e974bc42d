"""Finds what people have translated or accepted before, anywhere on the site.

It stores nothing. A `Basis` leads from a source to its item, whose draft has the translation, so
a correction, an undo or a deletion is followed at once.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.apps import apps

from articles.languages import status
from articles.languages.paragraphs import pairs_of
from articles.languages.status import digest
from articles.models import Article, Basis, Item, SourceText

_BATCH = 500
# By a body's digest, the hashes of its lines, which tell what paragraphs it may have.
_lines: dict[str, "array[int]"] = {}
_MOST_BODIES = 20_000


def remembered(sources: Iterable[str], source_language: str, language: str) -> dict[str, str]:
    """By source, be it a field or a paragraph. Of several translations, the latest wins."""
    wanted, found = set(filter(None, sources)), dict[str, str]()
    leads = _leads(wanted, source_language, language) if wanted else {}
    for (kind, item_id), may_have in leads.items():
        if may_have <= found.keys():
            continue
        model = next(m for m in apps.get_models() if issubclass(m, Item) and m.kind() == kind)
        for item in model._default_manager.filter(pk=item_id):
            for source, text in _checked(item, source_language, language):
                if source in wanted:
                    found.setdefault(source, text)
    return found


def _leads(
    wanted: set[str], source_language: str, language: str
) -> dict[tuple[str, int], set[str]]:
    """The items that may have translated some of `wanted`, the latest first, each with those."""
    rows = Basis.objects.filter(source_language=source_language, language=language, by_person=True)
    columns = ("pk", "kind", "item_id", "source")
    within = defaultdict(set, {digest(source): {source} for source in wanted})
    hits = [
        row
        for keys in _batches(list(within))
        for row in rows.filter(source__in=keys).values_list(*columns)
    ]
    bodies = rows.filter(kind=Article.kind(), field__in=Article.fields_that_are("long"))
    of_bodies = list(bodies.values_list(*columns))
    starts = defaultdict(set)
    for source in wanted:
        starts[hash(source.partition("\n")[0].rstrip())].add(source)
    for key, lines in _lines_of({row[3] for row in of_bodies}):
        within[key].update(*(starts[line] for line in starts.keys() & lines))
    leads: dict[tuple[str, int], set[str]] = defaultdict(set)
    for _pk, kind, item_id, key in sorted(hits + of_bodies, reverse=True):
        if within[key]:
            leads[kind, item_id] |= within[key]
    return leads


def _lines_of(keys: set[str]) -> Iterator[tuple[str, Sequence[int]]]:
    if len(_lines) > _MOST_BODIES:
        _lines.clear()
    held = {key: lines for key in keys if (lines := _lines.get(key)) is not None}
    yield from held.items()
    for batch in _batches(list(keys - held.keys())):
        for row in SourceText.objects.filter(pk__in=batch).iterator(20):
            lines = array("q", {hash(line.rstrip()) for line in row.text.split("\n")})
            _lines[row.pk] = lines
            yield row.pk, lines


def _checked(item: Item, source_language: str, language: str) -> Iterator[tuple[str, str]]:
    """Each source with a person's text for it. An outdated text is still right for its former."""
    units = status.units(item, [language])
    units = [unit for unit in units if unit.text and unit.source_language == source_language]
    formers = status.former_sources(unit for unit in units if unit.basis)
    for unit in units:
        if not (unit.machine or unit.is_partial):
            yield formers.get(unit.basis, "") if unit.basis else unit.source, unit.text
        for pair in (status.is_body(item, unit) and pairs_of(unit)) or ():
            # In a body that began as a copy of its source, the same words may just be left over.
            if pair.is_sure and not pair.machine and pair.text not in ("", pair.source.text):
                yield pair.source.text, pair.text


def _batches(keys: list[str]) -> Iterator[list[str]]:
    return (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))
