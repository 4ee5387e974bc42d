import pytest
from bs4 import BeautifulSoup
from django.contrib.messages import get_messages
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from readpaths.actions.outline import steps_of, update_step
from readpaths.actions.publish import mark_reviewed, publish_path
from readpaths.admin.review import queue
from tests.editing import admin_url, client_as, client_with, inputs, messages, soup
from tests.factories import fresh, make_article, make_path
from tests.links import found
from tests.readpaths.upkeep.test_review import DEAD, days_ago, path_with, republish

pytestmark = pytest.mark.django_db

MOVED = "https://a.test/moved"
STILL_DEAD = "Readers still get 1 dead link that is mended only in a draft. Publish that change."


def url(name, path):
    return reverse(f"admin:{name}", args=[path.pk])


def words(page, selector):
    return [" ".join(tag.text.split()) for tag in page.select(selector)]


def rotten_path():
    """Its steps: a dead link, a changed article, a withdrawn one, and a note with a moved link."""
    changed, down = make_article("Rye", summary={"en": "Dark bread"}), make_article("Oats")
    path = path_with(make_article(url={"en": DEAD}), changed, down, title={"en": "B", "id": "R"})
    update_step(SYSTEM, path, steps_of(path).last().uuid, {"note": {"en": f"[a]({MOVED})"}})
    republish(changed, "Dark crumbs")
    republish(changed, "Dark loaves")
    unpublish_article(SYSTEM, down)
    found(DEAD)
    found(MOVED, "moved", moved_to="https://a.test/new")
    return path


def test_the_dashboard_shows_the_most_urgent_and_the_queue_all_in_pages(admin_client, monkeypatch):
    monkeypatch.setattr(queue, "ON_THE_DASHBOARD", 1)
    monkeypatch.setattr(queue, "PER_PAGE", 1)
    path_with(reviewed_on=days_ago(200))
    rotten_path()
    dashboard = soup(admin_client.get("/admin/"))
    assert words(dashboard, "#review-queue .badge") == [
        "1 link gone",
        "1 article withdrawn",
        "1 article changed",
        "1 translation outdated",
    ]
    second = soup(admin_client.get(dashboard.find("a", string="Show all 2")["href"], {"page": 2}))
    assert words(second, "#review-queue .badge") == ["200 days without a review"]
    assert not soup(client_with("view_path").get("/admin/")).select("#review-queue")


def test_the_dashboard_has_no_box_for_an_empty_queue(admin_client):
    path_with(reviewed_on=days_ago(1))
    assert not soup(admin_client.get("/admin/")).select("#review-queue")


def test_each_mark_is_on_its_row_and_leads_to_its_details(admin_client):
    path = rotten_path()
    marks = admin_client.get(url("outline_state", path)).json()["marks"]
    linked = [[m for m in marks[str(step.uuid)] if m["url"]] for step in steps_of(path)]
    labels = [[mark["label"] for mark in row] for row in linked]
    assert labels == [["Link gone"], ["Changed"], ["Withdrawn"], ["Link moved"]]
    for [mark] in linked:
        address, anchor = mark["url"].split("#")
        assert soup(admin_client.get(address)).find(id=anchor)


def test_the_tab_gives_each_reason_in_detail(admin_client):
    path = rotten_path()
    page = soup(admin_client.get(url("path_review", path)))
    assert words(page, "#links .address") == [DEAD, MOVED]
    assert words(page, "#withdrawn li") == ["Oats"]
    assert words(page, "#republished :is(del, ins)") == ["bread", "loaves"]
    [translate] = page.select("#outdated a")
    assert translate["href"] == url("path_translate", path) + "?language=id&left=1"


def test_an_article_is_compared_with_what_was_live_at_the_last_review(admin_client):
    changed, returned = make_article(), make_article()
    path = path_with(changed, returned)
    republish(changed, "Before")
    unpublish_article(SYSTEM, returned)
    mark_reviewed(SYSTEM, path)
    republish(changed, "After")
    update(SYSTEM, changed, {"summary": {"en": "Unpublished"}})
    publish_articles(SYSTEM, [fresh(returned)])
    page = soup(admin_client.get(url("path_review", path)))
    assert words(page, "#republished :is(del, ins)") == ["Before", "After"]
    assert words(page, f"#article-{returned.pk} p") == ["It has gone live since the review."]


