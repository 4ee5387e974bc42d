import threading
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django_tasks_db.models import DBTaskResult

from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM
from articles.models import Reason, Schedule
from articles.publishing.revisions import revisions_of
from readpaths.jobs import heartbeat, housekeeping, worker
from readpaths.jobs.schedules import fire_next
from tests.factories import fresh, make_article
from tests.installation import wait_until
from tests.scheduling import day

pytestmark = pytest.mark.django_db(transaction=True)


def overdue_article():
    article = make_article()
    schedule_publish(SYSTEM, article, day(1))
    Schedule.objects.of(article).update(at=day(-1))
    return article


def test_two_workers_fire_each_overdue_schedule_once():
    articles, stopping = [overdue_article() for _ in range(5)], threading.Event()
    workers = [threading.Thread(target=worker.work, args=[stopping]) for _ in range(2)]
    for each in workers:
        each.start()
    try:
        wait_until(lambda: not Schedule.objects.exists() and heartbeat.last_beat())
    finally:
        stopping.set()
        for each in workers:
            each.join()
    assert [revisions_of(a).filter(reason=Reason.PUBLISHED).count() for a in articles] == [1] * 5


@pytest.mark.parametrize("interruption", [SystemExit, OperationalError])
def test_a_schedule_that_is_cut_short_leaves_nothing_and_fires_next_time(interruption):
    article = overdue_article()
    cut = mock.patch("articles.publishing.pointer.save_status", side_effect=interruption)
    with cut, pytest.raises(interruption):
        fire_next()
    assert not revisions_of(article).filter(reason=Reason.PUBLISHED).exists()
    fire_next()
    assert fresh(article).is_live


def test_a_broken_schedule_does_not_hold_up_the_next():
    broken, sound = overdue_article(), overdue_article()
    Schedule.objects.of(broken).update(draft={})
    assert [fire_next() for _ in range(3)] == [True, True, False]
    assert "server's log" in Schedule.objects.get().problem
    assert fresh(sound).is_live


def test_a_duty_goes_on_after_the_database_was_away():
    stopping = mock.Mock(is_set=mock.Mock(side_effect=[False, False, True]))
    duty = mock.Mock(side_effect=[OperationalError, True])
    worker.repeat(duty, 0, stopping)
    assert duty.call_count == 2


@pytest.mark.parametrize(
    ("workers", "status"), [(["dead"], "READY"), (["alive"], "RUNNING"), (["dead"] * 3, "FAILED")]
)
def test_only_a_dead_workers_task_is_run_again_and_not_for_ever(workers, status):
    housekeeping.keep_house.enqueue()
    DBTaskResult.objects.update(status="RUNNING", started_at=day(-1), worker_ids=workers)
    worker.look_around("alive")
    assert DBTaskResult.objects.get().status == status


def test_housekeeping_runs_once_an_hour_and_clears_what_has_expired():
    for key, days in (("old", -1), ("new", 1)):
        Session.objects.create(pk=key, expire_date=day(days))
    housekeeping.keep_house.enqueue()
    DBTaskResult.objects.update(status="SUCCESSFUL", enqueued_at=day(-9), finished_at=day(-9))
    for _ in range(2):
        housekeeping.enqueue_if_due()
    assert [worker.run_next_task("one") for _ in range(2)] == [True, False]
    assert (Session.objects.get().pk, DBTaskResult.objects.get().status) == ("new", "SUCCESSFUL")


@pytest.mark.django_db
def test_a_worker_reports_a_server_with_another_secret_key(settings, caplog):
    for name in ("one", "two"):
        worker.look_around(name)
    assert "READPATHS_SECRET_KEY" not in caplog.text
    settings.SECRET_KEY = "another"
    worker.look_around("three")
    assert "READPATHS_SECRET_KEY" in caplog.text
