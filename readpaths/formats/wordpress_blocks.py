"""Puts into a post what WordPress's block editor keeps elsewhere: synced patterns and footnotes."""

import html
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from bs4 import BeautifulSoup

from readpaths.formats.files import Unreadable

_PATTERN = re.compile(r'<!-- wp:block \{[^>]*?"ref":\s*"?(\d+)[^>]*?/-->')
_MOST_PATTERNS = 1000
_MOST_ADDED = 2_000_000


@dataclass
class Patterns:
    """The synced patterns of one post."""

    # The HTML of those that are published, by id.
    known: Mapping[str, str]
    is_whole: bool = True
    has_overrides: bool = False
    count: int = 0
    size: int = 0

    def expand(self, content: str, within: tuple[str, ...] = ()) -> str:
        def pattern(found: re.Match[str]) -> str:
            number = found[1]
            if number not in self.known or number in within:
                self.is_whole = False
                return ""
            self.has_overrides |= '"content":' in found[0]
            self.count, self.size = self.count + 1, self.size + len(self.known[number])
            if self.count > _MOST_PATTERNS or self.size > _MOST_ADDED or len(within) > 20:
                raise Unreadable("A post's synced patterns hold each other too many times over.")
            return found[0] + self.expand(self.known[number], (*within, number))

        return _PATTERN.sub(pattern, content)


def footnotes(stored: str) -> str:
    """As HTML to follow the post. `stored` is the JSON in its `footnotes` field."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return "".join(
            f'<footnote name="{html.escape(str(note["id"]))}">{note["content"]}</footnote>'
            for note in json.loads(stored)
        )
    return ""


def mark_footnotes(soup: BeautifulSoup) -> None:
    for mark in soup.select("sup[data-fn]"):
        mark.name, mark["name"] = "footnote-mark", mark["data-fn"]
