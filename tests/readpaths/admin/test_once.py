"""The same request twice, as a double click, a reload or a retry sends it."""

import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from articles.models import Category
from readpaths.jobs.housekeeping import keep_house
from readpaths.models import Path, Receipt, Token
from tests.editing import admin_url, client_as, inputs, messages, soup
from tests.factories import make_path

pytestmark = pytest.mark.django_db
ADD = admin_url(Category, "add")


def category_form(client):
    return inputs(client.get(ADD)) | {"name-en": "Ovens"}


def form_at(client, url, **fields):
    hidden = soup(client.get(url)).select("main form input[type=hidden]")
    return {each["name"]: each["value"] for each in hidden} | fields


def copy_of(client):
    """The same browser, which never got what `client` is about to be told."""
    twin = Client()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def test_a_form_sent_twice_makes_one_thing_and_still_says_so(admin_client):
    form, twin = category_form(admin_client), copy_of(admin_client)
    admin_client.post(ADD, form)
    assert messages(twin.post(ADD, form, follow=True))[0] == "Saved “Ovens”."
    assert Category.objects.count() == 1


def test_a_form_opened_twice_makes_two(admin_client):
    for _time in range(2):
        admin_client.post(ADD, category_form(admin_client))
    assert Category.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_twins_that_arrive_together_make_one(admin_client):
    form = category_form(admin_client)

    def send(client):
        try:
            return client.post(ADD, form)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        answers = set(threads.map(send, [copy_of(admin_client) for _twin in range(4)]))
    assert answers == {admin_url(Category.objects.get())}


def test_a_script_repeats_a_request_by_its_key(admin_client):
    url = reverse("admin:path_duplicate", args=[make_path().pk])
    for key in ("a", "a", "b"):
        admin_client.post(url, headers={"Idempotency-Key": key})
    assert Path.objects.count() == 3


def test_a_reload_shows_the_same_token_which_the_database_never_holds(admin_client):
    url = reverse("admin:tokens")
    form = form_at(admin_client, url, name="CI", scope="read", days=30)
    first, again = admin_client.post(url, form), admin_client.post(url, form)
    assert (again.content, Token.objects.count()) == (first.content, 1)
    assert bytes(Receipt.objects.get().answer).startswith(b"gAAAA")  # How Fernet's output begins.

    admin_client.post(reverse("admin:logout"))
    assert admin_client.post(url, form)["Location"].startswith("/admin/login/")


def test_a_refused_request_may_be_tried_again():
    client, url = client_as("Translator"), reverse("admin:path_duplicate", args=[make_path().pk])
    assert client.post(url, headers={"Idempotency-Key": "a"}).status_code == 403
    assert not Receipt.objects.exists()


def test_a_request_that_fails_after_its_write_has_changed_nothing(admin_client, monkeypatch):
    def fail(*args):
        raise OperationalError

    form, admin_client.raise_request_exception = category_form(admin_client), False
    with monkeypatch.context() as patch:
        patch.setattr("articles.admin.base.ItemAdmin.after_save", fail)
        assert admin_client.post(ADD, form).status_code == 503
    assert not Category.objects.exists()
    admin_client.post(ADD, form)
    assert Category.objects.count() == 1


def test_a_stranger_leaves_no_receipt(client):
    client.cookies["sessionid"] = "made-up"
    assert client.post(ADD, {"csrfmiddlewaretoken": "x"}).status_code == 302
    assert not Receipt.objects.exists()


def test_old_receipts_are_forgotten():
    for days in (2, 4):
        Receipt.objects.create(pk=days, created_at=timezone.now() - datetime.timedelta(days))
    keep_house.call()
    assert Receipt.objects.get().pk == "2"


def test_reading_an_import_holds_no_transaction_open(admin_client):
    form = form_at(admin_client, reverse("admin:import_start"), text="1. [A](https://example.org/)")
    assert admin_client.post(reverse("admin:import_start"), form).status_code == 302
    assert not Receipt.objects.exists()
