"""What the screens say is live, waiting or scheduled is so."""

import pytest
from django.urls import reverse

from articles.actions.items import delete, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import schedule_publish, schedule_unpublish
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.actions.deleted import bring_back
from readpaths.actions.paths import delete_path
from readpaths.actions.publish import pending_articles, publish_path, unpublish_path
from readpaths.actions.schedule import schedule_path
from readpaths.admin.addresses import public_url
from readpaths.models import Path
from tests.editing import admin_url, listed, messages, soup
from tests.factories import fresh, make_article, make_guide, make_path
from tests.scheduling import day, reach

pytestmark = pytest.mark.django_db

PATHS = "/admin/readpaths/path/"


def url(item, name):
    return reverse(f"admin:{item.kind()}_{name}", args=[item.pk])


def badges(response):
    return [badge.text for badge in soup(response).select("#result_list .badge")]


def act(client, action, items):
    data = {"action": action, "_selected_action": [item.pk for item in items]}
    return client.post(admin_url(type(items[0]), "changelist"), data, follow=True)


def published(client, item, **data):
    client.post(url(item, "publish"), {"languages": ["en", "id"], **data})
    return messages(client.get(PATHS))


@pytest.fixture
def flour():
    return make_article({"en": "Flour", "id": "Tepung"}, body={"en": "Sift it."}, live=True)


@pytest.mark.parametrize(
    ("edit", "counts", "goes"),
    [
        ({"title": {"en": "Rye"}}, True, True),
        ({"title": {"id": None}}, True, True),
        ({"url": {"id": "https://example.org/tepung"}}, True, True),
        ({"title": {"en": "Rye"}, "body": {"en": "Half done"}}, True, False),
        ({"body": {"en": "Half done"}}, False, False),
    ],
)
def test_an_articles_new_title_or_link_is_its_paths_change(admin_client, flour, edit, counts, goes):
    path = make_path(stages=[[flour]], live=True)
    update(SYSTEM, flour, edit)
    header = soup(admin_client.get(url(path, "outline"))).select_one("[data-status]").text
    assert header == ("Live, with 1 unpublished change" if counts else "Live")
    standing = "Live, with changes" if counts else "Live"
    assert badges(admin_client.get(PATHS)) == [standing]
    order = admin_client.get(reverse("admin:guide_path_order", args=[path.guide_id]))
    assert soup(order).select_one("[data-status]").text == standing
    assert listed(admin_client.get(PATHS, {"status__exact": "changed"})) == ["Bread"][:counts]
    assert [each.goes_by_default for each in pending_articles(path)] == [goes]


def test_the_result_says_what_went_live_and_what_did_not(admin_client, flour):
    path = make_path(stages=[[flour]], live=True)
    update(SYSTEM, flour, {"title": {"en": "Rye"}})
    assert published(admin_client, path) == [
        "Nothing was published: what you ticked was live already.",
        "Articles that still have something unpublished: “Rye”.",
    ]
    update(SYSTEM, path, {"title": {"en": "Loaf", "id": "Roti"}})
    assert published(admin_client, path, languages=["en"], articles=flour.pk) == [
        "Published. Now live: “Loaf”, “Rye”. View the live page",
        "Not published: the changes in Bahasa Indonesia.",
    ]


def test_a_list_counts_only_what_changed_for_readers(admin_client, flour):
    retitled, same = make_path(stages=[[flour]], live=True), make_path("Cake", live=True)
    update(SYSTEM, flour, {"title": {"en": "Rye"}})
    assert messages(act(admin_client, "publish_selected", [retitled, same])) == [
        "Published 1 item.",
        "1 item had nothing to publish.",
    ]
    assert messages(act(admin_client, "unpublish_selected", [same, make_path("Pie")])) == [
        "Unpublished 1 item.",
        "1 item was not live.",
    ]


