"""What an article's front matter says, under the names that the usual generators give it."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from readpaths.formats.entries import Entry, image_link
from readpaths.formats.files import Unreadable
from readpaths.formats.front_matter import Fields
from readpaths.formats.site_layout import DATED

# Marks an exported article, whose body is to be taken as it stands.
FORMAT = "readpaths-article/1"
DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?|(?:\w+ \d\d?|\d\d? \w+) \d{4}")
DATE_NAMES = ("date", "pubdate", "publishdate", "published_at", "pubdatetime")
UPDATE_NAMES = ("updated_on", "lastmod", "updated", "updateddate", "last_modified_at")
_COVER_NAMES = ("cover", "image", "heroimage", "featured_image")
_HIDING = ("draft", "unlisted", "private", "headless")
_SHOWING = ("published", "publish")
YES, NO = ("true", "yes", "on"), ("false", "no", "off")


def text_of(fields: Fields, *names: str) -> str:
    """The first of these fields that has a value. Of a list, that is its first item."""
    for name in names:
        value = fields.get(name)
        value = value[0] if isinstance(value, list) and value else value
        value = value.get("name") if isinstance(value, dict) else value
        if not isinstance(value, list | dict | None) and (text := str(value).strip()):
            return text
    return ""


def texts_of(fields: Fields, *names: str) -> list[str]:
    """Every item of all these fields."""
    values = [fields.get(name) for name in names]
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [text for item in items if (text := text_of({"item": item}, "item"))]


def cover_of(fields: Fields) -> str:
    """Some themes give it in a table, beside its alt text."""
    values = (fields.get(name) for name in _COVER_NAMES)
    tables = (value if isinstance(value, dict) else {"src": value} for value in values)
    return next(filter(None, (text_of(each, "src", "image", "path", "url") for each in tables)), "")


def _tags_of(fields: Fields) -> list[str | dict[str, object]]:
    value = fields.get("tags")
    if isinstance(value, str):
        # Jekyll parts them with spaces.
        value = value.split("," if "," in value else None)
    return list(dict.fromkeys([*texts_of({"tags": value}, "tags"), *texts_of(fields, "series")]))


def stated_addresses(fields: Fields) -> list[str]:
    return texts_of(fields, "slug", "id", "permalink", "url", "aliases")


def parse_date(text: str, months: Iterable[tuple[str, int]] = ()) -> datetime.date | None:
    """The day as it is written. None if there is none, or it could be two, like 01/02/2026.

    `months` are the names of months in the text's language, each with its number.
    """
    if found := DATE.search(" ".join(text.replace(",", "").split())):
        for pattern in DATE_FORMATS:
            with suppress(ValueError):
                return datetime.datetime.strptime(found[0], pattern).date()
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", text)]
    month = next((number for name, number in months if _has_word(text, name.rstrip("."))), None)
    if month and len(numbers) == 2:
        numbers = [max(numbers), month, min(numbers)]
    elif len(numbers) == 3 and numbers[2] > 31:
        first, second, year = numbers
        is_clear = first == second or max(first, second) > 12
        numbers = [year, min(first, second), max(first, second)] if is_clear else []
    with suppress(ValueError):
        return datetime.date(*numbers) if len(numbers) == 3 and numbers[0] > 999 else None
    return None


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![^\W\d]){re.escape(word)}(?![^\W\d])", text, re.IGNORECASE))


def date_of(fields: Fields, path: str) -> datetime.date | None:
    named = DATED.search(path)
    return parse_date(text_of(fields, *DATE_NAMES)) or (
        parse_date("-".join(named.groups())) if named else None
    )


def is_held_back(fields: Fields, file: str) -> bool:
    return bool(why_held_back(fields, file))


def why_held_back(fields: Fields, file: str, shows_future: bool = False) -> str:
    """What any generator might take to mean that a page is not for readers, or not yet."""
    today = datetime.date.today()
    said = {name: text_of(fields, name).lower() for name in (*_HIDING, *_SHOWING)}
    reasons = [f"{name}: {said[name]}" for name in _HIDING if said[name] not in ("", "0", *NO)]
    reasons += [f"{name}: {said[name]}" for name in _SHOWING if said[name] in NO]
    reasons += ["in _drafts/"] if "_drafts" in file.split("/") else []
    starts = [parse_date(text_of(fields, name)) for name in (*DATE_NAMES, "published")]
    starts = [] if shows_future else [*starts, date_of(fields, file)]
    reasons += [f"not before {day}" for day in starts if day and day > today]
    ends = (parse_date(text_of(fields, name)) for name in ("expirydate", "unpublishdate"))
    reasons += [f"expired on {day}" for day in ends if day and day <= today]
    return next(iter(reasons), "")


def fill(entry: Entry, fields: Fields) -> None:
    entry.title = " ".join(text_of(fields, "title").split())
    entry.summary = text_of(fields, "summary", "description", "excerpt")
    entry.source_language = text_of(fields, "source_language")
    entry.author = text_of(fields, "author", "authors")
    entry.category = text_of(fields, "category", "categories")
    entry.tags = _tags_of(fields)
    entry.updated_on = parse_date(text_of(fields, *UPDATE_NAMES))
    minutes = text_of(fields, "minutes")
    entry.minutes = int(minutes) if re.fullmatch("[0-9]{1,6}", minutes) else None
    # To Hugo, `url` is the page's own path.
    url = text_of(fields, "external_url", "externalurl", "link", "url")
    entry.url = url if url.lower().startswith(("http://", "https://")) else ""
    slug = text_of(fields, "slug")
    entry.slug = "" if "/" in slug else slug


def exported_entry(file: str, fields: Fields, body: str) -> Entry:
    entry = Entry(text_of(fields, "slug") or file, file, text_of(fields, "language"))
    fill(entry, fields)
    entry.fields = fields
    entry.date = parse_date(text_of(fields, "date"))
    if any(text_of(fields, name) and not getattr(entry, name) for name in ("date", "updated_on")):
        raise Unreadable("The date is not like 2026-03-31.")
    entry.is_draft = text_of(fields, "draft").lower() in YES
    for name in ("title", "summary", "author", "category"):
        if isinstance(value := fields.get(name), dict if name in ("author", "category") else str):
            setattr(entry, name, value)
    if isinstance(tags := fields.get("tags"), list):
        entry.tags = tags
    entry.cover = cover_of(fields)
    entry.body = body.removeprefix("\n").removesuffix("\n")
    if isinstance(escaped := fields.get("body"), str):
        entry.body = escaped
    if isinstance(images := fields.get("images"), dict) and images:
        urls = "|".join(map(re.escape, sorted(images, key=len, reverse=True)))
        entry.body = re.sub(urls, lambda url: image_link(text_of(images, url[0])), entry.body)
        if file := text_of(images, entry.cover):
            entry.cover = image_link(file)
    return entry
