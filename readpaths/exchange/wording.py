"""Reads back what a path's page words in its reader's language: a date, and its guide's title."""

import datetime
import re

from django.utils import dates, translation
from django.utils.text import slugify

from readpaths.formats.article_fields import parse_date

MORE_FROM = "More from the %(guide)s guide"
MONTH_NAMES = (dates.MONTHS, dates.MONTHS_ALT, dates.MONTHS_3, dates.MONTHS_AP)


def read_date(text: str, language: str) -> datetime.date | None:
    return parse_date(text, [*_months(language), *_months("en")])


def read_guide_title(heading: str, slug: str, language: str) -> str:
    """By this site's own wording of the heading, else by the words in it that spell the slug."""
    with translation.override(language):
        wordings = (translation.gettext(MORE_FROM), MORE_FROM)
    for wording in wordings:
        pattern = "(.+)".join(map(re.escape, wording.split("%(guide)s")))
        if found := re.fullmatch(pattern.replace(r"\ ", r"\s"), heading):
            return found[1]
    words = heading.split()[:30]
    runs = (" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1))
    return next((run for run in runs if slugify(run, allow_unicode=True) == slug), "")


def _months(language: str) -> list[tuple[str, int]]:
    with translation.override(language):
        return [(str(name), number) for each in MONTH_NAMES for number, name in each.items()]
