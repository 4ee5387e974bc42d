"""What a page reads in order to link to others: the header's guides, and articles' former slugs."""

from typing import NamedTuple

from django.db.models import QuerySet

from articles.languages import Text, column, default_language, pick, stored_languages
from articles.models import Alias, Article
from readpaths.live import types
from readpaths.live.compiled import compiled
from readpaths.live.shared import guides
from readpaths.models import Guide

GUIDES_IN_HEADER = 20


class GuideName(NamedTuple):
    slug: str
    title: Text


def guide_names(language: str) -> list[GuideName]:
    """Of the first guides only. Every page needs them, so nothing else of a guide is read."""
    return [GuideName(row.slug, pick(row.texts("title"), language)) for row in _first_guides()]


def known_slugs(path: types.Path) -> dict[str, int]:
    """The ids of its articles, by every slug that they have been published under."""
    aliases = Alias.objects.filter(kind=Article.kind(), item_id__in=path.article_ids)
    return dict(aliases.values_list("name", "item_id"))


@compiled
def _first_guides() -> QuerySet[Guide]:
    titles = (column("title", code) for code in stored_languages())
    return guides(default_language()).rows.only("slug", *titles)[:GUIDES_IN_HEADER]
