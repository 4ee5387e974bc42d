"""What an outcome makes of a link's row."""

import datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from readpaths.linkcheck.outcomes import Outcome
from readpaths.models import Cause, Link, Mention, QuietHost, Verdict

UNRESOLVED_DAYS = 3


@transaction.atomic
def record(url: str, outcome: Outcome) -> None:
    now, key = timezone.now(), Link.key_of(url)
    # Locked, or a dismissal made at this moment would be lost.
    link, _is_new = Link.objects.select_for_update().get_or_create(
        key=key, defaults={"url": url, "checked_at": now, "since": now}
    )
    if link.status in {Verdict.GONE, Verdict.MOVED} and _says_nothing(outcome):
        return
    # What was gone has not come back by losing its host as well.
    if not (link.status == Verdict.GONE and outcome.cause == Cause.NO_HOST):
        _change_status(link, outcome, now)
    if outcome.cause != Cause.NO_HOST and not _says_nothing(outcome):
        link.unresolved_days, link.unresolved_on = 0, None
    link.cause, link.code, link.checked_at = outcome.cause, outcome.code, now
    link.save()


def count_unresolved(began_at: datetime.datetime) -> None:
    """Ends a check. If no other site answered in it, the fault may be this machine's."""
    checked = Link.objects.external().filter(checked_at__gte=began_at)
    if not checked.exclude(code=None).exists():
        return
    today, unresolved = timezone.localdate(), checked.filter(cause=Cause.NO_HOST)
    uncounted = unresolved.exclude(unresolved_on=today).exclude(status=Verdict.GONE)
    uncounted.update(unresolved_days=F("unresolved_days") + 1, unresolved_on=today)
    lost = unresolved.filter(unresolved_days__gte=UNRESOLVED_DAYS).exclude(status=Verdict.GONE)
    for url in list(lost.values_list("url", flat=True)):
        record(url, Outcome(Verdict.GONE, Cause.NO_HOST))


def forget_links() -> None:
    """Those that nothing mentions any more."""
    Link.objects.exclude(Exists(Mention.objects.filter(link=OuterRef("pk")))).delete()
    QuietHost.objects.filter(until__lt=timezone.now()).delete()


def _says_nothing(outcome: Outcome) -> bool:
    """The link was not even asked for."""
    return outcome.code is None and outcome.cause in {Cause.BUSY, Cause.SKIPPED, Cause.RESOLVER}


def _change_status(link: Link, outcome: Outcome, now: datetime.datetime) -> None:
    """A spell of "unknown" between two like findings loses neither their age nor a dismissal."""
    if (link.status, link.moved_to) == (outcome.status, outcome.moved_to):
        return
    if outcome.status == Verdict.UNKNOWN:
        link.known_as, link.known_since = f"{link.status} {link.moved_to}", link.since
        link.since = now
    elif link.known_since and link.known_as == f"{outcome.status} {outcome.moved_to}":
        # One made during the spell was a dismissal of "unknown".
        if link.dismissed_at and link.dismissed_at >= link.since:
            link.dismissed_at = None
        link.since, link.known_since = link.known_since, None
    else:
        link.since, link.known_since, link.dismissed_at = now, None, None
    link.status, link.moved_to = outcome.status, outcome.moved_to
