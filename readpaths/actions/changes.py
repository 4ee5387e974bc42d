"""Lists, for `changes/`, every document of the public API that a write may have changed.

It must know what each shape in `api/public/shapes.py` shows of other items. Listing too much costs
a client a request, and listing too little leaves its mirror wrong.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from articles.languages import default_language, stored_languages
from articles.models import Article, Author, Category, Item, LiveArticle, LiveTagging, Tag
from readpaths.live import shared
from readpaths.models import ChangeBatch, Guide, LiveChange, LivePath, LiveStep, Path, Site

# How long a cursor is good for, and so how long an address that was left is remembered.
KEPT = datetime.timedelta(days=90)
_AT_ONCE = 500
_PUBLISHED: tuple[type[Item], ...] = (Article, Path)
# These are live for as long as something live refers to them.
_REFERRED_TO: dict[type[Item], Any] = {
    Guide: shared.guides,
    Category: shared.categories,
    Tag: shared.tags,
    Author: shared.authors,
}

_Ids = dict[type[Item], set[int]]
# An item's slug, the ids that it refers to by their kind, and what else others show of it.
_Ties = dict[str, Any]


class _Shift(NamedTuple):
    """A side is empty if the item was not live then."""

    pk: int
    before: _Ties
    after: _Ties

    def alters(self, *names: str) -> bool:
        return any(self.before.get(name) != self.after.get(name) for name in names)

    def ids(self, model: type[Item]) -> tuple[set[int], set[int]]:
        return set(self.before.get(model.kind(), ())), set(self.after.get(model.kind(), ()))

    def gained_or_lost(self, model: type[Item]) -> set[int]:
        before, after = self.ids(model)
        return before ^ after


def list_changes(items: Sequence[Item]) -> None:
    is_first = not ChangeBatch.objects.exists()
    batch = ChangeBatch.objects.create()
    if is_first:
        # The site is new, upgraded or restored. Each of those announces it, as it builds the index.
        _list_everything(batch)
        return
    announced: _Ids = defaultdict(set)
    for item in items:
        announced[type(item)].add(item.pk)
    shifts = {model: _settle(batch, model, announced[model]) for model in _PUBLISHED}
    referring = [*shifts[Article], *shifts[Path]]
    for model in _REFERRED_TO:
        ids = announced[model].union(*(shift.gained_or_lost(model) for shift in referring))
        shifts[model] = _settle(batch, model, ids)
    for model, ids in announced.items():
        _list_again(batch, model, ids)
    _follow_into_others(batch, announced, shifts)
    _forget_before(batch.at - KEPT)


def _list_everything(batch: ChangeBatch) -> None:
    _settle(batch, Site, [Site.load().pk])
    for model in (*_REFERRED_TO, *_PUBLISHED):
        _settle(batch, model, list(_live_rows(model).values_list("pk", flat=True)))


def _follow_into_others(
    batch: ChangeBatch, announced: _Ids, shifts: dict[type[Item], list[_Shift]]
) -> None:
    steps, paths, articles = LiveStep.objects.all(), LivePath.objects, LiveArticle.objects

    # An article shows its category, tags and author, and the title and address of its paths.
    relinked: set[int] = set()
    for shift in shifts[Path]:
        before, after = shift.ids(Article)
        is_relabelled = shift.alters("slug", "title", Guide.kind())
        relinked |= before | after if is_relabelled else before ^ after
    _list_again(batch, Article, relinked)
    if renamed := [shift.pk for shift in shifts[Guide] if shift.before and shift.after]:
        _list_again(batch, Article, steps.filter(path__guide__in=renamed).values("article"))
    if ids := announced[Tag]:
        _list_again(batch, Article, LiveTagging.objects.filter(tag__in=ids).values("article"))

    # A path shows its author, and its articles with their categories.
    if ids := announced[Author]:
        _list_again(batch, Article, articles.filter(author__in=ids).values("pk"))
        _list_again(batch, Path, paths.filter(author__in=ids).values("pk"))
    if ids := announced[Category]:
        _list_again(batch, Article, articles.filter(category__in=ids).values("pk"))
        _list_again(batch, Path, steps.filter(article__live__category__in=ids).values("path"))
    if ids := announced[Article]:
        _list_again(batch, Path, steps.filter(article__in=ids).values("path"))

    # A guide and each of its paths show the cards of all its paths, with their totals.
    guides = announced[Guide].union(*(shift.gained_or_lost(Guide) for shift in shifts[Path]))
    guides.update(paths.filter(pk__in=announced[Path]).values_list("guide", flat=True))
    retimed = steps.filter(article__in=[s.pk for s in shifts[Article] if s.alters("minutes")])
    guides.update(retimed.order_by().values_list("path__guide", flat=True).distinct())
    if guides:
        _list_again(batch, Guide, guides)
        _list_again(batch, Path, paths.filter(guide__in=guides).values("pk"))

    # The site shows its guides, in order.
    if announced[Guide] or shifts[Guide]:
        _list_again(batch, Site, {Site.load().pk})


def _list_again(batch: ChangeBatch, model: type[Item], ids: set[int] | QuerySet[Any, Any]) -> None:
    """Those that are not live have no row to move, so none of them can be revealed."""
    rows = LiveChange.objects.filter(kind=model.kind(), item_id__in=ids)
    rows.exclude(batch=batch.pk).update(batch=batch.pk, at=batch.at)


def _settle(batch: ChangeBatch, model: type[Item], ids: Collection[int]) -> list[_Shift]:
    """Lists those of `ids` that have come, gone, moved or changed their ties."""
    ordered, shifts = sorted(ids), list[_Shift]()
    for start in range(0, len(ordered), _AT_ONCE):
        part = ordered[start : start + _AT_ONCE]
        listed = LiveChange.objects.filter(kind=model.kind(), item_id__in=part)
        before, after = dict(listed.values_list("item_id", "ties")), _ties_of(model, part)
        each = (_Shift(pk, before.get(pk, {}), after.get(pk, {})) for pk in part)
        shifts += (shift for shift in each if shift.before != shift.after)
    # By slug, and those that are live last: one may have taken the slug that another has left.
    rows: dict[str, dict[str, Any]] = {
        before["slug"]: {"renamed_to": after.get("slug", "")}
        for _, before, after in shifts
        if before
    }
    rows |= {after["slug"]: {"item_id": pk, "ties": after} for pk, _, after in shifts if after}
    LiveChange.objects.bulk_create(
        (
            LiveChange(kind=model.kind(), slug=slug, batch=batch.pk, at=batch.at, **values)
            for slug, values in rows.items()
        ),
        _AT_ONCE,
        update_conflicts=True,
        unique_fields=["kind", "slug"],
        update_fields=["batch", "at", "item_id", "renamed_to", "ties"],
    )
    return shifts


def _live_rows(model: type[Item]) -> QuerySet[Any]:
    if model in _REFERRED_TO:
        rows: QuerySet[Any] = _REFERRED_TO[model](default_language()).rows
        return rows
    return LivePath.objects.all() if model is Path else LiveArticle.objects.all()


def _ties_of(model: type[Item], ids: Sequence[int]) -> dict[int, _Ties]:
    """Of those that are live."""
    if model is Site:
        return {pk: {"slug": ""} for pk in ids}
    rows = _live_rows(model).filter(pk__in=ids)
    if model is Article:
        return {row.pk: _article_ties(row) for row in rows}
    if model is Path:
        return {row.pk: _path_ties(row) for row in rows}
    return {pk: {"slug": slug} for pk, slug in rows.values_list("pk", "slug")}


def _article_ties(row: LiveArticle) -> _Ties:
    return {
        "slug": row.slug,
        "minutes": {code: row.reading(code).minutes for code in stored_languages()},
        Category.kind(): [row.category_id] if row.category_id else [],
        Author.kind(): [row.author_id] if row.author_id else [],
        Tag.kind(): row.tag_ids,
    }


def _path_ties(row: LivePath) -> _Ties:
    return {
        "slug": row.slug,
        "title": [row.source_language, row.text["title"]],
        Guide.kind(): [row.guide_id],
        Author.kind(): [row.author_id] if row.author_id else [],
        Article.kind(): sorted(set(row.steps.values_list("article", flat=True))),
    }


def _forget_before(limit: datetime.datetime) -> None:
    """The last batch before `limit` stays, as a cursor from after `limit` may name it."""
    old = sorted(ChangeBatch.objects.filter(at__lt=limit).values_list("pk", flat=True))
    if len(old) > 1:
        LiveChange.objects.filter(batch__range=(old[0], old[-1]), item_id=None).delete()
        ChangeBatch.objects.filter(pk__lt=old[-1]).delete()
