"""Articles as any format gives them, before they are matched with the site's."""

import datetime
import re
from dataclasses import dataclass, field
from urllib.parse import quote

# A body's links to what has no address yet. The import puts the real addresses in their place.
PENDING_LINK = re.compile(r"readpaths-(entry|image):([\w%.~-]+)")


def entry_link(key: str) -> str:
    return f"readpaths-entry:{quote(key, safe='')}"


def image_link(file: str) -> str:
    """`file` is a name that the source can read."""
    return f"readpaths-image:{quote(file, safe='')}"


@dataclass
class Entry:
    """One article in one language. Entries that share a key are one article."""

    # What it is called within its collection: a file's path without language or suffix, or an id.
    key: str
    # Where it stands, for messages.
    place: str
    # "" where the file does not say.
    language: str = ""
    title: str = ""
    summary: str = ""
    body: str = ""
    url: str = ""
    # Only a slug that the file states, which identifies the article on this site.
    slug: str = ""
    # What a new article's slug is made from otherwise; parent segments settle a clash.
    slug_hint: str = ""
    source_language: str = ""
    date: datetime.date | None = None
    minutes: int | None = None
    # As in a path document, except that a bare string is a name.
    author: str | dict[str, object] = ""
    category: str | dict[str, object] = ""
    # Never published by the import.
    is_draft: bool = False
    # What one of our own exports or tables says of it, under the names of an article's fields.
    fields: dict[str, object] = field(default_factory=dict)
    # Each is given like the category.
    tags: list[str | dict[str, object]] = field(default_factory=list)
    updated_on: datetime.date | None = None
    # An address, or an `image_link`.
    cover: str = ""
    # Where its former site served it, or redirected to it: paths such as "/2024/07/rye/".
    addresses: list[str] = field(default_factory=list)


@dataclass
class Collection:
    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # What the file says of all its entries, as it spells it. The person importing knows better.
    language: str = ""
    # Set where the keys mean the same in every file from there, as a blog's ids of posts do.
    origin: str = ""
