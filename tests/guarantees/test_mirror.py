"""A client that follows `changes/` holds just what the site does, or is told to start again."""

import datetime
import os
import random
import threading

import pytest
from django.db import connection, transaction
from django.db.models import F

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.markdown import plugin_names
from readpaths.actions.changes import KEPT
from readpaths.actions.publish import publish, unpublish
from readpaths.models import Article, ChangeBatch, LiveChange
from tests.factories import (
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_tag,
)
from tests.guarantees import churn
from tests.guarantees.test_page_cache import Worker, _keep_the_connection  # noqa: F401
from tests.mirror import Mirror
from tests.stored_sites import ROOT

pytestmark = pytest.mark.django_db

FOLLOW = """
from django.test import Client
from tests.factories import make_article
from tests.mirror import Mirror
mirror = Mirror(Client(headers={"host": "localhost"}), %r)
%s
"""


@pytest.fixture
def mirror():
    """Behind the page cache, so that a stale answer would show."""
    return Mirror(Worker(10_000_000))


def republish(item, **values):
    publish(SYSTEM, update(SYSTEM, item, values))


def age(by):
    ChangeBatch.objects.update(at=F("at") - by)


@pytest.mark.slow
@pytest.mark.parametrize("seed", os.environ.get("TEST_MIRROR_SEEDS", "1").split())
def test_a_mirror_equals_the_site_after_every_random_write(mirror, seed):
    chance, laggard = random.Random(seed), Mirror(mirror.client)
    churn.furnish()
    for turn in range(60):
        write = churn.write_something(chance)
        mirror.catch_up()
        assert mirror.differences() == [], (turn, write)
        laggard.read_page(chance.randint(1, 3))
    for late in (laggard, Mirror(mirror.client)):
        late.catch_up(3)
        assert late.differences() == []
    assert mirror.catch_up() == []


@pytest.mark.prepared
def test_a_mirror_misses_nothing_while_four_processes_write(installation):
    script = "from tests.guarantees.churn import follow_a_crowd; follow_a_crowd()"
    assert installation.python(script, PYTHONPATH=str(ROOT)) == "[]"


@pytest.mark.django_db(transaction=True)
def test_a_write_that_began_first_and_ends_last_is_not_passed_over(mirror):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time.")
    slow, quick = make_article("Slow", live=True), make_article("Quick", live=True)
    has_written, may_commit = threading.Event(), threading.Event()

    def write(article, pause):
        with transaction.atomic():
            unpublish(SYSTEM, article)
            has_written.set()
            pause()
        connection.close()

    mirror.catch_up()
    first = threading.Thread(target=write, args=(slow, may_commit.wait))
    second = threading.Thread(target=write, args=(quick, lambda: None))
    first.start()
    has_written.wait()
    second.start()
    # It would end now, were it not queued behind the first.
    second.join(0.5)
    told = mirror.catch_up()
    may_commit.set()
    first.join(), second.join()
    assert told + mirror.catch_up() == ["unpublished article slow", "unpublished article quick"]


def test_changes_come_oldest_first_and_each_address_once(mirror):
    flour, water, salt = (make_article(title, live=True) for title in ("Flour", "Water", "Salt"))
    mirror.catch_up()
    republish(salt, minutes=1)
    unpublish(SYSTEM, water)
    republish(flour, slug="meal")
    republish(salt, minutes=2)
    assert mirror.ask().json()["results"][1]["renamed_to"] == "meal"
    assert mirror.catch_up(1) == [
        "unpublished article water",
        "renamed article flour",
        "published article meal",
        "published article salt",
    ]


def test_a_correction_lists_the_article_and_its_paths_alone(mirror):
    path = make_path(live=True)
    make_path("Cake", [["Sugar"]], live=True)
    make_path("Tea", [["Leaves"]], guide=make_guide("Drinks"), live=True)
    mirror.catch_up()
    republish(Article.objects.get(slug="flour"), summary={"en": "Sift."})
    assert sorted(mirror.catch_up()) == ["published article flour", "published path bread"]
    republish(path, intro={"en": "Knead."})
    assert sorted(mirror.catch_up()) == [
        f"published {each}" for each in ("guide baking", "path bread", "path cake")
    ]


