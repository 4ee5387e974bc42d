"""Editors read and type times in their browser's zone, which a script leaves in a cookie."""

import datetime
import functools
import zoneinfo

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.errors import invalid

COOKIE = "timezone"

_zone_names = functools.cache(zoneinfo.available_timezones)


def zone_named(name: str) -> zoneinfo.ZoneInfo | None:
    return zoneinfo.ZoneInfo(name) if name in _zone_names() else None


def editor_zone(request: HttpRequest) -> zoneinfo.ZoneInfo:
    return zone_named(request.COOKIES.get(COOKIE, "")) or timezone.get_default_timezone()


def moment(typed: str, zone: datetime.tzinfo) -> datetime.datetime:
    """The one instant at which clocks in `zone` show what was typed."""
    try:
        at = datetime.datetime.strptime(typed, "%Y-%m-%dT%H:%M").replace(tzinfo=zone)
    except ValueError:
        raise invalid("/at", _("Enter a date and a time.")) from None
    first, second = at.utcoffset(), at.replace(fold=1).utcoffset()
    if first is None or second is None or first == second:
        return at
    if first < second:
        message = _("Clocks in %(zone)s go forward then and skip %(time)s. Choose another time.")
    else:
        message = _("Clocks in %(zone)s go back then and show %(time)s twice. Choose another time.")
    raise invalid("/at", message % {"zone": zone, "time": f"{at:%H:%M}"})
