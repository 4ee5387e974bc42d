import contextlib
import errno
import logging
from unittest import mock

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django_tasks_db.models import DBTaskResult

from config.logs import Formatter
from readpaths.exchange import waiting
from readpaths.jobs import heartbeat, housekeeping, imports, worker
from readpaths.models import Heartbeat
from tests.editing import admin_url, inputs, soup
from tests.factories import fresh, make_guide
from tests.scheduling import day

pytestmark = pytest.mark.django_db

FULL = OSError(errno.ENOSPC, "No space left on device")
HTML = {"Accept": "text/html"}


def away(*_arguments):
    raise OperationalError("gone")


def logged(caplog):
    formatter = Formatter(settings.LOGGING["formatters"]["plain"]["format"])
    return "\n".join(formatter.format(r) for r in caplog.records if r.levelno >= logging.ERROR)


def test_a_form_that_meets_an_outage_can_be_sent_again(admin_client):
    guide = make_guide()
    typed = inputs(admin_client.get(admin_url(guide))) | {"summary-en": 'My "<b>"\r\ntext'}
    admin_client.raise_request_exception = False
    with mock.patch("articles.actions.items.update", side_effect=FULL):
        response = admin_client.post(admin_url(guide), typed, headers=HTML)
    assert response.status_code == 503
    assert "disk is full" in response.text
    kept = {each["name"]: each["value"] for each in soup(response).select("form input")}
    admin_client.post(admin_url(guide), kept)
    assert fresh(guide).texts("summary")["en"].split() == ["My", '"<b>"', "text"]


def test_a_password_is_never_written_into_the_page(client):
    client.raise_request_exception = False
    with connection.execute_wrapper(away):
        response = client.post("/admin/login/", {"username": "a", "password": "s3cr"}, headers=HTML)
    assert response.status_code == 503
    assert "s3cr" not in response.text


def test_a_bug_is_logged_with_its_traceback_and_without_the_secret_address(client, caplog):
    client.raise_request_exception = False
    secret = "s3cr" + "et"
    with connection.execute_wrapper(lambda *_: 1 / 0):
        assert client.get(f"/preview/{secret}/en/").status_code == 500
    assert "/preview/…/en/\nTraceback" in logged(caplog)
    assert secret not in logged(caplog)


def test_a_jobs_bug_is_logged_with_its_traceback(transactional_db, caplog):
    housekeeping.keep_house.enqueue()
    with mock.patch("django_tasks.base.Task.call", side_effect=ZeroDivisionError):
        worker.run_next_task("one")
    assert "Traceback" in logged(caplog)
    assert "ZeroDivisionError" in logged(caplog)


def test_a_task_whose_outcome_was_not_stored_is_run_again(transactional_db):
    housekeeping.keep_house.enqueue()
    lost = mock.patch.multiple(DBTaskResult, set_successful=away, set_failed=away)
    with lost, contextlib.suppress(OperationalError):
        worker.run_next_task("one")
    assert DBTaskResult.objects.get().status == "RUNNING"
    worker.run_next_task("one")
    assert DBTaskResult.objects.get().status == "SUCCESSFUL"


def test_an_import_job_reports_a_full_disk(admin_user):
    upload = waiting.keep(admin_user, "bread.md", b"# Bread", is_pasted=False)
    with mock.patch.object(imports, "_run", side_effect=FULL):
        imports.run_import.call(str(upload.pk), "en")
    assert "disk is full" in fresh(upload).report["refusal"]


def test_the_dashboard_warns_of_a_stopped_worker(admin_client):
    def warning():
        return "".join(each.text for each in soup(admin_client.get("/admin/")).select("#no-worker"))

    assert "No job worker" in warning()
    heartbeat.beat("one")
    assert not warning()
    Heartbeat.objects.update(at=day(-1))
    assert "Last seen" in warning()
