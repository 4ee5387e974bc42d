"""Every address that readers know, or once knew, a live item by."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from django.db.models import QuerySet

from articles.languages import default_language
from articles.models import Alias, Article, Author, Category, LiveArticle, Tag
from readpaths.live.shared import authors, categories, guides, tags
from readpaths.models import Guide, LivePath
from readpaths.models.live import ADDRESS


def every_address() -> Iterator[tuple[tuple[str, ...], bool]]:
    """The segments after the language, and whether they are a path's."""
    articles = _names(Article.kind(), LiveArticle.objects.all())
    for prefix, names in (
        ((), _names(Guide.kind(), guides(default_language()).rows)),
        (("about",), _names(Author.kind(), authors(default_language()).rows)),
        (("blog",), articles),
        (("blog", "category"), _names(Category.kind(), categories(default_language()).rows)),
        (("blog", "tag"), _names(Tag.kind(), tags(default_language()).rows)),
    ):
        yield from (((*prefix, name), False) for each in names.values() for name in each)
    paths = _aliases(ADDRESS)
    hosted = set(LiveArticle.objects.exclude(body_minutes={}).values_list("pk", flat=True))
    for path_id, article_ids in LivePath.objects.values_list("pk", "article_ids"):
        homes = [tuple(address.split("/")) for address in paths[path_id]]
        slugs = [slug for pk in article_ids if pk in hosted for slug in articles[pk]]
        yield from ((home, True) for home in homes)
        yield from (((*home, slug), False) for home, slug in product(homes, slugs))


def _names(kind: str, rows: QuerySet[Any]) -> dict[int, list[str]]:
    aliases = _aliases(kind)
    names = {pk: sorted({slug, *aliases[pk]}) for pk, slug in rows.values_list("pk", "slug")}
    return defaultdict(list, names)


def _aliases(kind: str) -> dict[int, list[str]]:
    names = defaultdict(list)
    for item_id, name in Alias.objects.filter(kind=kind).values_list("item_id", "name"):
        names[item_id].append(name)
    return names
