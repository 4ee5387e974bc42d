"""The command, the button's job and the weekly check."""

import json
import threading

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden
from readpaths.actions.site import update_site
from readpaths.jobs import link_checks
from readpaths.linkcheck import run
from readpaths.models import Link, LinkCheck
from tests.factories import make_path, make_translator
from tests.links import linking


def test_the_command_says_where_a_link_is_gone_and_fails_until_it_is_dismissed(
    website, capsys, settings
):
    linking(gone := website.page("/gone", status=404), "/en/", live=True)
    with pytest.raises(CommandError, match="1 link is gone") as failure:
        call_command("check_links")
    assert failure.value.returncode == 1
    assert [line.strip() for line in capsys.readouterr().out.splitlines()] == [
        f"gone     {gone}",
        "The site says that there is no such page (404).",
        "In article links: body, en (draft and live)",
        "",
        "Links: 1 gone, 1 ok.",
    ]
    Link.objects.filter(url=gone).update(dismissed_at=timezone.now())
    call_command("check_links", "--json")
    assert [
        (e["url"], e["status"], e["dismissed"]) for e in json.loads(capsys.readouterr().out)
    ] == [
        (gone, "gone", True),
        (f"{settings.BASE_URL}/en/", "ok", False),
    ]


def test_one_path_can_be_checked_alone(website):
    path = make_path(stages=[[linking(website.page("/in"))]])
    linking(website.page("/out"), title="Other")
    call_command("check_links", "--path", path.slug)
    link_checks.check_soon(SYSTEM, path)
    assert (link_checks.is_checking(path), link_checks.is_checking()) == (True, False)
    assert link_checks.check_next_path(threading.Event())
    assert not link_checks.is_checking(path)
    assert [each.path for each in website.requests] == ["/in", "/in"]
    with pytest.raises(CommandError, match="no path"):
        call_command("check_links", "--path", "none")


def test_a_translator_cannot_start_a_check():
    with pytest.raises(Forbidden):
        link_checks.check_soon(Actor(make_translator("id")))


def test_a_stopped_check_goes_on_where_it_was(website, monkeypatch):
    def record_and_stop(url, outcome, record=run.record):
        record(url, outcome)
        stopping.set()

    stopping = threading.Event()
    linking(website.page("/a"), website.page("/b"))
    link_checks.check_soon(SYSTEM)
    with monkeypatch.context() as patch:
        patch.setattr(run, "record", record_and_stop)
        link_checks.check_site(stopping)
    assert (link_checks.is_checking(), Link.objects.count()) == (True, 1)
    link_checks.check_soon(SYSTEM)
    link_checks.check_site(threading.Event())
    assert (link_checks.is_checking(), Link.objects.count()) == (False, 2)
    assert [each.path for each in website.requests].count("/a") == 1


def test_a_claimed_check_is_left_to_its_worker_until_the_claim_runs_out():
    link_checks.check_soon(SYSTEM)
    LinkCheck.objects.update(free_at=timezone.now() + link_checks.CLAIM)
    assert not link_checks.check_site(threading.Event())
    LinkCheck.objects.update(free_at=timezone.now())
    assert link_checks.check_site(threading.Event())


def test_the_weekly_check_runs_once_a_week_and_only_when_switched_on():
    def has_run():
        link_checks.check_if_due()
        return link_checks.check_site(threading.Event())

    assert not has_run()
    update_site(SYSTEM, {"checks_links": True})
    assert [has_run(), has_run()] == [True, False]
    LinkCheck.objects.update(asked_at=timezone.now() - link_checks.EVERY)
    assert has_run()
