import datetime

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import timezone

from articles.actions.items import update
from articles.actions.withdraw import withdraw_language
from articles.actors import SYSTEM
from articles.errors import Refused
from articles.publishing.revisions import live_content
from articles.publishing.snapshots import languages_of
from readpaths.actions.publish import publish_path
from readpaths.actions.schedule import schedule_path
from tests.editing import soup
from tests.factories import fresh, make_article, make_path

pytestmark = pytest.mark.django_db

PAGES = [
    *(f"/id/baking/bread/{tail}" for tail in ("", "index.md", "full.md", "feed.xml", "flour/")),
    *("/id/", "/id/blog/flour/", "/id/feed.xml", "/id/llms.txt", "/id/search/?q=flour"),
    *(f"/api/v1/{tail}/?lang=id" for tail in ("paths/bread", "articles/flour")),
]


@pytest.fixture
def article():
    return make_article({"en": "Flour", "id": "Tepung"}, body={"en": "Sift.", "id": "Ayak."})


@pytest.fixture
def path(article):
    return make_path({"en": "Bread", "id": "Roti"}, [[article]])


def indonesian_seen(client):
    responses = [client.get(url) for url in PAGES]
    assert {response.status_code for response in responses} == {200}
    text = "".join(response.text for response in responses)
    return {word for word in ("Roti", "Bab 1", "Mengapa flour", "Tepung", "Ayak") if word in text}


def test_publishing_english_alone_reveals_no_indonesian_draft(client, path, article):
    publish_path(SYSTEM, path, ["en"])
    assert indonesian_seen(client) == set()
    publish_path(SYSTEM, path, ["id"], [article])
    assert len(indonesian_seen(client)) == 5


def test_a_withdrawn_language_leaves_readers_until_it_is_named(client, admin_client, path):
    path = update(SYSTEM, publish_path(SYSTEM, path), {"title": {"en": "Loaves"}})
    schedule_path(SYSTEM, path, timezone.now() + datetime.timedelta(days=1), ["id"])
    assert client.get("/api/v1/search/?q=roti&lang=id").json()["count"] == 1
    admin_client.post(reverse("admin:path_withdraw", args=[path.pk]), {"language": "id"})

    assert indonesian_seen(client) == {"Tepung", "Ayak"}
    assert client.get("/api/v1/search/?q=roti&lang=id").json()["count"] == 0
    assert live_content(path)["text"]["title"] == {"en": "Bread"}
    assert fresh(path).texts("title")["id"] == "Roti"
    assert not path.schedules
    history = soup(admin_client.get(reverse("admin:path_history", args=[path.pk])))
    assert "Withdrawn" in history.select_one("h2:has(.live)").text
    html = admin_client.get(reverse("admin:path_publish_dialog", args=[path.pk])).json()["html"]
    ticked = BeautifulSoup(html, "html.parser").select("[name=languages][checked]")
    assert [box["value"] for box in ticked] == ["en"]

    assert languages_of(live_content(publish_path(SYSTEM, path))) == {"en"}
    assert languages_of(live_content(publish_path(SYSTEM, path, ["id"]))) == {"en", "id"}


def test_a_path_does_not_bring_back_what_was_withdrawn_from_its_article():
    article = make_article({"en": "Flour", "id": "Tepung"})
    path = make_path(stages=[[article]], live=True)
    withdraw_language(SYSTEM, article, "id")
    publish_path(SYSTEM, path)
    assert languages_of(live_content(fresh(article))) == {"en"}


def test_the_dialog_says_what_each_language_lacks_and_has_new(admin_client, path):
    update(SYSTEM, publish_path(SYSTEM, path), {"title": {"en": "Loaves"}, "topic": {"en": "Food"}})
    html = admin_client.get(reverse("admin:path_publish_dialog", args=[path.pk])).json()["html"]
    rows = BeautifulSoup(html, "html.parser").select("label:has([name=languages])")
    assert [[badge.text for badge in row.select(".badge")] for row in rows] == [
        ["Live, with changes"],
        ["1 missing", "1 outdated", "Live"],
    ]


def test_only_a_live_translation_can_be_withdrawn(path):
    publish_path(SYSTEM, path, ["en"])
    for code, why in {"en": "source language", "id": "not live in", "xx": "no language"}.items():
        with pytest.raises(Refused, match=why):
            withdraw_language(SYSTEM, path, code)


def test_discarding_warns_that_a_withdrawn_language_will_leave_the_draft(admin_client, path):
    url = reverse("admin:path_discard", args=[path.pk])
    publish_path(SYSTEM, path)
    assert "Nothing is live in" not in admin_client.get(url).text
    withdraw_language(SYSTEM, path, "id")
    assert "Nothing is live in Bahasa Indonesia" in admin_client.get(url).text
