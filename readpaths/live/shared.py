"""What has no drafts: the site, and the guides, categories, tags and authors in live use."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from articles.actions.items import ItemT
from articles.images import Picture
from articles.languages import default_language, on_site, pick, site_languages
from articles.models import (
    Article,
    Author,
    Category,
    Item,
    LiveArticle,
    LiveTagging,
    Snapshot,
    Tag,
    Translated,
)
from articles.models.base import target_of
from readpaths.live import types
from readpaths.live.addresses import live_row
from readpaths.live.compiled import compiled
from readpaths.live.listing import Listing
from readpaths.models import Guide, LivePath, Path, Site

T = TypeVar("T")

GUIDES_IN_MENU = 4


def site(language: str) -> types.Site:
    row = next(iter(_sites()), None) or _blank_site(default_language())
    text = {field: pick(row.texts(field), language) for field in row.translated_fields}
    logo = row.logo.picture if row.logo else None
    # A static site has nowhere to send reports.
    counts = row.count_readers and not settings.STATIC_BUILD
    return types.Site(accent=row.accent, logo=logo, count_readers=counts, **text)


def guides(language: str) -> Listing[types.Guide]:
    return _listing(_live_guides(), as_guide, language)


def menu(language: str) -> list[types.Guide]:
    """The guides that every page links to."""
    return [as_guide(row, language) for row in _first_guides()]


def categories(language: str) -> Listing[types.Category]:
    rows = Category.objects.filter(Exists(LiveArticle.objects.filter(category=OuterRef("pk"))))
    return _listing(rows, as_category, language)


def tags(language: str) -> Listing[types.Tag]:
    rows = Tag.objects.filter(Exists(LiveTagging.objects.filter(tag=OuterRef("pk"))))
    return _listing(rows, as_tag, language)


def authors(language: str) -> Listing[types.Author]:
    of_article = Exists(LiveArticle.objects.filter(author=OuterRef("pk")))
    of_path = Exists(LivePath.objects.filter(author=OuterRef("pk")))
    return _listing(Author.objects.filter(of_article | of_path), as_author, language)


def find_guide(slug: str, language: str) -> types.Guide:
    return as_guide(live_row(guides(language).rows, Guide.kind(), slug), language)


def find_category(slug: str, language: str) -> types.Category:
    return as_category(live_row(categories(language).rows, Category.kind(), slug), language)


def find_tag(slug: str, language: str) -> types.Tag:
    return as_tag(live_row(tags(language).rows, Tag.kind(), slug), language)


def find_author(slug: str, language: str) -> types.Author:
    return as_author(live_row(authors(language).rows, Author.kind(), slug), language)


def as_guide(row: Guide, language: str) -> types.Guide:
    titles = row.texts("title")
    return types.Guide(
        id=row.pk,
        slug=row.slug,
        language=language,
        languages=tuple(on_site(titles)),
        source_language=pick(titles, default_language()).language,
        title=pick(titles, language),
        summary=pick(row.texts("summary"), language),
    )


def as_category(row: Category, language: str) -> types.Category:
    return types.Category(slug=row.slug, name=pick(row.texts("name"), language))


def as_tag(row: Tag, language: str) -> types.Tag:
    return types.Tag(
        id=row.pk,
        slug=row.slug,
        language=language,
        # Its page is a list of articles, which exists in every language.
        languages=tuple(site_languages()),
        source_language=default_language(),
        name=pick(row.texts("name"), language),
    )


def as_author(row: Author, language: str) -> types.Author:
    return types.Author(
        id=row.pk,
        slug=row.slug,
        language=language,
        # A name needs no translation, so an author exists in every language.
        languages=tuple(site_languages()),
        source_language=default_language(),
        name=row.name,
        website=row.url,
        bio=pick(row.texts("bio"), language),
    )


def values_for(
    shape: type, model: type[Translated], node: Snapshot, language: str, source: str
) -> dict[str, Any]:
    """The fields that `shape`, one of the types, has under the same names as `model`."""
    texts, plain, pictures = _in_common(shape, model)
    text = node["text"]
    values: dict[str, Any] = {name: pick(text.get(name, {}), language, source) for name in texts}
    for name in plain:
        values[name] = model.value_in(node, name)
    for name in pictures:
        values[name] = Picture.at(url) if (url := node.get(name)) else None
    return values


@cache
def _in_common(shape: Any, model: type[Translated]) -> tuple[list[str], list[str], list[str]]:
    """Without the plain fields that refer to a row, or that the live row has a column for."""
    apart = {name for name, field in model.content_fields.items() if target_of(field)}
    if model in (Article, Path):
        apart.update(dir(LiveArticle if model is Article else LivePath))
    names = [field.name for field in dataclasses.fields(shape)]
    pictures = [name for name in names if name in model.fields_that_are("picture")]
    plain = [name for name in names if name in {*model.plain_fields} - {*apart, *pictures}]
    return [name for name in names if name in model.translated_fields], plain, pictures


def load(
    model: type[ItemT], ids: Iterable[int | None], build: Callable[[ItemT, str], T], language: str
) -> dict[int | None, T]:
    """What many rows refer to, by id, in one query and built once each."""
    wanted = set(ids) - {None}
    return {row.pk: build(row, language) for row in _by_ids(model)(*wanted)} if wanted else {}


@cache
def _by_ids(model: type[Item]) -> Callable[..., list[Any]]:
    return compiled(lambda *ids: model._default_manager.filter(pk__in=ids).order_by())


def _live_guides() -> QuerySet[Guide]:
    return Guide.objects.filter(Exists(LivePath.objects.filter(guide=OuterRef("pk"))))


_first_guides = compiled(lambda: _live_guides()[:GUIDES_IN_MENU])
_sites = compiled(Site.objects.all)
_blank_site = cache(lambda _default_language: Site.blank())


def _listing(rows: QuerySet[ItemT], build: Callable[[ItemT, str], T], language: str) -> Listing[T]:
    return Listing(rows, lambda part: [build(row, language) for row in part])
