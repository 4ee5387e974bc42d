"""Counts, times and dates in the active language, worded once for pages and twins."""

import datetime

from django.utils.formats import date_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from readpaths.live import Duration

# Django's own formats for these two abbreviate the month.
DATE_FORMATS = {"en": "j F Y", "id": "j F Y"}


def long_date(date: datetime.date) -> str:
    return date_format(date, DATE_FORMATS.get(get_language(), "DATE_FORMAT"))


def article_count(count: int) -> str:
    return ngettext("%(count)d article", "%(count)d articles", count) % {"count": count}


def path_count(count: int) -> str:
    return ngettext("%(count)d reading path", "%(count)d reading paths", count) % {"count": count}


def reading_time(minutes: int) -> str:
    return ngettext("%(minutes)d min read", "%(minutes)d min read", minutes) % {"minutes": minutes}


def total_time(duration: Duration) -> str:
    """Empty when no part of it is known."""
    hours, minutes = divmod(duration.minutes, 60)
    parts = [
        hours and _("%(hours)d h") % {"hours": hours},
        minutes and _("%(minutes)d min") % {"minutes": minutes},
    ]
    time = " ".join(part for part in parts if part)
    return _("at least %(time)s") % {"time": time} if time and duration.at_least else time


def required_time(required: Duration, whole: Duration) -> str:
    """Empty unless leaving out the optional steps gives another time that is worth telling."""
    if not 0 < required.minutes < whole.minutes:
        return ""
    return _("%(time)s without optional steps") % {"time": total_time(required)}


def read_count(total: int) -> str:
    """In the plural form that `total` needs. The browser fills it in."""
    return ngettext("%(done)d of %(total)d read", "%(done)d of %(total)d read", total)


def progress_messages() -> dict[str, str]:
    """What the progress panel says, for the browser to fill in."""
    return {
        "hours": _("%(hours)d h"),
        "minutes": _("%(minutes)d min"),
        "left": _("%(time)s left"),
        "left-at-least": _("at least %(time)s left"),
        "start": _("Start reading"),
        "resume": _("Continue with step %(number)d"),
        "reset": _("Reset"),
        "undo": _("Undo reset"),
        "copy": _("Open this link on your other device."),
        "copied": _("Link copied. Open it on your other device."),
        "received": _("The progress in the link was added to yours."),
    }


def what_is_counted() -> dict[str, str]:
    text = _(
        "To learn where readers stop, this site counts how often a path is started or finished, "
        "and how often a step is opened, read or skipped. Your browser reports each of these once, "
        "and remembers that it has. The counts are only daily totals by step and language: they "
        "use no cookie or identifier, and do not keep your address. If your browser has Global "
        "Privacy Control turned on, nothing is counted."
    )
    return {"heading": _("What this site counts"), "text": text}
