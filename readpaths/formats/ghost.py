"""Reads the posts and pages of Ghost's JSON export as hosted articles."""

import datetime
import html
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urldefrag
from zoneinfo import ZoneInfo

from bs4 import BeautifulSoup

from readpaths.formats.blog_posts import Remarks, if_later, post_link
from readpaths.formats.entries import Collection, Entry, image_link
from readpaths.formats.files import Unreadable, decode, read_json, some
from readpaths.formats.markdown_text import paragraph
from readpaths.formats.sources import Source

# A row of one of its tables, with every value as text.
_Row = defaultdict[str, str]

_OWN_ORIGIN = "__GHOST_URL__"
_FILE = re.compile(r"/content/((?:images|media|files)/)(?:size/\w+/)?(?:format/\w+/)?([^?#]+)")
_FOR_MEMBERS = re.compile(r"<!--\s*kg-gated-block:begin\s+nonMember:false")
_STATES = {"published": "", "scheduled": "scheduled", "sent": "sent only by email"}
_AUDIENCES = {"": "", "public": "", "members": "for members"}
_CONTROLS = (
    "svg, button, .kg-signup-card, .kg-audio-player, .kg-audio-thumbnail, .kg-audio-title, "
    ".kg-video-player, .kg-callout-emoji"
)


def read_ghost(source: Source, data: bytes) -> Collection:
    export = read_json(decode(data))
    try:
        blog = _Blog(source, (export["db"][0] if "db" in export else export)["data"])
    except (LookupError, TypeError, AttributeError) as error:
        raise Unreadable("This JSON is not laid out as Ghost's export is.") from error
    entries = [blog.entry(post) for post in blog.posts]
    warnings = blog.remarks.warnings()
    if blog.missing:
        warnings.append(
            f"These files are not in the export: {some(blog.missing, 10)}. "
            "Put Ghost's content folder beside it, and import again."
        )
    return Collection(entries, warnings, blog.setting("locale", "lang", "default_locale"), "ghost")


