"""The job worker. Each duty has a thread of its own, so none delays another."""

import logging
import threading
import time
import uuid
from collections.abc import Callable

from django.db import connections
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from readpaths.jobs import heartbeat, housekeeping, link_checks, machine_drafts, schedules, webhooks

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
RETRY_SECONDS = 5
# For work in hand. What is cut short is rolled back, and taken up by the next worker.
GRACE_SECONDS = 5
OTHER_SECRET = (
    "A server with another secret key has just used this database. Editors are signed out "
    "whenever they pass from one to the other. Give every server the same READPATHS_SECRET_KEY."
)


def work(stopping: threading.Event) -> None:
    """Returns once `stopping` is set."""
    name = uuid.uuid4().hex
    duties = [
        (schedules.fire_next, POLL_SECONDS),
        (lambda: run_next_task(name), POLL_SECONDS),
        (lambda: look_around(name), heartbeat.BEAT_SECONDS),
        (lambda: link_checks.check_site(stopping), POLL_SECONDS),
        (lambda: link_checks.check_next_path(stopping), POLL_SECONDS),
        (lambda: machine_drafts.draft_next(name, stopping), POLL_SECONDS),
        (link_checks.InternalFindings().refresh, POLL_SECONDS),
        *[(webhooks.send_next, POLL_SECONDS)] * webhooks.SENDERS,
    ]
    threads = [threading.Thread(target=repeat, args=(*d, stopping), daemon=True) for d in duties]
    for thread in threads:
        thread.start()
    stopping.wait()
    deadline = time.monotonic() + GRACE_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))


def repeat(duty: Callable[[], bool | None], pause: float, stopping: threading.Event) -> None:
    """Pauses whenever `duty` found nothing to do, and outlives its failures."""
    while not stopping.is_set():
        try:
            if not duty():
                stopping.wait(pause)
        except Exception:
            logger.exception("The worker will try again")
            connections.close_all()
            stopping.wait(RETRY_SECONDS)
    connections.close_all()


def run_next_task(worker: str) -> bool:
    heartbeat.recover_own_task(worker)
    # Looked for first, because claiming takes SQLite's write lock even when there is nothing.
    if not DBTaskResult.objects.ready().filter(backend_name=DEFAULT_TASK_BACKEND_ALIAS).exists():
        return False
    Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name=DEFAULT_TASK_BACKEND_ALIAS,
        worker_id=worker,
        interval=POLL_SECONDS,
        startup_delay=False,
        batch=True,
        max_tasks=1,
    ).run()
    return True


def look_around(worker: str) -> None:
    heartbeat.beat(worker)
    if heartbeat.has_other_secret():
        logger.error(OTHER_SECRET)
    heartbeat.recover_tasks()
    housekeeping.enqueue_if_due()
    link_checks.check_if_due()
