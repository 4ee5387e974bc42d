"""What the exports of blogs have in common."""

import datetime
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from bs4 import BeautifulSoup
from bs4.exceptions import ParserRejectedMarkup

from readpaths.formats.entries import Entry, entry_link
from readpaths.formats.files import some
from readpaths.formats.html_markdown import to_markdown

NO_IMAGES = "An export holds no images, so they still point to the old site."


@dataclass
class Remarks:
    """What the person importing should know, with the posts that each thing is true of."""

    places: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, remark: str, place: str) -> None:
        if place not in self.places[remark][-1:]:
            self.places[remark].append(place)

    def hold_back(self, entry: Entry, reason: str) -> None:
        """An empty `reason` holds nothing back."""
        if reason:
            entry.is_draft = True
            self.add(f"Kept as drafts, being {reason}", entry.place)

    def markdown(
        self,
        place: str,
        markup: str,
        address: Callable[[str], str],
        prepare: Callable[[BeautifulSoup], None],
        *,
        by_lines: bool = False,
    ) -> str:
        try:
            return to_markdown(markup, address, by_lines=by_lines, prepare=prepare)
        except (RecursionError, ParserRejectedMarkup):
            self.add("HTML that could not be converted was kept as it is", place)
            return markup

    def warnings(self) -> list[str]:
        return [
            f"{remark}: {some((f'“{place}”' for place in places), 20)}."
            for remark, places in self.places.items()
        ]


def post_link(key: str, fragment: str) -> str:
    return f"{entry_link(key)}#{fragment}".removesuffix("#")


def if_later(updated: datetime.date | None, entry: Entry) -> datetime.date | None:
    """A blog stamps every post as updated, if only on the day that it was written."""
    return updated if updated and entry.date and updated > entry.date else None
