"""The pages that search engines should know of, read a slice at a time."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from articles.languages import default_language, on_site, site_languages
from articles.models import LiveArticle
from readpaths.live.articles import linked_in
from readpaths.live.listing import Listing
from readpaths.live.paths import paths
from readpaths.live.shared import authors, categories, guides, tags


class Entry(NamedTuple):
    segments: tuple[str, ...]
    # The languages that it is canonical in.
    languages: Sequence[str]
    # Pages that only gather others have no date of their own.
    updated_at: datetime.datetime | None = None


def main_pages() -> list[Entry]:
    """All but the articles, of which there can be very many."""
    languages = site_languages()
    first = languages[0]
    by_category = (("blog", "category", each.slug) for each in categories(first))
    return [
        *(Entry(segments, languages) for segments in ((), ("about",), ("blog",), *by_category)),
        *(
            Entry(each.segments, each.languages)
            for each in (*guides(first), *authors(first), *tags(first))
        ),
        *_paths(),
    ]


def hosted_articles() -> Listing[Entry]:
    rows = LiveArticle.objects.exclude(body_minutes={}).order_by("pk")
    return Listing(rows, lambda part: [_entry(row) for row in part])


def _paths() -> Iterator[Entry]:
    """Not from their cards: every part of the sitemap needs these, and there can be thousands."""
    columns = ("guide__slug", "slug", "languages", "updated_at")
    for guide, slug, codes, updated_at in paths(default_language()).rows.values_list(*columns):
        yield Entry((guide, slug), on_site(codes.split(",")), updated_at)


def _entry(row: LiveArticle) -> Entry:
    linked = linked_in(row, site_languages())
    languages = [code for code in on_site(row.text["title"]) if code not in linked]
    return Entry(("blog", row.slug), languages, row.updated_at)
