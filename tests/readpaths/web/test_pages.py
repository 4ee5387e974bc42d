"""What holds for every page, and the pages around the path's."""

import pytest
from django.db import OperationalError, connection

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.actions.site import update_site
from tests.factories import fresh, make_article, make_author, make_category, make_guide, make_path

HOSTILE = '"><x-bad> & [a](b)'
PAGES = [
    "/id/",
    "/id/baking/",
    "/id/baking/bread/",
    "/id/baking/bread/flour/",
    "/id/blog/",
    "/id/blog/flour/",
    "/id/about/",
    "/id/about/editors/",
]


@pytest.fixture
def bread():
    text = {"en": HOSTILE}
    update_site(SYSTEM, {"name": text, "tagline": text})
    shared = {"author": make_author(HOSTILE, slug="editors"), "summary": text}
    flour = make_article(
        HOSTILE, slug="flour", body={"en": "## Main"}, category=make_category(HOSTILE), **shared
    )
    guide = make_guide(HOSTILE, slug="baking")
    make_path(HOSTILE, [["Sugar"]], guide=guide, live=True)
    return make_path(HOSTILE, [[flour, "Water"]], slug="bread", guide=guide, live=True, **shared)


def test_every_page_keeps_text_as_text_and_has_a_twin(client, read, bread):
    for url in PAGES:
        page = read(url)
        ids = [each["id"] for each in page.select("[id]")]
        assert (page.html["lang"], len(page.select("h1")), len(ids)) == ("id", 1, len(set(ids)))
        assert HOSTILE in page.title.text
        assert not page.select("x-bad, [style]")
        twin = client.get(page.select_one('link[type="text/markdown"]')["href"])
        assert twin["Content-Type"] == "text/markdown; charset=utf-8"
        assert twin.text == client.get(url, headers={"Accept": "text/markdown"}).text


@pytest.mark.parametrize("cookie", ["", "sessionid=x; csrftoken=x; django_language=en"])
def test_cookies_are_neither_read_nor_set(client, bread, cookie):
    for url in [*PAGES, "/", "/healthz", "/id/index.md", "/id/nothing/", "/id/a/b/c/d/"]:
        response = client.get(url, headers={"Cookie": cookie})
        assert not response.cookies
        assert "Cookie" not in response.get("Vary", "")


def test_pages_answer_only_get_and_head(client, bread):
    client.handler.enforce_csrf_checks = True
    assert {client.post(url).status_code for url in [*PAGES, "/", "/healthz"]} == {405}
    assert {client.head(url).status_code for url in PAGES} == {200}


def test_a_missing_slash_is_added(client, bread):
    assert [client.get(url.rstrip("/"))["Location"] for url in PAGES] == PAGES


@pytest.mark.parametrize("suffix", ["", "index.md", "?from=feed"])
def test_every_former_address_leads_to_the_present_one_in_one_hop(client, bread, suffix):
    flour = bread.stages.get().steps.first().article
    publish_path(SYSTEM, update(SYSTEM, bread, {"slug": "loaf"}))
    update(SYSTEM, bread.guide, {"slug": "oven"})
    publish_path(SYSTEM, update(SYSTEM, bread, {"slug": "パン", "guide": make_guide("Food")}))
    publish_articles(SYSTEM, [update(SYSTEM, flour, {"slug": "meal"})])
    update(SYSTEM, bread.author, {"slug": "staff"})
    now = "/id/food/%E3%83%91%E3%83%B3/"
    for old, new in {
        "/id/baking/bread/": now,
        "/id/baking/loaf/": now,
        "/id/oven/loaf/": now,
        "/id/baking/bread/flour/": f"{now}meal/",
        "/id/baking/": "/id/oven/",
        "/id/blog/flour/": "/id/blog/meal/",
        "/id/about/editors/": "/id/about/staff/",
        "/id/blog/page/1/": "/id/blog/",
    }.items():
        response = client.get(old + suffix)
        assert (response.status_code, response["Location"]) == (301, new + suffix)
        assert client.get(new + suffix).status_code == 200


def test_what_is_not_live_is_not_found(client, bread):
    make_path("Draft", guide=make_guide("Empty"))
    unpublish_article(SYSTEM, fresh(bread.stages.get().steps.first().article))
    unpublish_path(SYSTEM, bread)
    gone = ["baking/bread", "baking/bread/water", "blog/flour", "about/editors", "empty/draft"]
    for place in [*gone, "empty", "blog/page/2", "blog/page/0", "%00", "%00/%00", "blog/%00"]:
        assert client.get(f"/en/{place}/").status_code == 404
        assert client.get(f"/en/{place}/index.md").status_code == 404
    assert client.get("/fr/").status_code == 404


def test_an_article_within_a_path_leads_on_and_is_canonical_under_blog(client, read, bread):
    page = read(read("/en/baking/bread/").select_one("#step-1 h4 a")["href"])
    assert "Step 1 of 2" in page.select_one(".eyebrow").text
    assert "Water" in page.select_one("[rel=next]").text
    assert page.select_one("[rel=canonical]")["href"] == "http://testserver/en/blog/flour/"
    elsewhere = client.get("/en/baking/bread/sugar/")
    assert (elsewhere.status_code, elsewhere.url) == (302, "/en/blog/sugar/")


def test_a_body_in_another_language_than_its_title_is_announced_and_marked(read):
    make_article({"en": "Flour", "id": "Tepung"}, body={"en": "Ground grain."}, live=True)
    page = read("/id/blog/flour/")
    assert page.select_one(".notice").text == "Isi artikel ini belum diterjemahkan."
    assert page.select_one(".body .prose")["lang"] == "en"


def test_a_linked_articles_page_leads_to_where_it_is_read(read):
    make_article(url={"en": "https://www.example.org/a"}, live=True)
    button = read("/en/blog/flour/").select_one(".button")
    assert (button.text, button["href"]) == ("Read it on example.org", "https://www.example.org/a")


def test_articles_are_paginated_by_path_beside_one_called_page(read, monkeypatch):
    monkeypatch.setattr("readpaths.web.lists.ARTICLES_PER_PAGE", 2)
    for title in ("Page", "Two", "Three"):
        make_article(title, live=True)
    assert read("/en/blog/").select_one("[rel=next]")["href"] == "/en/blog/page/2/"
    last = read("/en/blog/page/2/")
    assert [each.text for each in last.select(".card h3")] == ["Page"]
    assert last.select_one("[rel=prev]")["href"] == "/en/blog/"
    assert read("/en/blog/page/").h1.text == "Page"


def test_an_empty_site_explains_itself(read):
    assert "No reading paths" in read("/en/").select_one(".empty").text
    assert "Belum ada artikel" in read("/id/blog/").select_one(".empty").text
    assert "publishes reading paths" in read("/en/about/").main.text


def test_the_404_page_is_in_the_language_of_the_url(client):
    assert "Halaman tidak ditemukan" in client.get("/id/no/such/page/here/").text
    assert "Page not found" in client.get("/nothing").text


def test_without_a_database_the_error_page_still_renders_and_the_health_check_fails(client):
    def fail(*_arguments):
        raise OperationalError

    client.raise_request_exception = False
    assert client.get("/healthz").text == "ok\n"
    with connection.execute_wrapper(fail):
        page, health = client.get("/id/"), client.get("/healthz")
    assert (page.status_code, health.status_code) == (503, 503)
    assert "Terjadi kesalahan" in page.text
