import re

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from readpaths.actions.sign_in import authenticator_of
from tests.codes import code_for, protect
from tests.editing import admin_url, client_as, client_of, log_in, soup
from tests.factories import make_user

PASSWORD, SCREEN = "rye and spelt", "/admin/two-factor/"


@pytest.fixture
def user(db):
    return make_user(username="editor", password=PASSWORD, email="editor@example.org")


def is_in(client):
    return client.get("/admin/").status_code == 200


def answer(code, query=""):
    """A browser that has given the password, and its reply to the code."""
    client = Client()
    log_in(client, "editor", PASSWORD)
    assert not is_in(client)
    return client, client.post(f"/admin/login/{query}", {"code": code})


def test_turning_it_on_takes_a_right_code_and_sends_other_sessions_to_the_gate(user):
    client, other = client_of(user), client_of(user)
    page = soup(client.get(SCREEN))
    key, form = page.select_one("#key").text, {"key": page.select_one("[name=key]")["value"]}
    again = soup(client.post(SCREEN, form | {"code": "12"}))
    assert (again.select_one("#key").text, authenticator_of(user)) == (key, None)
    done = soup(client.post(SCREEN, form | {"code": code_for(key)}))
    codes = [tag.text for tag in done.select("#codes code")]
    assert (len(set(codes)), is_in(client), is_in(other)) == (10, True, False)
    assert codes[0] not in client.get(SCREEN).text


def test_a_code_from_the_app_works_once(user):
    protect(user)
    code = code_for(later=30)
    assert is_in(answer(f"{code[:3]} {code[3:]}")[0])
    assert "used already" in answer(code)[1].text


def test_a_recovery_code_works_once(user):
    code = protect(user)[0]
    assert "9 recovery codes" in answer(code.upper())[0].get(SCREEN).text
    assert not is_in(answer(code)[0])


def test_wrong_codes_bring_a_wait_that_a_new_login_does_not_end(user):
    protect(user)
    answer("000000")
    assert TOTPDevice.objects.get().throttling_failure_count == 1
    TOTPDevice.objects.update(throttling_failure_count=10)
    client, refusal = answer(code_for(later=30))
    assert re.search(r"Try again in \d+ seconds", refusal.text)
    assert not is_in(client)


@pytest.mark.parametrize(
    ("asked", "reached"), [("/admin/tokens/", "/admin/tokens/"), ("//example.org/", "/admin/")]
)
def test_the_code_leads_on_to_a_page_of_this_site(user, asked, reached):
    assert answer(protect(user)[0], f"?next={asked}")[1].url == reached


def test_the_password_alone_opens_nothing_but_the_way_out(user):
    protect(user)
    client = client_of(user)
    for url in (SCREEN, "/admin/tokens/", "/admin/password_change/"):
        assert client.post(url, {"proof": PASSWORD}).url.startswith("/admin/login/")
    assert soup(client.post("/admin/login/", {"cancel": ""}, follow=True)).select("[name=password]")


def test_a_password_reset_does_not_replace_the_code(user, client, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    protect(user)
    client.post("/admin/reset/", {"email": user.email})
    form = client.get(re.search(r"/admin/reset/\S+", mailoutbox[0].body)[0]).url
    client.post(form, {"new_password1": "oats and barley", "new_password2": "oats and barley"})
    assert log_in(client, "editor", "oats and barley").status_code == 302
    assert not is_in(client)


@pytest.mark.parametrize("proof", [lambda: PASSWORD, lambda: code_for(later=30)])
def test_turning_it_off_takes_the_password_or_a_code(user, proof):
    client, _response = answer(protect(user)[0])
    assert "neither" in client.post(SCREEN, {"proof": "mistyped"}).text
    assert "mistyped" not in AccessAttempt.objects.get().post_data
    assert authenticator_of(user)
    client.post(SCREEN, {"proof": proof()})
    assert is_in(client_of(user))


def test_an_administrator_sees_and_clears_it_but_not_a_superusers(user):
    owner, client = make_user(is_superuser=True), client_as("Administrator")
    protect(user)
    protect(owner)
    listed = soup(client.get(admin_url(type(user), "changelist")))
    assert len(listed.select(".field-two_factor [alt=True]")) == 2
    assert f"{SCREEN}{user.pk}/clear/" in client.get(admin_url(user)).text
    statuses = [client.post(f"{SCREEN}{each.pk}/clear/").status_code for each in (user, owner)]
    assert statuses == [302, 403]
    assert [is_in(client_of(each)) for each in (user, owner)] == [True, False]


def test_the_operator_clears_it(user, monkeypatch):
    monkeypatch.setattr("readpaths.management.base.prepare_database", lambda: None)
    protect(user)
    call_command("clear_two_factor", "editor")
    assert is_in(client_of(user))
