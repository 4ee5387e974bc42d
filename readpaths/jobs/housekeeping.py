"""What is tidied every hour. To add a chore, write a function and list it in `CHORES`."""

import datetime
import time
from collections.abc import Callable

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from articles.images.leftovers import discard_leftovers
from articles.publishing.version import lock_site
from readpaths.actions.deleted import purge_deleted
from readpaths.exchange.waiting import discard_old_uploads
from readpaths.jobs.webhooks import prune_deliveries
from readpaths.linkcheck.records import forget_links
from readpaths.models import Heartbeat, Presence, Receipt, Usage

EVERY = datetime.timedelta(hours=1)
RECORDS_KEPT = datetime.timedelta(days=7)
# Long enough for a laptop that lost a reply on Friday to try again on Monday.
_RECEIPTS_KEPT = datetime.timedelta(days=3)


def prune_job_records() -> None:
    limit = timezone.now() - RECORDS_KEPT
    DBTaskResult.objects.finished().filter(finished_at__lt=limit).delete()
    Heartbeat.objects.filter(at__lt=limit).delete()


def forget_api_clients() -> None:
    Usage.objects.filter(minute__lt=time.time() // 60).delete()


def _forget_receipts() -> None:
    Receipt.objects.filter(created_at__lt=timezone.now() - _RECEIPTS_KEPT).delete()


def _forget_presence() -> None:
    Presence.objects.filter(at__lt=timezone.now() - EVERY).delete()


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


CHORES: list[Callable[[], object]] = [
    prune_job_records,
    forget_api_clients,
    _forget_receipts,
    _forget_presence,
    clear_expired_sessions,
    purge_deleted,
    prune_deliveries,
    discard_old_uploads,
    forget_links,
    discard_leftovers,
]


@task(priority=-10)
def keep_house() -> None:
    for chore in CHORES:
        chore()


def enqueue_if_due() -> None:
    if _is_due():
        with transaction.atomic():
            lock_site()
            # Another server's worker may have found the same.
            if _is_due():
                keep_house.enqueue()


def _is_due() -> bool:
    runs = DBTaskResult.objects.filter(task_path=keep_house.module_path)
    return not runs.filter(enqueued_at__gt=timezone.now() - EVERY).exists()
