import datetime

import pytest
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from tests.factories import make_article, make_path
from tests.links import found
from tests.readers import store
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db

DEAD = "https://example.org/dead"


def reason(code, count=1, urls=(), articles=()):
    return {"code": code, "count": count, "urls": list(urls), "articles": list(articles)}


def test_the_queue_lists_the_most_urgent_first_with_reasons():
    long_ago = timezone.localdate() - datetime.timedelta(days=200)
    make_path("Fresh", [["Salt"]], live=True)
    make_path("Old", [["Yeast"]], reviewed_on=long_ago, live=True)
    flour, water = make_article("Flour", live=True), make_article("Water", live=True)
    make_path("Bread", [[flour, water, make_article("Oil", url={"en": DEAD})]], live=True)
    publish_articles(SYSTEM, [update(SYSTEM, flour, {"summary": {"en": "New."}})])
    unpublish_article(SYSTEM, water)
    found(DEAD)
    client = TokenClient(scope="read")
    first = client.get(f"{DRAFTS}reviews/?page_size=1").json()
    assert (first["count"], first["results"][0]["slug"]) == (2, "bread")
    assert first["results"][0]["reasons"] == [
        reason("gone_links", urls=[DEAD]),
        reason("withdrawn_articles", articles=["water"]),
        reason("republished_articles", articles=["flour"]),
    ]
    old = {"slug": "old", "title": "Old", "reviewed_on": str(long_ago)}
    assert client.get(first["next"]).json()["results"] == [
        old | {"reasons": [reason("overdue", 200)]}
    ]


def test_marking_a_path_as_reviewed_clears_its_reasons():
    flour, client = make_article("Flour", live=True), TokenClient()
    make_path("Bread", [[flour]], live=True)
    publish_articles(SYSTEM, [update(SYSTEM, flour, {"summary": {"en": "New."}})])
    before = client.get(f"{DRAFTS}reviews/bread/").json()
    assert before["reasons"] == [reason("republished_articles", articles=["flour"])]
    (article,) = before["republished"]
    assert (article["slug"], [each["after"] for each in article["changes"]]) == ("flour", ["New."])
    client.post(f"{DRAFTS}paths/bread/reviewed/")
    assert client.get(f"{DRAFTS}reviews/bread/").json()["reasons"] == []
    assert client.get(f"{DRAFTS}reviews/").json()["results"] == []


def test_a_path_that_is_not_live_has_no_review():
    make_path("Bread")
    assert TokenClient().get(f"{DRAFTS}reviews/bread/").status_code == 404


def test_a_sharp_drop_ranks_before_age_and_names_its_article():
    make_path("Old", [["Yeast"]], reviewed_on=datetime.date(2001, 1, 1), live=True)
    store(make_path(live=True), [30, 5])
    first, _old = TokenClient(scope="read").get(f"{DRAFTS}reviews/").json()["results"]
    assert first["reasons"] == [reason("readers_stop", 25, articles=["flour"])]