def test_marking_says_what_it_has_not_settled(admin_client):
    path = path_with(make_article(url={"en": DEAD}))
    found(DEAD)
    reply = admin_client.post(url("outline_reviewed", path)).json()
    assert reply["warning"] == "It stays in the review queue: 1 link gone."
    assert "Due for a review: 1 link gone." in admin_client.get(url("path_review", path)).text
    update_step(SYSTEM, path, steps_of(path).first().uuid, {"article": make_article()})
    assert STILL_DEAD in messages(admin_client.post(url("path_reviewed", path), follow=True))
    card = admin_client.get(url("outline_state", path)).json()["review"]
    assert words(BeautifulSoup(card, "html.parser"), ".warning") == [STILL_DEAD]
    publish_path(SYSTEM, path)
    assert STILL_DEAD not in admin_client.get(url("path_review", path)).text


def test_only_a_dead_article_that_nothing_else_will_mend_is_offered_for_unpublishing(admin_client):
    for title in ("Dead", "Mended"):
        article = make_article(title, url={"en": DEAD}, live=True)
    update(SYSTEM, article, {"url": {"en": MOVED}})
    make_article("Draft", url={"en": DEAD})
    make_article("Half", url={"en": MOVED, "id": DEAD}, live=True)
    make_article("Hosted", body={"en": f"[a]({DEAD})"}, live=True)
    path_with(make_article("Used", url={"en": DEAD}))
    found(DEAD)
    for screen in ("/admin/", reverse("admin:review_queue")):
        assert words(soup(admin_client.get(screen)), "#dead-articles a") == ["Dead"]
        assert not soup(client_as("Writer").get(screen)).select("#dead-articles button")


def test_the_offer_after_a_publish_names_only_what_that_path_dropped(admin_client):
    make_article("Other", url={"en": DEAD}, live=True)
    path = path_with(make_article("<Flour>", url={"en": DEAD}))
    found(DEAD)
    update_step(SYSTEM, path, steps_of(path).first().uuid, {"article": make_article("Rye")})
    published = admin_client.post(url("path_publish", path), {"languages": ["en"]})
    *_results, offer = get_messages(published.wsgi_request)
    assert "Readers still find “&lt;Flour&gt;”" in offer.message


def test_a_dead_article_that_a_colleague_has_mended_since_the_offer_stays_live(admin_client):
    article = make_article(url={"en": DEAD}, live=True)
    found(DEAD)
    offer = soup(admin_client.get("/admin/")).select_one("#dead-articles form")["action"]
    publish_articles(SYSTEM, [update(SYSTEM, article, {"url": {"en": MOVED}})])
    assert "“Flour” stays live" in admin_client.post(offer, follow=True).text
    assert fresh(article).is_live


def test_a_details_form_that_was_open_neither_clashes_with_a_review_nor_reverts_it(admin_client):
    path = path_with(reviewed_on=days_ago(9))
    form = inputs(admin_client.get(admin_url(path)))
    admin_client.post(url("path_reviewed", path))
    assert admin_client.post(admin_url(path), form | {"slug": "loaf"}).status_code == 302
    assert (fresh(path).slug, fresh(path).reviewed_on) == ("loaf", timezone.localdate())


def test_only_a_publisher_is_offered_to_mark_and_only_a_live_path(admin_client):
    live, draft = path_with(), make_path()
    for tab in ("path_outline", "path_review"):
        assert "Mark as reviewed" in admin_client.get(url(tab, live)).text
        assert "Mark as reviewed" not in admin_client.get(url(tab, draft)).text
        assert "Mark as reviewed" not in client_as("Writer").get(url(tab, live)).text
    refused = admin_client.post(url("path_reviewed", draft), follow=True)
    assert "Only a live path can be marked as reviewed." in messages(refused)


def test_more_paths_and_more_reasons_take_no_more_queries(admin_client):
    counts = []
    for size in (1, 1, 3):
        changed, down = ([make_article() for _n in range(size)] for _kind in range(2))
        path = path_with(make_article(url={"en": DEAD}), *changed, *down)
        found(DEAD)
        for one, other in zip(changed, down, strict=True):
            republish(one)
            unpublish_article(SYSTEM, other)
        screens = [url("path_review", path), url("outline_state", path), "/admin/review/"]
        with CaptureQueriesContext(connection) as queries:
            assert {admin_client.get(each).status_code for each in screens} == {200}
        counts.append(len(queries))
    assert counts[1] == counts[2]
