"""Keeps one entry for each live path and article in each language, holding what its page shows."""

import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from articles.languages import Text, Texts, pick, site_languages
from articles.markdown import plain_text
from articles.models import Article, Item, LiveArticle, LiveItem, LiveTagging, Tag, Translated
from articles.models.traits import Traits, traits_of
from articles.publishing.version import announce, lock_site
from readpaths.models import LivePath, Path, SearchEntry, Site
from readpaths.models.paths import Located, walk
from readpaths.search import draft_index, engines
from readpaths.search.words import terms_in

BATCH = 200
# Of each passage. Words beyond it are found, but not shown in a snippet.
KEPT_CHARACTERS = 30_000


class Document(NamedTuple):
    title: Text
    # Plain text, the one that best describes the item first.
    passages: list[Text]


def follow_changes(items: Sequence[Item]) -> None:
    """An article's entry holds the names of its tags. A path's holds no text of its articles."""
    articles = [item.pk for item in items if isinstance(item, Article)]
    tags = [item.pk for item in items if isinstance(item, Tag)]
    articles += LiveTagging.objects.filter(tag__in=tags).values_list("article", flat=True)
    _remove(SearchEntry.objects.filter(article__in=articles))
    articles = sorted(set(articles))
    for start in range(0, len(articles), BATCH):
        _add(LiveArticle.objects.filter(pk__in=articles[start : start + BATCH]), site_languages())
    follow_paths([item.pk for item in items if isinstance(item, Path)])


def follow_paths(ids: Collection[int]) -> None:
    """For those that were published or taken down, or whose visible steps have changed."""
    if ids:
        _remove(SearchEntry.objects.filter(path__in=ids))
        _add(LivePath.objects.filter(pk__in=ids), site_languages())


@transaction.atomic
def rebuild(progress: Callable[[int], object] = int) -> int:
    """Returns how many live items it indexed, and tells `progress` that count as it grows.

    The editors' index of drafts is built anew too.
    """
    lock_site()
    draft_index.rebuild()
    _remove(SearchEntry.objects.all())
    announce([Site.load()])
    return _add_everything(site_languages(), progress)


def _add_everything(languages: Sequence[str], progress: Callable[[int], object]) -> int:
    done = 0
    for model in (LiveArticle, LivePath):
        ids = list(model.objects.values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            done += _add(model.objects.filter(pk__in=ids[start : start + BATCH]), languages)
            progress(done)
    return done


def _remove(entries: QuerySet[SearchEntry]) -> None:
    engines.forget(list(entries.values_list("pk", flat=True)))
    entries.delete()


def _add(rows: QuerySet[LiveArticle] | QuerySet[LivePath], languages: Sequence[str]) -> int:
    # Languages that fall back to the same text share the work on it.
    plain, terms = lru_cache(None)(plain_text), lru_cache(None)(terms_in)
    live: list[LiveItem] = list(rows.select_related("revision"))
    names = _listed_names(live)
    documents = [
        (row, code, _document(row, parts, code, plain, names))
        for row, parts in zip(live, map(_visible_parts, live), strict=True)
        for code in languages
    ]
    entries = SearchEntry.objects.bulk_create(itertools.starmap(_entry, documents))
    engines.store(
        [
            engines.Terms(entry.pk, terms((document.title,)), terms(tuple(document.passages)))
            for entry, (_row, _code, document) in zip(entries, documents, strict=True)
        ]
    )
    return len(live)


def _entry(row: LiveItem, language: str, document: Document) -> SearchEntry:
    passages = [(text.language, text.value[:KEPT_CHARACTERS]) for text in document.passages]
    owner = {"path" if isinstance(row, LivePath) else "article": row.pk}
    return SearchEntry(language=language, passages=passages, **owner)


def _listed_names(rows: Sequence[LiveItem]) -> dict[tuple[str, int], Texts]:
    """Of the items in these rows' list fields, by field and id."""
    names: dict[tuple[str, int], Texts] = {}
    for name, traits in (*_searched(Article), *_searched(Path)):
        if model := traits.lists:
            items = model.objects.filter(
                pk__in={pk for row in rows for pk in row.plain.get(name, ())}
            )
            names |= {(name, item.pk): item.texts(model.name_field) for item in items}
    return names


def _document(
    row: LiveItem,
    parts: Sequence[Located],
    language: str,
    plain: Callable[[str], str],
    names: Mapping[tuple[str, int], Texts],
) -> Document:
    passages: list[Text] = []
    for part in parts:
        for name, traits in _searched(part.model):
            if traits.lists:
                passages += (pick(names[name, pk], language) for pk in part.node.get(name, ()))
            elif text := _text(row, part, name, language):
                words = plain(text.value) if traits.markdown else text.value
                passages.append(Text(words, text.language))
    return Document(pick(row.text["title"], language, row.source_language), passages)


def _visible_parts(row: LiveItem) -> list[Located]:
    """Readers see a step if its article is live, and a stage if it has such a step."""
    parts = list(walk(row.revision.content))
    live = set(row.article_ids) if isinstance(row, LivePath) else ()
    steps = [part for part in parts if part.node.get("article") in live]
    visible = {"", *(step.id for step in steps), *(step.stage_id for step in steps)}
    return [part for part in parts if part.id in visible]


@cache
def _searched(model: type[Translated]) -> list[tuple[str, Traits]]:
    """Prose first, as it makes the better snippet. An item's title is indexed apart."""
    names = [n for n in model.fields_that_are("searched") if n != getattr(model, "name_field", "")]
    fields = [(name, traits_of(model.content_fields[name])) for name in names]
    return sorted(fields, key=lambda pair: not pair[1].markdown)


def _text(row: LiveItem, part: Located, name: str, language: str) -> Text:
    if name in part.model.plain_fields:
        return Text(str(part.model.value_in(part.node, name) or ""), row.source_language)
    if name == "body" and isinstance(row, LiveArticle):
        reading = row.reading(language)
        if reading.url:
            return Text("", language)
        language = reading.language
    return pick(part.node["text"].get(name, {}), language, row.source_language)
