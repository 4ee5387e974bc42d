"""Reads back what a path's page words in its reader's language: a date, and its guide's title."""

import datetime
import re

from django.utils import dates, translation
from django.utils.text import slugify

MORE_FROM = "More from the %(guide)s guide"
MONTH_NAMES = (dates.MONTHS, dates.MONTHS_ALT, dates.MONTHS_3, dates.MONTHS_AP)


def read_date(text: str, language: str) -> datetime.date | None:
    """None if it is not a date, or could be two, like 01/02/2026."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    month = _month_in(text, language) or _month_in(text, "en")
    if month and len(numbers) == 2:
        numbers = [max(numbers), month, min(numbers)]
    elif len(numbers) == 3 and numbers[2] > 31:
        first, second, year = numbers
        is_clear = first == second or max(first, second) > 12
        numbers = [year, min(first, second), max(first, second)] if is_clear else []
    try:
        return datetime.date(*numbers) if len(numbers) == 3 and numbers[0] > 31 else None
    except (ValueError, OverflowError):
        return None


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


def _month_in(text: str, language: str) -> int | None:
    with translation.override(language):
        names = [(str(name), number) for each in MONTH_NAMES for number, name in each.items()]
    for name, number in names:
        if re.search(rf"(?<![^\W\d]){re.escape(name.rstrip('.'))}(?![^\W\d])", text, re.IGNORECASE):
            return number
    return None
