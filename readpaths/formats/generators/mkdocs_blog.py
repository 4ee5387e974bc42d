"""The blog plugin of Material for MkDocs."""

import datetime
import posixpath
import re
from typing import NamedTuple

from readpaths.formats.article_fields import YES, parse_date, text_of, texts_of
from readpaths.formats.front_matter import Fields
from readpaths.formats.generators import plain
from readpaths.formats.site_layout import MARKDOWN

# Babel's patterns, as strftime spells them.
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "dd": "%d"}


class Blog(NamedTuple):
    """Its paths start from the folder of pages."""

    options: Fields

    @property
    def folder(self) -> str:
        return text_of(self.options, "blog_dir") or "blog"

    def _path(self, option: str, default: str) -> str:
        path = text_of(self.options, option) or default
        return posixpath.normpath(path.replace("{blog}", self.folder))

    @property
    def posts(self) -> str:
        return self._path("post_dir", "{blog}/posts") + "/"

    @property
    def authors_file(self) -> str:
        return self._path("authors_file", "{blog}/.authors.yml")

    def why_hidden(self, fields: Fields) -> str:
        day = date_of(fields, "created")
        waits = text_of(self.options, "draft_if_future_date").lower() in YES
        return f"not before {day}" if waits and day and day > datetime.date.today() else ""

    def served_as(self, path: str, fields: Fields, body: str) -> str:
        """The file that a post is served as, if it were an ordinary page."""
        heading = re.search(r"(?m)^# (.*)", body)
        title = text_of(fields, "title") or (heading and plain.split_id(heading[1])[0])
        file = MARKDOWN.sub("", path.removeprefix(self.posts))
        most = text_of(self.options, "post_url_max_categories")[:2]
        categories = texts_of(fields, "categories")[: int(most) if most.isdecimal() else 1]
        parts = {
            "categories": "/".join(map(self._slug, categories)),
            "date": self._dated(date_of(fields, "created")),
            "file": file,
            "slug": text_of(fields, "slug") or self._slug(title or posixpath.basename(file)),
        }
        pattern = text_of(self.options, "post_url_format") or "{date}/{slug}"
        address = re.sub(r"\{(\w+)\}", lambda name: parts.get(name[1], ""), pattern)
        return posixpath.normpath(f"{self.folder}/{address}") + ".md"

    def _dated(self, day: datetime.date | None) -> str:
        if not day:
            return ""
        parts = {name: day.strftime(code) for name, code in _DATE_PARTS.items()}
        parts |= {"M": str(day.month), "d": str(day.day)}
        pattern = text_of(self.options, "post_url_date_format") or "yyyy/MM/dd"
        return re.sub("y+|M+|d+", lambda name: parts.get(name[0], name[0]), pattern)

    def _slug(self, title: str) -> str:
        words = re.sub(r"[^\w -]", "", plain.words_of(title)).strip().lower()
        return words.replace(" ", text_of(self.options, "post_slugify_separator") or "-")


def date_of(fields: Fields, event: str) -> datetime.date | None:
    """A post's `date` is the day it was created, or a table of days."""
    dates = fields.get("date")
    return parse_date(text_of(dates if isinstance(dates, dict) else {"created": dates}, event))
