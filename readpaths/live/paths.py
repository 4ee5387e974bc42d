import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Count, QuerySet

from articles.actions.values import UNSTORABLE
from articles.languages import on_site
from articles.models import Alias, Author, LiveArticle, Revision, Snapshot
from readpaths.live import types
from readpaths.live.addresses import NotLive, location
from readpaths.live.articles import article_cards
from readpaths.live.compiled import compiled
from readpaths.live.listing import Listing
from readpaths.live.shared import as_author, as_guide, load, values_for
from readpaths.models import Guide, LivePath, LiveStep, Path, Stage, Step
from readpaths.models.live import ADDRESS

# How many of its guide's other paths a path comes with, however large the guide.
NEIGHBOURS = 6


def paths(language: str) -> Listing[types.PathCard]:
    """In the order of their guides, and then in their own."""
    rows = LivePath.objects.order_by("guide__order", "order")
    return Listing(rows, lambda part: path_cards(part, language))


def paths_in(guide: types.Guide) -> Listing[types.PathCard]:
    rows = LivePath.objects.filter(guide=guide.id).order_by("order")
    return paths(guide.language).narrowed(rows)


def shelves(language: str, size: int) -> list[types.Shelf]:
    """Each guide with its first `size` paths."""
    totals = dict(LivePath.objects.values_list("guide").annotate(total=Count("*")))
    first = paths(language).filter(guide__in=totals, order__lt=size)
    by_guide = itertools.groupby(first, key=lambda path: path.guide)
    return [types.Shelf(guide, tuple(cards), totals[guide.id]) for guide, cards in by_guide]


def paths_with(article: types.Article) -> list[types.PathCard]:
    using = LiveStep.objects.filter(article=article.id).values("path")
    return list(paths(article.language).filter(pk__in=using))


def find_path(slug: str, language: str) -> types.Path:
    row = _known_as(Path.kind(), slug)
    return _whole(row, neighbours(row), language)


def find_path_among_all(slug: str, language: str) -> types.Path:
    """As `find_path`, but related to every other path of its guide."""
    row = _known_as(Path.kind(), slug)
    return _whole(row, _others_in_guide(row.guide_id, row.pk), language)


def find_path_at(guide_slug: str, slug: str, language: str) -> types.Path:
    """The path that is, or once was, published under both of these slugs."""
    row = _known_as(ADDRESS, f"{guide_slug}/{slug}")
    return _whole(row, neighbours(row), language)


def neighbours(row: LivePath) -> list[LivePath]:
    """The live paths nearest to `row` in its guide, in order."""
    near = _others_between(row.guide_id, row.pk, row.order - NEIGHBOURS, row.order + NEIGHBOURS)
    nearest = sorted(near, key=lambda other: abs(other.order - row.order))[:NEIGHBOURS]
    return sorted(nearest, key=lambda other: other.order)


def path_cards(rows: Sequence[LivePath], language: str) -> list[types.PathCard]:
    guides = load(Guide, (row.guide_id for row in rows), as_guide, language)
    authors = load(Author, (row.author_id for row in rows), as_author, language)
    return [
        path_card(row, language, guides[row.guide_id], authors.get(row.author_id)) for row in rows
    ]


def assemble(
    card: types.PathCard,
    content: Snapshot,
    articles: Sequence[types.Article],
    related: Sequence[types.PathCard],
) -> types.Path:
    """Steps whose article is not among `articles` are left out, and the numbers close up."""
    stages = tuple(_stages(card, content, {article.id: article for article in articles}))
    steps = [step for stage in stages for step in stage.steps]
    minutes = tuple(step.article.minutes for step in steps)
    totals: dict[str, Any] = {
        "article_ids": tuple(step.article.id for step in steps),
        "duration": types.Duration.of(minutes),
        "optional_steps": frozenset(step.number for step in steps if step.optional),
        "step_minutes": minutes,
    }
    return types.Path(**vars(card) | totals, stages=stages, related=tuple(related))


def _known_as(kind: str, name: str) -> LivePath:
    """Its present names are among its aliases too."""
    if UNSTORABLE.search(name) or not (rows := _by_alias(kind, name)):
        raise NotLive
    return rows[0]


def _whole(row: LivePath, others: Sequence[LivePath], language: str) -> types.Path:
    card, *related = path_cards([row, *others], language)
    articles = article_cards(_articles_of(row.pk), language)
    return assemble(card, _revision(row.revision_id)[0].content, articles, related)


@compiled
def _by_alias(kind: str, name: str) -> QuerySet[LivePath]:
    aliases = Alias.objects.filter(kind=kind, name=name)
    return LivePath.objects.filter(pk__in=aliases.values("item_id"))


@compiled
def _others_in_guide(guide_id: int, path_id: int) -> QuerySet[LivePath]:
    return LivePath.objects.filter(guide=guide_id).exclude(pk=path_id).order_by("order")


@compiled
def _others_between(guide_id: int, path_id: int, first: int, last: int) -> QuerySet[LivePath]:
    rows = LivePath.objects.filter(guide=guide_id, order__gte=first, order__lte=last)
    return rows.exclude(pk=path_id).order_by("order")


@compiled
def _articles_of(path_id: int) -> QuerySet[LiveArticle]:
    steps = LiveStep.objects.filter(path=path_id)
    return LiveArticle.objects.filter(pk__in=steps.values("article"))


@compiled
def _revision(revision_id: int) -> QuerySet[Revision]:
    return Revision.objects.filter(pk=revision_id).only("content")


def path_card(
    row: LivePath, language: str, guide: types.Guide, author: types.Author | None
) -> types.PathCard:
    # A card's own field wins within a language, but the reader's language wins over all.
    texts = {field: row.text.get(field, {}) for field in Path.translated_fields}
    texts["short_title"] = texts["title"] | texts["short_title"]
    texts["teaser"] = texts["summary"] | texts["teaser"]
    node = {"text": texts, **row.plain}
    minutes = tuple(row.step_minutes(language))
    return types.PathCard(
        id=row.pk,
        slug=row.slug,
        language=language,
        languages=tuple(on_site(texts["title"])),
        source_language=row.source_language,
        guide=guide,
        author=author,
        reviewed_on=row.reviewed_on,
        published_at=row.published_at,
        updated_at=row.updated_at,
        article_ids=tuple(row.article_ids),
        duration=types.Duration.of(minutes),
        optional_steps=frozenset(row.optional_steps),
        step_minutes=minutes,
        **values_for(types.PathCard, Path, node, language, row.source_language),
    )


def _stages(
    path: types.PathCard, content: Snapshot, articles: Mapping[int, types.Article]
) -> Iterator[types.Stage]:
    stage_numbers, step_numbers = itertools.count(1), itertools.count(1)
    seen: set[int] = set()
    for stage in content["stages"]:
        steps = tuple(
            _step(path, step, next(step_numbers), articles[step["article"]], seen)
            for step in stage["steps"]
            if step["article"] in articles
        )
        if steps:
            values = values_for(types.Stage, Stage, stage, path.language, path.source_language)
            yield types.Stage(id=stage["id"], number=next(stage_numbers), steps=steps, **values)


def _step(
    path: types.PathCard, node: Snapshot, number: int, article: types.Article, seen: set[int]
) -> types.Step:
    fragment = f"#at-{number}" if article.id in seen else ""
    seen.add(article.id)
    url = location(path.language, *path.segments, article.slug) + fragment
    values = values_for(types.Step, Step, node, path.language, path.source_language)
    return types.Step(
        id=node["id"], number=number, article=article, page_url=url, fragment=fragment, **values
    )
