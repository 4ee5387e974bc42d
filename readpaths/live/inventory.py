"""The pages that search engines should know of, read a slice at a time."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from articles.languages import on_site, site_languages
from articles.models import LiveArticle
from readpaths.live.articles import linked_in
from readpaths.live.listing import Listing
from readpaths.live.paths import paths
from readpaths.live.shared import authors, categories, guides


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
        *(Entry(each.segments, each.languages) for each in (*guides(first), *authors(first))),
        *(Entry(path.segments, path.languages, path.updated_at) for path in paths(first)),
    ]


def hosted_articles() -> Listing[Entry]:
    rows = LiveArticle.objects.exclude(body_minutes={}).order_by("pk")
    return Listing(rows, lambda part: [_entry(row) for row in part])


def _entry(row: LiveArticle) -> Entry:
    linked = linked_in(row)
    languages = [code for code in on_site(row.text["title"]) if code not in linked]
    return Entry(("blog", row.slug), languages, row.updated_at)