def test_a_new_slug_for_what_items_share_reaches_every_document_that_shows_it(client):
    mirror, author, category, tag = Mirror(client), make_author(), make_category(), make_tag()
    flour = make_article(author=author, category=category, tags=[tag])
    path = make_path(stages=[[flour]], author=author, live=True)
    mirror.catch_up()
    for item in (path.guide, author, category, tag):
        update(SYSTEM, item, {"slug": "パン"})
        assert f"renamed {item.kind()} {item.slug}" in mirror.catch_up()
        assert mirror.differences() == [], item


def test_what_was_never_live_is_not_told_and_a_newcomer_hears_only_of_what_is(mirror):
    category = make_category("Basics")
    flour = make_article(category=category, live=True)
    mirror.catch_up()
    unpublish(SYSTEM, update(SYSTEM, flour, {"slug": "hush"}))
    update(SYSTEM, category, {"slug": "hush"})
    unpublish(SYSTEM, make_path("Hush", [["Hush too"]], guide=make_guide("Hush")))
    assert "hush" not in mirror.ask().text
    assert sorted(mirror.catch_up()) == ["unpublished article flour", "unpublished category basics"]
    assert Mirror(mirror.client).catch_up() == ["published site"]


def test_old_rows_go_and_only_a_cursor_that_needed_them_is_lost(mirror):
    flour, away = make_article(live=True), Mirror(mirror.client)
    make_article("Water", live=True)
    away.catch_up()
    for number in range(5):
        republish(flour, slug=f"flour-{number}")
    mirror.catch_up()
    halfway = Mirror(mirror.client, away.cursor)
    halfway.read_page(1)
    age(KEPT + datetime.timedelta(days=1))
    make_article("Salt", live=True)
    assert (LiveChange.objects.count(), ChangeBatch.objects.count()) == (4, 2)
    assert [each.ask().status_code for each in (away, halfway)] == [410, 410]
    for each in (mirror, Mirror(mirror.client)):
        each.catch_up(1)
        assert each.differences() == []


def test_a_cursor_from_a_history_that_was_taken_back_is_lost(client):
    """As when an earlier copy of the database's file is put in place."""
    make_article(live=True)
    mirror = Mirror(client)
    with transaction.atomic():
        make_article("Water", live=True)
        mirror.catch_up()
        transaction.set_rollback(True)
    for title in ("Salt", "Yeast"):
        make_article(title, live=True)
    assert mirror.ask().status_code == 410


@pytest.mark.parametrize("name", ["BASE_URL", "TIME_ZONE"])
def test_a_setting_that_changes_every_document_loses_the_cursor(client, settings, name):
    make_article(live=True)
    mirror = Mirror(client)
    mirror.catch_up()
    setattr(settings, name, {"BASE_URL": "https://new.example", "TIME_ZONE": "Asia/Tokyo"}[name])
    assert "without `since`" in mirror.ask().json()["detail"]


def test_removing_a_markdown_plugin_loses_the_cursor(client):
    make_article(live=True)
    mirror = Mirror(client)
    plugin_names.append("notes.keys.keys_plugin")
    try:
        mirror.catch_up()
    finally:
        plugin_names.pop()
    assert mirror.ask().status_code == 410


@pytest.mark.parametrize("cursor", ["1", "2026-01-01", "%00", f"{'9' * 30}-1-1-1-{'0' * 16}"])
def test_what_is_no_cursor_is_refused(client, cursor):
    assert Mirror(client, cursor).ask().json()["errors"][0]["pointer"] == "/since"


@pytest.mark.prepared
def test_a_restore_loses_every_cursor_and_lists_all_anew(installation):
    def run(code, cursor=""):
        return installation.python(FOLLOW % (cursor, code), PYTHONPATH=str(ROOT))

    cursor = run("make_article(live=True); mirror.catch_up(); print(mirror.cursor)")
    installation.run("backup", "site.zip")
    installation.run("restore", "site.zip", "--force")
    code = "print(mirror.ask().status_code); mirror.cursor = ''; print(*sorted(mirror.catch_up()))"
    assert run(code, cursor) == "410\npublished article flour published site"
