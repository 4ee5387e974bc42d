"""Which workers are running, and what becomes of the tasks of one that is not."""

import datetime
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from readpaths.faults.patience import is_write_locked
from readpaths.models import Heartbeat

BEAT_SECONDS = 30
# Several beats, since a long write elsewhere can keep one waiting.
SILENCE = datetime.timedelta(minutes=3)
# A task that takes its worker down with it must not do so for ever.
ATTEMPTS = 3


def beat(worker: str) -> None:
    Heartbeat(worker=worker, at=timezone.now(), key_mark=_key_mark()).save()


def has_other_secret() -> bool:
    """Whether a worker has just beaten whose server would not accept the sessions of this one."""
    lately = timezone.now() - datetime.timedelta(seconds=BEAT_SECONDS * 1.5)
    return Heartbeat.objects.filter(at__gt=lately).exclude(key_mark=_key_mark()).exists()


def _key_mark() -> str:
    return salted_hmac(__name__, "", algorithm="sha256").hexdigest()[:16]


def last_beat() -> datetime.datetime | None:
    """When any worker last ran."""
    latest: datetime.datetime | None = Heartbeat.objects.aggregate(latest=Max("at"))["latest"]
    return latest


def has_worker() -> bool:
    """Silence proves nothing while a long write keeps the beats out."""
    return Heartbeat.objects.filter(at__gt=timezone.now() - SILENCE).exists() or is_write_locked()


def recover_tasks() -> None:
    """django-tasks-db would leave the task of a killed worker marked as running."""
    limit = timezone.now() - SILENCE
    alive = set(Heartbeat.objects.filter(at__gt=limit).values_list("worker", flat=True))
    for result in DBTaskResult.objects.running().filter(started_at__lt=limit):
        if result.worker_ids[-1] not in alive:
            _try_again(result)


def recover_own_task(worker: str) -> None:
    """Between tasks. One whose outcome the database could not take is still marked as running."""
    for result in DBTaskResult.objects.running():
        if result.worker_ids[-1] == worker:
            _try_again(result)


def _try_again(result: "DBTaskResult[Any, Any]") -> None:
    if len(result.worker_ids) >= ATTEMPTS:
        result.set_failed(RuntimeError(f"It was cut short {ATTEMPTS} times."))
    else:
        # Unless another worker has recovered and begun it meanwhile.
        same = DBTaskResult.objects.running().filter(pk=result.pk, started_at=result.started_at)
        same.update(status=TaskResultStatus.READY)
