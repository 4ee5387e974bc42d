import datetime

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from tests.editing import log_in
from tests.factories import make_user

PASSWORD = "rye and spelt"


@pytest.fixture(autouse=True)
def _editor(db):
    make_user(username="editor", password=PASSWORD)


def attempt(password=PASSWORD, username="editor", **options):
    return log_in(Client(), username, password, **options)


def mistype(times, **options):
    return [attempt("wrong", **options).status_code for _number in range(times)]


def wait(minutes):
    earlier = F("attempt_time") - datetime.timedelta(minutes=minutes)
    AccessAttempt.objects.update(attempt_time=earlier)


def test_five_failures_lock_out_for_a_time_that_more_tries_do_not_extend():
    assert mistype(5) == [200, 200, 200, 200, 429]
    assert "15 more minutes" in attempt().text
    wait(11)
    refusal = attempt()
    assert "4 more minutes" in refusal.text
    assert int(refusal["Retry-After"]) <= 240
    wait(4)
    assert attempt().status_code == 302


def test_a_login_starts_the_count_afresh():
    mistype(4)
    attempt()
    assert mistype(4) == [200] * 4


def test_other_addresses_and_other_users_are_not_locked_out():
    make_user(username="colleague", password=PASSWORD)
    mistype(5)
    assert attempt(REMOTE_ADDR="2001:db8::1").status_code == 302
    assert attempt(username="colleague").status_code == 302


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 302)])
def test_a_forwarded_address_counts_only_behind_a_configured_proxy(settings, proxies, status):
    settings.PROXIES = proxies
    mistype(5, HTTP_X_FORWARDED_FOR="2001:db8::1")
    assert attempt(HTTP_X_FORWARDED_FOR="2001:db8::2").status_code == 429
    assert attempt(HTTP_X_FORWARDED_FOR="192.0.2.7").status_code == status


def test_an_unknown_name_of_any_length_is_treated_like_a_known_one():
    assert mistype(5, username="x" * 1000) == [200, 200, 200, 200, 429]


def test_the_operator_lifts_a_lock_out(monkeypatch):
    monkeypatch.setattr("readpaths.management.base.prepare_database", lambda: None)
    mistype(5)
    with pytest.raises(CommandError, match="no user “editer”"):
        call_command("unlock_login", "editer")
    call_command("unlock_login", "editor")
    assert attempt().status_code == 302
