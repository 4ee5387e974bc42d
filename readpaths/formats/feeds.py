"""Reads an RSS or Atom file as linked articles. Nothing that it names is fetched."""

import datetime
import io
import re
import textwrap
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, tostring

import feedparser

from readpaths.formats.article_fields import parse_date
from readpaths.formats.entries import Collection, Entry
from readpaths.formats.files import Unreadable
from readpaths.formats.html_text import words_of
from readpaths.formats.markdown_text import paragraph

SUMMARY_LENGTH = 300
UNPREFIXED = re.compile(r"\{http://(www.w3.org/1999/xhtml|rssnamespace.org/feedburner/ext/1.0)\}")
WEB_URL = re.compile(r"https?://", re.IGNORECASE)


def is_feed(root: Element) -> bool:
    return root.tag.rpartition("}")[2] in ("rss", "feed", "RDF")


def read_feed(root: Element) -> Collection:
    parsed = _parsed(root)
    collection = Collection(language=parsed.feed.get("language") or "", origin="feeds")
    for number, item in enumerate(parsed.entries, 1):
        title = _words(item.get("title_detail"))
        place = title[:80] or f"Entry {number}"
        if url := _url(item, parsed.feed.get("link", "")):
            entry = Entry(url, place, title=title, url=url, summary=_summary(item))
            entry.date, entry.author = _date(item), _author(item) or _author(parsed.feed)
            entry.category = _category(item)
            collection.entries.append(entry)
        else:
            collection.warnings.append(f"“{place}” was left out: it has no http or https link.")
    return collection


def _parsed(root: Element) -> Any:
    try:
        # A stream, because feedparser would try bytes as a file's name and a string as a URL.
        return feedparser.parse(io.BytesIO(tostring(_unprefixed(root))), sanitize_html=False)
    except (RecursionError, ValueError, LookupError, AttributeError, TypeError) as error:
        raise Unreadable("The feed is not valid RSS or Atom.") from error


def _unprefixed(root: Element) -> Element:
    """Writing renames prefixes, and feedparser knows neither `<html:p>` nor `<ns1:origLink>`."""
    for element in root.iter():
        element.tag = UNPREFIXED.sub("", element.tag)
    return root


def _url(item: Any, home: str) -> str:
    """Its page, or else what it carries, as a podcast's episode may have nothing else."""
    files = (each.get("href", "") for each in item.get("enclosures", ()))
    link = item.get("origlink") or item.get("link", "")
    # feedparser offers any id as the link, though it be a bare number.
    if item.get("guidislink") and not WEB_URL.match(link):
        link = ""
    for each in filter(None, (link, *files)):
        with suppress(ValueError):
            if WEB_URL.match(url := urljoin(home, each.strip())):
                return url.replace(" ", "%20")
    return ""


def _words(detail: Any) -> str:
    if not detail:
        return ""
    is_html = "html" in detail.get("type", "")
    return words_of(detail["value"]) if is_html else " ".join(detail["value"].split())


def _summary(item: Any) -> str:
    """Many feeds give the whole post as its summary, of which the start will do."""
    words = _words(item.get("summary_detail") or next(iter(item.get("content", ())), None))
    short = textwrap.shorten(words[: 2 * SUMMARY_LENGTH], SUMMARY_LENGTH, placeholder="…")
    # Chinese and Thai have no spaces to break at.
    return paragraph(f"{words[: SUMMARY_LENGTH - 1]}…" if short == "…" else short)


def _date(item: Any) -> datetime.date | None:
    """feedparser's own reading comes second, because in UTC the day may be another."""
    name = "published" if "published" in item else "updated"
    fields = dict(item)
    with suppress(ValueError, TypeError):
        return parse_date(fields.get(name, "")) or datetime.date(
            *fields.get(f"{name}_parsed", ())[:3]
        )
    return None


def _author(item: Any) -> str:
    """Only a name: an email address is not for readers."""
    return words_of(item.get("author_detail", {}).get("name", ""))


def _category(item: Any) -> str:
    names = (tag.get("label") or tag.get("term") or "" for tag in item.get("tags", ()))
    return next((words_of(name) for name in names if name and not WEB_URL.match(name)), "")