class _Blog:
    def __init__(self, source: Source, tables: dict[str, Any]) -> None:
        self.source, self.tables, self.remarks = source, tables, Remarks()
        self.posts = self.rows("posts")
        self.keys = {post["slug"]: _key(post) for post in self.posts if post["slug"]}
        self.settings = {row["key"]: row["value"] for row in self.rows("settings")}
        self.meta = {row["post_id"]: row for row in self.rows("posts_meta")}
        self.users = {row["id"]: row["name"] for row in self.rows("users")}
        self.authors = self.joined("posts_authors", "author_id", self.users)
        # Readers never see an internal tag.
        tags = {row["id"]: row["name"] for row in self.rows("tags") if row["name"][:1] != "#"}
        self.tags = self.joined("posts_tags", "tag_id", tags)
        self.missing: dict[str, None] = {}

    def rows(self, table: str) -> list[_Row]:
        return [
            defaultdict(str, {k: str(v).strip() for k, v in row.items() if v is not None})
            for row in self.tables.get(table) or ()
        ]

    def joined(self, table: str, column: str, names: dict[str, str]) -> dict[str, list[str]]:
        by_post = defaultdict(list)
        for row in sorted(self.rows(table), key=lambda row: row["sort_order"].zfill(9)):
            if name := names.get(row[column]):
                by_post[row["post_id"]].append(name)
        return by_post

    def setting(self, *names: str) -> str:
        return next(filter(None, map(self.settings.get, names)), "")

    def entry(self, post: _Row) -> Entry:
        title, slug = " ".join(post["title"].split()), post["slug"]
        entry = Entry(_key(post), title[:80] or slug or f"Post {post['id']}", title=title)
        entry.slug_hint, entry.summary = slug, paragraph(post["custom_excerpt"])
        entry.body, entry.tags = self.body(post, entry), [*self.tags[post["id"]]]
        entry.date = self.day(post["published_at"])
        entry.updated_on = if_later(self.day(post["updated_at"]), entry)
        entry.addresses = [f"/{slug}/"] if slug and post["status"] == "published" else []
        entry.author, *others = self.authors[post["id"]] or [self.users.get(post["author_id"], "")]
        if others:
            self.remarks.add("Only the first author was kept", entry.place)
        self.remarks.hold_back(entry, self.why_hidden(post))
        return entry

    def why_hidden(self, post: _Row) -> str:
        return (
            _STATES.get(post["status"], "unpublished")
            or _AUDIENCES.get(post["visibility"], "for paying members")
            or ("in part for members" if _FOR_MEMBERS.search(post["html"]) else "")
            or ("on a private site" if self.setting("is_private").lower() in ("true", "1") else "")
        )

    def body(self, post: _Row, entry: Entry) -> str:
        markup, picture = post["html"], post["feature_image"] or post["image"]
        if not markup and (post["lexical"] or post["mobiledoc"]):
            self.remarks.add("The export has no HTML for these, so they have no text", entry.place)
        if picture and (stored := self.address(picture)).startswith(image_link("")):
            entry.cover = stored
        elif picture and markup:
            # A cover must be a file of this site, and a body may show any image.
            alt = html.escape(self.meta.get(post["id"], post)["feature_image_alt"])
            markup = f'<p><img src="{html.escape(picture)}" alt="{alt}"></p>{markup}'
        return self.remarks.markdown(entry.place, markup, self.address, _restate_cards)

    def address(self, link: str) -> str:
        link = link.removeprefix(_OWN_ORIGIN) or link.replace(_OWN_ORIGIN, "/")
        if file := _FILE.match(link):
            name = unquote(file[1] + file[2])
            for place in (f"content/{name}", name):
                if place in self.source.names or self.source.read(place) is not None:
                    return image_link(place)
            self.missing[f"content/{name}"] = None
        elif link.startswith("/") and link[:2] != "//":
            page, fragment = urldefrag(link)
            if key := self.keys.get(unquote(page.partition("?")[0]).strip("/")):
                return post_link(key, fragment)
        return link

    def day(self, stamp: str) -> datetime.date | None:
        """Times are in UTC, and readers saw the day in the site's zone."""
        zone: datetime.tzinfo = datetime.UTC
        with suppress(LookupError, ValueError, OSError):
            zone = ZoneInfo(self.setting("timezone", "active_timezone"))
        with suppress(ValueError, OverflowError, OSError):
            if stamp.isdigit():
                return datetime.datetime.fromtimestamp(int(stamp) / 1000, zone).date()
            time = datetime.datetime.fromisoformat(stamp)
            return time.replace(tzinfo=time.tzinfo or datetime.UTC).astimezone(zone).date()
        return None


def _key(post: _Row) -> str:
    """An id need only be unique within its file."""
    return post["uuid"] or f"{post['id']} {post['slug'] or post['title']}"


def _restate_cards(soup: BeautifulSoup) -> None:
    for control in soup.select(_CONTROLS):
        control.extract()
    for card in soup.select(".kg-callout-card, .kg-toggle-card"):
        card.name = "callout"
        if heading := card.select_one(".kg-toggle-heading"):
            card["folded"] = heading.extract().get_text()
    for link in soup.select("a.kg-bookmark-container, a.kg-file-card-container"):
        title = link.select_one(".kg-bookmark-title, .kg-file-card-title")
        if about := link.select_one(".kg-bookmark-description, .kg-file-card-caption"):
            link.insert_after(about)
        link.string = (title and title.get_text().strip()) or str(link.get("href", ""))
    # Those of its Markdown card.
    for mark in soup.select("sup.footnote-ref:has(a[href])"):
        mark.name, mark["name"] = "footnote-mark", str(mark.select("a[href]")[0]["href"])[1:]
    for note in soup.select("li.footnote-item[id]"):
        note.name, note["name"] = "footnote", note["id"]
    for rest in soup.select(".footnote-backref, .footnotes-sep"):
        rest.extract()
