import datetime

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from articles.actions.items import delete, update
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM, Actor
from articles.models import Revision
from readpaths.actions.outline import add_stage
from readpaths.actions.publish import publish_path
from readpaths.admin import dashboard
from tests.articles.admin.test_lists import queries_of
from tests.editing import client_as, client_of, client_with, messages, soup
from tests.factories import make_article, make_member, make_path, make_translator

pytestmark = pytest.mark.django_db


def rows(client, selector):
    return [" ".join(row.text.split()) for row in soup(client.get("/admin/")).select(selector)]


def test_an_empty_site_says_how_to_begin(admin_client):
    assert rows(admin_client, ".welcome li")
    make_path()
    assert not rows(admin_client, ".welcome li")


def test_it_leads_with_the_editors_own_paths_and_what_they_need(admin_client, admin_user):
    editor = Actor(admin_user)
    old = make_path("Old", live=True, reviewed_on=datetime.date(2020, 1, 1))
    add_stage(editor, old, {"title": {"en": "More"}})
    make_path("A colleague's")
    queries = len(queries_of(admin_client, "/admin/"))
    add_stage(editor, make_path("New"), {"title": {"en": "More"}})
    delete(editor, make_path("Gone", stages=[]))
    assert soup(admin_client.get("/admin/")).select_one(".dashboard .card")["id"] == "own-paths"
    assert rows(admin_client, "#own-paths li > :first-child a") == ["New", "Old"]
    new, old = rows(admin_client, "#own-paths .reasons")
    assert new == "4 texts to translate 2 draft articles Draft"
    assert old.endswith("days without a review 4 texts to translate Live, with changes")
    assert "New" not in rows(admin_client, ".unpublished a")
    assert "A colleague's" in rows(admin_client, ".unpublished a")
    # The one more is for the name of what was deleted.
    assert len(queries_of(admin_client, "/admin/")) == queries + 1


def test_a_publish_is_one_line_and_empty_boxes_are_left_out(admin_client, monkeypatch):
    def activity():
        return [row.split(" · ")[0] for row in rows(admin_client, "#activity li")]

    path = make_path(stages=[["Flour", "Water", "Salt"]])
    Revision.objects.all().delete()
    publish_path(Actor(make_member("Editor")), path)
    indexing = datetime.timedelta(seconds=20)
    Revision.objects.filter(kind="article").update(updated_at=F("updated_at") - indexing)
    assert activity() == ["Bread Published with 3 articles"]
    assert not rows(admin_client, "#review-queue, .unpublished, #own-paths")
    update(SYSTEM, path, {"title": {"en": "Rye"}})
    assert activity() == ["Rye Edited", "Rye Published with 3 articles"]
    monkeypatch.setattr(dashboard, "_REVISIONS_READ", 2)
    assert activity() == ["Rye Edited", "Rye Published with 2+ articles"]


def test_it_lists_what_is_unpublished_and_may_be_seen():
    make_path("Live", live=True)
    make_path("Waiting", [["Secret"]])
    client = client_with("view_path")
    assert rows(client, ".unpublished .rows a") == ["Waiting"]
    assert "Secret" not in client.get("/admin/").text


def test_a_draft_that_is_ready_shows_to_editors_until_it_is_published():
    path, writer, editor = make_path(), client_as("Writer"), client_as("Editor")
    writer.post(reverse("admin:path_ready", args=[path.pk]))
    assert (rows(editor, "#ready a"), rows(writer, "#ready a")) == (["Bread"], [])
    publish_path(SYSTEM, path)
    assert rows(editor, "#ready a") == []
    again = writer.post(reverse("admin:path_ready", args=[path.pk]), follow=True)
    assert "“Bread” has nothing unpublished." in messages(again)


def test_an_editor_can_hand_a_draft_back():
    url, editor = reverse("admin:article_ready", args=[make_article().pk]), client_as("Editor")
    client_as("Writer").post(url)
    assert rows(editor, "#ready a") == ["Flour"]
    editor.post(url, {"ready": "no"})
    assert rows(editor, "#ready a") == []


def test_a_draft_stays_sent_back_until_it_is_ready_again_or_published():
    path, writer, editor = make_path(), client_as("Writer"), client_as("Editor")
    url = reverse("admin:path_ready", args=[path.pk])
    for client, ready, shown in [
        (writer, "yes", []),
        (writer, "no", []),
        (editor, "no", []),
        (writer, "yes", []),
        (editor, "no", ["Bread"]),
        (editor, "no", ["Bread"]),
        (writer, "yes", []),
        (editor, "no", ["Bread"]),
    ]:
        client.post(url, {"ready": ready})
        assert rows(writer, "#sent-back a") == shown
    publish_path(SYSTEM, path)
    assert rows(writer, "#sent-back a") == []


def test_recent_activity_says_who_last_touched_each_item_even_a_deleted_one(admin_client):
    editor = Actor(make_member("Editor", username="night-shift"))
    make_article("Rye")
    Revision.objects.update(updated_at=timezone.now() - datetime.timedelta(minutes=1))
    delete(editor, update(editor, make_article("Salt"), {"minutes": 2}))
    assert [row.rsplit(" · ", 1)[0] for row in rows(admin_client, "#activity li")] == [
        "Salt Deleted · night-shift",
        "Rye Created · Readpaths",
    ]


@pytest.mark.parametrize("tab", ["path_outline", "readpaths_path_change", "path_preview"])
def test_the_tabs_of_a_ready_draft_say_who_handed_it_over(client, admin_client, tab):
    path = make_path()
    url = reverse(f"admin:{tab}", args=[path.pk])
    assert not soup(admin_client.get(url)).select(".in-review")
    client.force_login(make_member("Writer", username="night-shift"))
    client.post(reverse("admin:path_ready", args=[path.pk]))
    assert "night-shift" in soup(admin_client.get(url)).select_one(".in-review").text


@pytest.mark.parametrize(("languages", "waiting"), [(None, []), (["en"], ["Flour"])])
def test_scheduling_every_language_ends_the_review(admin_client, languages, waiting):
    article = make_article()
    admin_client.post(reverse("admin:article_ready", args=[article.pk]))
    schedule_publish(SYSTEM, article, timezone.now() + datetime.timedelta(days=1), languages)
    assert rows(admin_client, "#ready a") == waiting


def test_a_translator_is_not_told_what_there_is_to_publish():
    make_path()
    assert "something to publish" in client_as("Writer").get("/admin/").text
    page = client_of(make_translator("id")).get("/admin/").text
    assert "something to publish" not in page
    assert "You cannot open" not in page
