"""Every public read. It returns frozen dataclasses in one language, and never touches a draft.

A `find_…` function takes a current or former slug, and raises `NotLive`, which is a 404. If what
it returns has another address than the one that was asked for, the caller redirects there.
"""

from readpaths.live.addresses import NotLive, absolute, location
from readpaths.live.articles import (
    article_body,
    article_cards,
    articles,
    bodies_and_sources,
    body_and_source,
    find_article,
    related_articles,
    source_of,
)
from readpaths.live.listing import Listing
from readpaths.live.paths import (
    find_path,
    find_path_among_all,
    find_path_at,
    path_cards,
    paths,
    paths_in,
    paths_with,
    shelves,
)
from readpaths.live.search import Hit, search
from readpaths.live.shared import (
    authors,
    categories,
    find_author,
    find_category,
    find_guide,
    find_tag,
    guides,
    menu,
    site,
    tags,
)
from readpaths.live.types import (
    Article,
    Author,
    Category,
    Duration,
    Guide,
    Path,
    PathCard,
    Shelf,
    Site,
    Stage,
    Step,
    Tag,
)
from readpaths.live.whole import lasting_id, newest, newest_steps, path_bodies
