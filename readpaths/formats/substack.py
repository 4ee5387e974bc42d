"""Reads Substack's export, posts.csv with a file for each post, as hosted articles.

The export also lists subscribers and who opened what. Those files are never read.
"""

import html
import json
import re
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any

from bs4 import BeautifulSoup, Tag

from readpaths.formats.article_fields import parse_date
from readpaths.formats.blog_posts import NO_IMAGES, Remarks, post_link
from readpaths.formats.entries import Collection, Entry
from readpaths.formats.files import Unreadable, decode
from readpaths.formats.markdown_text import paragraph
from readpaths.formats.sheets import Row, read_csv, separators_of
from readpaths.formats.sources import Source

# The name of this file is all that tells the publication's address.
_SUBSCRIBERS = re.compile(r"email_list\.([\w-]+)\.csv")
_POST = re.compile(r"https?://(?:([\w-]+)\.substack\.com|open\.substack\.com/pub/([\w-]+))/p/")
_SLUG = re.compile(r"([\w-]+)/?(?:\?[^#]*)?(?:#(.*))?")
_AUDIENCES = {"everyone": "", "only_free": "for free subscribers only"}
_CONTROLS = (
    "svg, button, form, .image-link-expand, .paywall-jump, [class^=subscription-widget], "
    ".button-wrapper:has([href^='%%'], [href*='/subscribe'], [href*='action=share'])"
)


def read_substack(source: Source, data: bytes) -> Collection:
    posts, remarks = _posts(decode(data)), Remarks()
    own = {found[1] for name in source.names if (found := _SUBSCRIBERS.fullmatch(name))}
    keys = {slug: key for key, _dot, slug in (post["post_id"].partition(".") for post in posts)}

    def address(link: str) -> str:
        site = _POST.match(link)
        page = site and own & set(site.groups()) and _SLUG.fullmatch(link, site.end())
        return post_link(keys[page[1]], page[2] or "") if page and page[1] in keys else link

    entries = []
    for post in posts:
        entry, file = _entry(post), source.read(f"posts/{post['post_id']}.html")
        if file is None:
            remarks.add("Left out, as the export has no text for them", entry.place)
            continue
        if post["post_date"] and not entry.date:
            remarks.add("Left out dates that are not written like 2026-03-31", entry.place)
        markup = decode(file, forbidden=None) if file.strip() else ""
        if episode := post["podcast_url"]:
            markup = f'<audio src="{html.escape(episode)}"></audio>{markup}'
        prepare = partial(_restate_embeds, remarks, entry.place)
        entry.body = remarks.markdown(entry.place, markup, address, prepare)
        remarks.hold_back(entry, _why_hidden(post, markup))
        entries.append(entry)
    if posts and not entries:
        raise Unreadable("This is only the list of Substack's posts. Give the export's whole zip.")
    images = [NO_IMAGES] if any("![" in entry.body for entry in entries) else []
    return Collection(entries, remarks.warnings() + images, origin="substack")


def _posts(text: str) -> list[dict[str, str]]:
    """A spreadsheet may have saved it again, with another separator."""
    separator = max(separators_of(text), key=text[:100].count)
    header, *rows = list(read_csv(text, separator)) or [Row(1, {})]
    names = {n: cell.text.strip().lower() for n, cell in header.cells.items()}
    if not {"post_id", "is_published"} <= {*names.values()}:
        message = "posts.csv must start with Substack's header, with post_id and is_published."
        raise Unreadable(message, header.line)
    posts: list[dict[str, str]] = []
    for row in rows:
        if row.width < header.width - 1 or max(row.cells) > max(names):
            raise Unreadable("This row of posts.csv does not fit its header.", row.line)
        cells = {names.get(n, ""): cell.text.strip() for n, cell in row.cells.items()}
        posts.append(defaultdict(str, cells))
    return posts


def _entry(post: dict[str, str]) -> Entry:
    key, _dot, slug = post["post_id"].partition(".")
    title = " ".join(post["title"].split())
    entry = Entry(key, title[:80] or post["post_id"], title=title, slug_hint=slug)
    entry.summary, entry.date = paragraph(post["subtitle"]), parse_date(post["post_date"])
    entry.addresses = [f"/p/{slug}"] if slug and _is_published(post) else []
    return entry


def _is_published(post: dict[str, str]) -> bool:
    return post["is_published"].lower() == "true"


def _why_hidden(post: dict[str, str], markup: str) -> str:
    if not _is_published(post):
        return "unpublished"
    if post["type"] == "adhoc_email":
        return "sent only by email"
    paid = "for paying subscribers"
    return _AUDIENCES.get(post["audience"], paid) or (paid if "paywall-jump" in markup else "")


def _restate_embeds(remarks: Remarks, place: str, soup: BeautifulSoup) -> None:
    for control in soup.select(_CONTROLS):
        control.extract()
    for link in soup.select("a.image-link[href*='substackcdn.com/image/']"):
        link.unwrap()
    for mark in soup.select(".footnote-anchor"):
        mark.name, mark["name"] = "footnote-mark", mark.get_text()
    for note in soup.select(".footnote"):
        if number := note.select_one(".footnote-number"):
            note.name, note["name"] = "footnote", number.extract().get_text()
    for quote in soup.select(".pullquote"):
        quote.name = "blockquote"
    # The page's scripts fill these in from their attributes.
    for embed in soup.select("div[data-attrs], span[data-attrs]"):
        if not embed.get_text().strip() and not embed.select_one("img, iframe"):
            if markup := _embedded(embed):
                embed.append(BeautifulSoup(markup, "html.parser"))
            else:
                remarks.add("Polls, videos or other embeds are not in the export", place)


def _embedded(embed: Tag) -> str:
    def tag(form: str, *values: Any) -> str:
        return form.format(*(html.escape(str(value or "")) for value in values))

    with suppress(ValueError):
        match json.loads(str(embed["data-attrs"])):
            case {"persistentExpression": formula}:
                return tag("<formula>{}</formula>", formula)
            case {"gallery": {"images": [*images]} as gallery}:
                sources = (each.get("src") for each in images if isinstance(each, dict))
                pictures = "".join(tag('<p><img src="{}"></p>', each) for each in sources)
                return pictures + tag("<p>{}</p>", gallery.get("caption"))
            case {"canonical_url": str(url)} | {"url": str(url)} as given:
                title = given.get("title") or given.get("name") or url
                return tag('<a href="{}">{}</a>', url, title)
            case {"name": str(name)}:
                return tag("{}", name)
    return ""
