"""Link checks that editors ask for, and the weekly one."""

import contextlib
import datetime
import threading
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from articles.actors import SYSTEM, Actor
from articles.publishing.version import content_version
from readpaths.linkcheck import run
from readpaths.models import LinkCheck, Mention, Path, Site

EVERY = datetime.timedelta(days=7)
# Longer than any link can take, and renewed as results come. A killed worker's claim runs out.
CLAIM = datetime.timedelta(minutes=3)


def check_soon(actor: Actor, path: Path | None = None) -> None:
    """Of everything, or of one path and its articles, unless just that check waits or runs."""
    actor.require("change", Path)
    now, scope = timezone.now(), _scope_of(path)
    afresh = {"asked_at": now, "free_at": now, "finished_at": None}
    LinkCheck.objects.get_or_create(scope=scope, defaults=afresh)
    LinkCheck.objects.filter(scope=scope, finished_at__isnull=False).update(**afresh)


def is_checking(path: Path | None = None) -> bool:
    """Also while the check waits for a worker. One of the whole site covers every path."""
    scopes = {_scope_of(path), LinkCheck.WHOLE_SITE}
    return LinkCheck.objects.filter(scope__in=scopes, finished_at=None).exists()


def check_if_due() -> None:
    """The weekly check. One of the whole site that an editor asked for counts as it."""
    recent = LinkCheck.objects.filter(asked_at__gt=timezone.now() - EVERY)
    if Site.load().checks_links and not recent.filter(scope=LinkCheck.WHOLE_SITE).exists():
        check_soon(SYSTEM)


def check_site(stopping: threading.Event) -> bool:
    """Returns whether there was a check to carry out."""
    return _carry_out(_claim(Q(scope=LinkCheck.WHOLE_SITE)), stopping)


def check_next_path(stopping: threading.Event) -> bool:
    """A duty of its own, so that an editor need not wait for the whole site."""
    return _carry_out(_claim(~Q(scope=LinkCheck.WHOLE_SITE)), stopping)


@dataclass
class InternalFindings:
    """Looks at them again whenever what is live has changed, which may have mended them."""

    version: str | None = None

    def refresh(self) -> None:
        if (version := content_version()) != self.version:
            run.recheck_internal_findings()
            self.version = version


def _claim(scopes: Q) -> LinkCheck | None:
    due = LinkCheck.objects.filter(scopes, finished_at=None, free_at__lte=timezone.now())
    return next((check for check in due.order_by("asked_at") if _hold(check)), None)


def _hold(check: LinkCheck) -> bool:
    """False if another worker has claimed it since it was read."""
    unchanged = _as_read(check)
    check.free_at = timezone.now() + CLAIM
    return bool(unchanged.update(free_at=check.free_at))


def _as_read(check: LinkCheck) -> QuerySet[LinkCheck]:
    return LinkCheck.objects.filter(pk=check.pk, free_at=check.free_at)


def _carry_out(check: LinkCheck | None, stopping: threading.Event) -> bool:
    if check is None:
        return False
    mentions = Mention.objects.on_site()
    if check.scope != LinkCheck.WHOLE_SITE:
        mentions = mentions.within(check.scope)
    with contextlib.closing(run.check(mentions, check.asked_at, stopping)) as progress:
        for _done in progress:
            if check.free_at - timezone.now() < CLAIM * 0.9 and not _hold(check):
                return True
    now = timezone.now()
    _as_read(check).update(free_at=now, finished_at=None if stopping.is_set() else now)
    return True


def _scope_of(path: Path | None) -> int:
    return path.pk if path else LinkCheck.WHOLE_SITE
