import datetime

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from articles.models import Revision
from articles.publishing.version import content_version
from readpaths.jobs.housekeeping import keep_house
from readpaths.management.backups.tables import is_kept
from readpaths.models import Presence, Receipt
from tests.editing import client_of
from tests.factories import make_article, make_member, make_path
from tests.guarantees import test_reads_take_no_lock as locks

pytestmark = pytest.mark.django_db


def editor(name):
    return client_of(make_member("Editor", first_name=name))


def say(client, item, page="one", **more):
    url = reverse(f"admin:{item.kind()}_presence", args=[item.pk])
    return client.post(url, {"page": page, **more}).json()


def age(**time):
    Presence.objects.update(at=timezone.now() - datetime.timedelta(**time))


def test_each_sees_the_others_on_the_same_item_until_they_leave():
    path, ana, ben, cy = make_path(), editor("Ana"), editor("Ben"), editor("Cy")
    assert say(ben, path) == say(cy, make_article()) == {"line": ""}
    assert say(ana, path) == {"line": "Also here: Ben"}
    assert say(cy, path) == {"line": "Also here: Ana, Ben"}
    say(ben, path, left="yes")
    assert say(cy, path) == {"line": "Also here: Ana"}
    age(minutes=2)
    assert say(cy, path) == {"line": ""}


def test_the_late_farewell_of_an_earlier_page_does_not_count():
    path, ana = make_path(), editor("Ana")
    say(ana, path, "outline")
    say(ana, path, "details")
    say(ana, path, "outline", left="yes")
    assert say(editor("Ben"), path) == {"line": "Also here: Ana"}


def test_it_leaves_one_passing_row_and_no_other_trace():
    path, ana = make_path(live=True), editor("Ana")

    def traces():
        sessions = list(Session.objects.values())
        return content_version(), Revision.objects.count(), Receipt.objects.count(), sessions

    before = traces()
    for page in range(5):
        say(ana, path, page)
    assert "error" in say(ana, path, "x" * 33)
    path.pk += 1
    say(ana, path)
    assert (traces(), Presence.objects.count(), is_kept(Presence)) == (before, 1, False)
    age(hours=2)
    keep_house.call()
    assert not Presence.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_it_is_answered_while_an_import_holds_the_locks(monkeypatch):
    path, ana, ben = make_path(), editor("Ana"), editor("Ben")
    say(ana, path)
    monkeypatch.setattr(locks, "COUNTERS", {Presence._meta.db_table})
    with locks.locked_out(monkeypatch):
        assert say(ben, path) == {"line": "Also here: Ana"}
    assert Presence.objects.count() == (1 if connection.vendor == "sqlite" else 2)