def test_lists_show_what_is_scheduled_with_the_articles_that_go_along(admin_client, flour):
    water = make_article("Water")
    schedule_path(SYSTEM, make_path(stages=[[water]]), day(1))
    schedule_unpublish(SYSTEM, flour, day(2))
    articles = admin_url(Article, "changelist")
    assert badges(admin_client.get(PATHS)) == ["Draft", "Scheduled"]
    words = badges(admin_client.get(articles))
    assert words == ["Draft", "Scheduled", "Live", "Unpublish scheduled"]
    assert listed(admin_client.get(articles, {"status__exact": "scheduled"})) == ["Water"]


def test_a_list_releases_no_scheduled_article_early_by_itself_or_with_a_path(admin_client):
    own, along = make_article("Own"), make_article("Along")
    schedule_publish(SYSTEM, own, day(1))
    schedule_path(SYSTEM, make_path(stages=[[along]]), day(1))
    for item in (own, along, make_path("Cake", stages=[[own]])):
        assert "releases it early" in act(admin_client, "publish_selected", [item]).text
    assert not Article.objects.filter(live__isnull=False).exists()


def test_the_dialog_names_the_edits_that_a_schedule_will_leave_out(admin_client):
    water = make_article("Water")
    path = make_path(stages=[[water]])
    schedule_path(SYSTEM, path, day(1), ["en"])
    update(SYSTEM, path, {"title": {"id": "Roti"}})
    assert "Edited since" not in admin_client.get(url(path, "publish_dialog")).json()["html"]
    update(SYSTEM, path, {"title": {"en": "Loaf"}})
    update(SYSTEM, water, {"title": {"en": "Milk"}})
    html = admin_client.get(url(path, "publish_dialog")).json()["html"]
    assert "Edited since it was scheduled: “Loaf”, “Milk”." in html
    assert "its own copy of the draft" in admin_client.get(url(path, "history")).text
    reach(day(1))
    assert [fresh(item).live.text["title"]["en"] for item in (path, water)] == ["Bread", "Water"]


def test_the_live_page_is_in_a_language_that_the_item_exists_in(flour):
    guide = make_guide({"id": "Kue"})
    path = make_path({"id": "Roti"}, guide=guide, live=True)
    update(SYSTEM, path, {"title": {"en": "Only in the draft"}})
    items = [path, guide, make_article({"id": "Garam"}, live=True), flour]
    assert [public_url(fresh(item)) for item in items] == [
        "/id/kue/roti/",
        "/id/kue/",
        "/id/blog/garam/",
        "/en/blog/flour/",
    ]


def test_recently_deleted_says_which_redirects_come_back(admin_client, client, flour):
    path = publish_path(SYSTEM, update(SYSTEM, make_path(live=True), {"slug": "loaf"}))
    publish_articles(SYSTEM, [update(SYSTEM, flour, {"slug": "rye"})])
    delete_path(SYSTEM, unpublish_path(SYSTEM, path))
    delete(SYSTEM, unpublish_article(SYSTEM, flour))
    assert "former page addresses redirect" in admin_client.get(f"{PATHS}deleted/").text
    assert "or the redirects" in admin_client.get(reverse("admin:article_deleted")).text
    publish_path(SYSTEM, bring_back(SYSTEM, Path, path.pk).item)
    publish_articles(SYSTEM, [bring_back(SYSTEM, Article, flour.pk).item])
    former = ["/en/baking/bread/", "/api/v1/paths/bread/", "/en/blog/flour/"]
    assert [client.get(address).status_code for address in former] == [301, 404, 404]


def test_a_path_whose_article_was_retitled_waits_like_any_other(admin_client):
    article = make_article(body={"en": "Text"}, live=True)
    path = make_path(stages=[[article]], live=True)
    entry = {"kind": "article", "item": article.pk, "field": "title", "language": "id"}
    saved = admin_client.post(
        reverse("admin:save_translation"), entry | {"text": "Tepung", "path": path.pk}
    )
    assert "1 unpublished change" in saved.json()["status"]
    assert "Bread" in soup(admin_client.get("/admin/")).select_one(".unpublished").text
    assert listed(admin_client.get(PATHS, {"status__exact": "waiting"})) == ["Bread"]

    admin_client.post(url(path, "ready"))
    assert fresh(path).ready_at
    assert not publish_path(SYSTEM, path).ready_at
