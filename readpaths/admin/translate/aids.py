"""What helps with an entry: the change in its source, an earlier translation, and the glossary."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from articles.languages.memory import remembered
from readpaths.admin.translate.changes import Change, changes_of
from readpaths.admin.translate.entries import Entry
from readpaths.machine.shield import terms_in
from readpaths.models import glossary_for


class Aids(NamedTuple):
    change: Change | None
    remembered: str
    terms: list[tuple[str, str]]


def aids_for(entries: Sequence[Entry], language: str) -> list[Aids]:
    """One for each of `entries`, which are all in `language`."""
    memory, glossary = _memory(entries, language), glossary_for(language)
    aids = []
    for entry, change in zip(entries, changes_of(entries), strict=True):
        earlier = memory[entry.unit.source_language].get(entry.source, "")
        is_news = entry.needs_work and earlier != entry.text
        terms = [] if entry.is_carried else list(terms_in([entry.source], glossary).items())
        aids.append(Aids(change, earlier if is_news else "", terms))
    return aids


def _memory(entries: Sequence[Entry], language: str) -> dict[str, dict[str, str]]:
    """By the source's language, as a path's articles may each have their own."""
    sources = defaultdict(list)
    for entry in entries:
        if entry.needs_work:
            sources[entry.unit.source_language].append(entry.source)
    found = {code: remembered(texts, code, language) for code, texts in sources.items()}
    return defaultdict(dict, found)
