"""Searches and filters articles as they are drafted."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from articles.languages import site_languages
from articles.models import Article
from readpaths.models import Step
from readpaths.search import engines
from readpaths.search.draft_index import in_title
from readpaths.search.query import MAX_LENGTH, Condition, parse

# No path's draft has a step for it.
IN_NO_PATH = ~Exists(Step.objects.filter(article=OuterRef("pk")))


def matching(query: str) -> Q:
    """The articles that have every word, in any of their languages. All, for a blank query."""
    if conditions := _conditions(query, site_languages()):
        return Q(pk__in=engines.matching_drafts(conditions))
    return Q(pk__in=[]) if query.strip() else Q()


def find(
    query: str = "",
    *,
    language: str,
    tag: int | None = None,
    category: int | None = None,
    status: str = "",
    in_no_path: bool = False,
    offset: int = 0,
    limit: int = 30,
) -> list[Article]:
    """First those with the words in their title. Without a query, the last edited first."""
    # By `pk`, since only that lookup knows a number too large for the database to match nothing.
    filters = {"taggings__tag__pk": tag, "category__pk": category, "status": status}
    rows = Article.for_lists().filter(**{name: value for name, value in filters.items() if value})
    if in_no_path:
        rows = rows.filter(IN_NO_PATH)
    end = offset + limit
    if not query.strip():
        return list(rows.order_by("-updated_at", "-id")[offset:end])
    if not (conditions := _conditions(query, [language, *site_languages()])):
        return []
    ids: list[int] = []
    for tier in _tiers(conditions):
        if len(ids) < end:
            ids = list(dict.fromkeys(ids + engines.best_drafts(tier, end, rows)))
    found = Article.for_lists().in_bulk(ids[offset:end])
    return [found[pk] for pk in ids[offset:end] if pk in found]


def _tiers(conditions: list[Condition]) -> Iterator[list[Condition]]:
    """All the words in the title; then any of them there; then none."""
    titled = [*map(in_title, conditions)]
    yield titled
    if len(titled) > 1:
        stems = frozenset(stem for each in titled for stem in each.stems)
        yield [*conditions, titled[-1]._replace(stems=stems)]
    yield conditions


def _conditions(query: str, languages: list[str]) -> list[Condition]:
    return parse(query[:MAX_LENGTH], languages)
