import io
import uuid
from collections import Counter

import pytest
from django.db import OperationalError, transaction
from django.urls import reverse

from articles.actors import SYSTEM
from articles.publishing.version import content_version, lock_site
from readpaths.actions.counts import Reported, add_counts
from readpaths.actions.outline import move_step, remove_step
from readpaths.actions.publish import publish_path
from readpaths.actions.sharing import share
from readpaths.management.static_site.render import render
from readpaths.models import Path, ReaderCount, ShareLink
from readpaths.upkeep.funnel import site_day
from readpaths.web import tally as tallying
from readpaths.web.counting import take_report
from readpaths.web.tally import tally
from tests.factories import fresh, make_article, make_path
from tests.installation import wait_until
from tests.readers import count_readers, settle, step_ids, totals

pytestmark = pytest.mark.django_db(transaction=True)
PAGES = ["/en/baking/bread/", "/en/baking/bread/flour/"]
ABOUT = ["/en/about/", "/en/about/index.md"]


@pytest.fixture
def path(monkeypatch):
    monkeypatch.setattr(tallying, "_PAUSE_SECONDS", 0.01)
    count_readers()
    yield make_path(stages=[[make_article(body={"en": "Wheat"}), "Water"]], live=True)
    settle()


@pytest.fixture
def report(client, path):
    def report(*facts, headers=None, **others):
        body = {"path": path.pk, "language": "en", "facts": facts} | others
        return client.post("/count", body, "application/json", headers=headers)

    return report


def test_reports_add_up_by_day_and_language_and_change_nothing_else(path, report):
    (flour, water), version = step_ids(path), content_version()
    response = report("started", f"opened {flour}", f"read {flour}", f"read {flour}")
    settle()
    report("started", f"opened {flour}")
    report("started", f"skipped {water}", "finished", language="id")
    assert totals(path) == (3, 1, [(2, 1, 0), (0, 0, 1)])
    assert (response.status_code, dict(response.cookies)) == (204, {})
    assert set(ReaderCount.objects.values_list("day", "language", "step")) == {
        (site_day(), *each) for each in [("en", ""), ("en", flour), ("id", ""), ("id", water)]
    }
    assert content_version() == version


def test_a_page_from_before_a_republish_counts_for_the_steps_that_it_showed(path, report):
    flour, water = step_ids(path)
    report(f"opened {flour}")
    move_step(SYSTEM, path, flour, path.stages.get().uuid, 1)
    publish_path(SYSTEM, path)
    report(f"read {flour}")
    assert totals(fresh(path)) == (0, 0, [(0, 0, 0), (1, 1, 0)])
    remove_step(SYSTEM, path, water)
    publish_path(SYSTEM, path)
    report("started", f"read {water}")
    assert totals(fresh(path)) == (1, 0, [(1, 1, 0)])


def test_junk_is_not_stored(client, path, report):
    draft, other = make_path("Cake", [["Egg"]]), make_path("Pie", [["Fat"]], live=True)
    assert report("started", path=draft.pk).status_code == 204
    assert report("started", path=2**63).status_code == 204
    assert report(f"read {uuid.uuid4()}", f"read {step_ids(other)[0]}").status_code == 204
    for fact in ("liked", "read", "read 1", f"started {step_ids(path)[0]}", "started\n", 1, [], ""):
        assert report("started", fact).status_code == 400
    for wrong in ({"language": "xx"}, {"language": ["en"]}, {"path": True}, {"facts": "started"}):
        assert report("started", **wrong).status_code == 400
    for body in (b"", b"[]", b"\xff", b"[" * 4000):
        assert client.post("/count", body, "text/plain").status_code == 400
    assert report(*["started"] * 1000).status_code == 413
    assert take_report({"CONTENT_LENGTH": "x", "wsgi.input": io.BytesIO()}) == 400
    settle()
    assert not ReaderCount.objects.exists()


@pytest.mark.parametrize("headers", [{"Sec-GPC": "1"}, {"Sec-Fetch-Site": "cross-site"}])
def test_privacy_control_and_other_sites_count_nothing(path, report, headers):
    assert report("started", headers=headers).status_code == 204
    assert totals(path)[0] == 0


def test_with_counting_off_nothing_is_sent_said_or_stored(client, path, report):
    assert all("count.js" in client.get(url).text for url in PAGES)
    assert all("What this site counts" in client.get(url).text for url in ABOUT)
    count_readers(False)
    assert not any("count.js" in client.get(url).text for url in PAGES)
    assert not any("What this site counts" in client.get(url).text for url in ABOUT)
    report("started")
    settle()
    assert not ReaderCount.objects.exists()


def test_only_the_pages_of_a_live_path_have_the_script(admin_client, path, settings):
    preview = reverse("admin:path_preview_page", args=[path.pk, "en"])
    share(SYSTEM, path)
    shared = f"/preview/{ShareLink.objects.get().token}/en/"
    for url in ("/en/", "/en/baking/", "/en/blog/flour/", preview, shared):
        text = admin_client.get(url).text
        assert "Bread" in text
        assert "count.js" not in text
    settings.STATIC_BUILD = True
    assert not any(b"count.js" in render(url).content for url in PAGES)
    assert not any(b"this site counts" in render(url).content for url in ABOUT)


def test_a_report_is_answered_while_an_editor_holds_the_locks(path, report):
    with transaction.atomic():
        lock_site()
        Path.objects.select_for_update().get()
        assert report("started").status_code == 204
    assert totals(path)[0] == 1


def test_counts_wait_for_a_locked_row_while_a_flood_takes_bounded_room(path, report, monkeypatch):
    monkeypatch.setattr(tallying, "_ROOM", 50)
    with transaction.atomic():
        add_counts(Counter([Reported(path.pk, site_day(), "en", "", "started")]))
        report("started")
        wait_until(lambda: tally.checked)
        for _ in range(20):
            report(*(f"opened {uuid.uuid4()}" for _ in range(100)))
            assert len(tally.arrived) <= 50
        assert len(tally.checked) == 1
    assert totals(path)[0] == 2
    assert ReaderCount.objects.count() == 1
    assert not tally.arrived


@pytest.mark.parametrize("step", ["countable", "add_counts"])
def test_counts_outlast_a_database_that_was_away(path, report, monkeypatch, step):
    real = getattr(tallying, step)

    def away_once(_counts):
        monkeypatch.setattr(tallying, step, real)
        raise OperationalError("No server")

    monkeypatch.setattr(tallying, step, away_once)
    report("started")
    assert totals(path)[0] == 1
