"""The page cache is never stale, and keeps only what everyone may see."""

import datetime
import gc
import tracemalloc
from unittest.mock import Mock

import httpx
import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, close_old_connections
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import fire
from articles.actions.withdraw import withdraw_language
from articles.actors import SYSTEM
from articles.models import Article, Author, Category, Schedule
from readpaths.actions.order import move_guide, move_path
from readpaths.actions.outline import remove_step, steps_of
from readpaths.actions.publish import mark_reviewed, publish_path, unpublish_path
from readpaths.actions.schedule import schedule_path
from readpaths.actions.site import update_site
from readpaths.web import page_cache
from readpaths.web.page_cache import PageCache
from tests.factories import (
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_user,
)

pytestmark = pytest.mark.django_db

PAGE, DOCUMENT = "/en/baking/bread/", "/api/v1/paths/bread/"
OUTPUTS = [
    *("/en/", "/id/", "/en/baking/", PAGE, "/id/baking/bread/", f"{PAGE}index.md", f"{PAGE}flour/"),
    *(f"{PAGE}full.md", f"{PAGE}feed.xml", f"{PAGE}book.epub", "/en/blog/", "/en/about/baker/"),
    *("/en/search/?q=bread", "/sitemap.xml", "/llms.txt", DOCUMENT, "/api/v1/guides/?lang=id"),
]


class Worker(httpx.Client):
    """Counts the requests that reach Django."""

    def __init__(self, size=1_000_000):
        self.django, self.renders = get_wsgi_application(), 0
        transport = httpx.WSGITransport(PageCache(self.render, size) if size else self.django)
        super().__init__(transport=transport, base_url="http://testserver")

    def render(self, environ, start):
        self.renders += 1
        return self.django(environ, start)

    def is_kept(self, url, **headers):
        before = self.renders
        self.get(url, headers=headers)
        return self.renders == before


@pytest.fixture(autouse=True)
def _keep_the_connection():
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture(autouse=True)
def bread():
    flour = make_article(
        body={"en": "Sift."}, author=make_author("Baker"), category=make_category()
    )
    return make_path({"en": "Bread", "id": "Roti"}, [[flour, "Water"]], live=True)


@pytest.fixture
def worker():
    return Worker()


def tomorrow():
    return timezone.now() + datetime.timedelta(days=1)


def writes(path):
    flour, cakes = Article.objects.get(slug="flour"), make_guide("Cakes")
    yield publish_path(SYSTEM, update(SYSTEM, path, {"intro": {"en": "Knead."}}))
    yield publish_articles(SYSTEM, [update(SYSTEM, flour, {"body": {"en": "Weigh."}})])
    yield update(SYSTEM, path.guide, {"title": {"en": "Ovens"}})
    yield update(SYSTEM, Author.objects.get(), {"name": "Miller"})
    yield update(SYSTEM, Category.objects.get(), {"name": {"en": "Grain"}})
    yield update_site(SYSTEM, {"name": {"en": "Bakery"}})
    yield mark_reviewed(SYSTEM, path)
    yield make_path("Buns", live=True)
    yield move_path(SYSTEM, path, 1)
    yield make_path("Tart", guide=cakes, live=True)
    yield move_guide(SYSTEM, cakes, 0)
    yield withdraw_language(SYSTEM, path, "id")
    remove_step(SYSTEM, path, steps_of(path).last().uuid)
    schedule_path(SYSTEM, path, tomorrow())
    Schedule.objects.update(at=timezone.now())
    yield fire(SYSTEM, Schedule.objects.get())
    yield unpublish_article(SYSTEM, flour)
    yield unpublish_path(SYSTEM, path)


def test_after_any_write_every_output_is_what_it_would_be_without_a_cache(worker, bread):
    def outputs(client):
        return {url: client.get(url).content for url in OUTPUTS}

    before, uncached = outputs(worker), Worker(size=0)
    assert all(worker.is_kept(url) for url in OUTPUTS)
    for _write in writes(bread):
        after = outputs(worker)
        assert after == outputs(uncached) != before
        before = after


def test_a_page_that_was_made_during_a_write_is_not_served_after_it(worker, bread):
    django = worker.django

    def overtaken(environ, start):
        worker.django, response = django, django(environ, start)
        publish_path(SYSTEM, update(SYSTEM, bread, {"title": {"en": "Brioche"}}))
        return response

    worker.django = overtaken
    assert "Brioche" not in worker.get(PAGE).text
    assert "Brioche" in worker.get(PAGE).text


def test_each_format_language_and_compression_has_its_own_answer(worker):
    for _round in range(2):
        assert worker.get(PAGE, headers={"Accept": "text/html"}).text.startswith("<!doctype")
        assert worker.get(PAGE, headers={"Accept": "text/markdown"}).text.startswith("# Bread")
        for language, title in (("id", "Roti"), ("en", "Bread")):
            found = worker.get(DOCUMENT, headers={"Accept-Language": language})
            assert found.json()["title"] == title
        for asked, sent in (("br, gzip", "gzip"), ("gzip;q=0", None), ("identity", None)):
            response = worker.get(PAGE, headers={"Accept-Encoding": asked})
            assert response.headers.get("Content-Encoding") == sent
            assert "Bread" in response.text
    assert worker.renders == 5


def test_a_kept_page_is_not_given_to_another_host_or_scheme(worker):
    worker.get(PAGE)
    assert worker.get(PAGE, headers={"Host": "elsewhere.test"}).status_code == 400
    assert not worker.is_kept(f"https://testserver{PAGE}")


def test_a_browser_gets_cors_headers_from_an_answer_that_was_kept_for_a_program(worker):
    worker.get(DOCUMENT)
    response = worker.get(DOCUMENT, headers={"Origin": "https://app.test"})
    assert (response.headers["Access-Control-Allow-Origin"], worker.renders) == ("*", 1)


@pytest.mark.parametrize("size", [0, 1_000_000])
@pytest.mark.parametrize("url", [PAGE, DOCUMENT])
def test_head_has_the_etag_of_get_even_when_it_comes_first(size, url):
    worker = Worker(size)
    etag = worker.head(url).headers["ETag"]
    assert worker.get(url).headers["ETag"] == etag
    assert worker.head(url, headers={"If-None-Match": etag}).status_code == 304


@pytest.mark.parametrize("size", [0, 1_000_000])
def test_a_client_that_has_the_page_gets_304_until_it_changes(size, bread):
    worker = Worker(size)
    known = {"If-None-Match": worker.get(PAGE).headers["ETag"]}
    update_site(SYSTEM, {"review_days": 30})
    for _round in range(2):
        response = worker.get(PAGE, headers=known)
        assert (response.status_code, response.content) == (304, b"")
        assert response.headers["ETag"] == known["If-None-Match"]
        assert response.headers["Cache-Control"] == "no-cache"
    update_site(SYSTEM, {"name": {"en": "Bakery"}})
    assert worker.get(PAGE, headers=known).status_code == 200


def test_junk_neither_renders_a_page_again_nor_pushes_it_out():
    worker = Worker(size=200_000)
    worker.get(f"{PAGE}?utm_source=first")
    worker.get(f"{DOCUMENT}?lang=en")
    for number in range(70):
        assert worker.is_kept(f"{PAGE}?x={number}", Accept=f"text/html, x/{number}")
        assert worker.is_kept(PAGE, Host=f"testserver:{number}")
        worker.get(f"{DOCUMENT}?junk={number}")
    assert worker.is_kept(f"{DOCUMENT}?lang=en")
    assert worker.is_kept(f"{DOCUMENT}?junk=69")
    assert not worker.is_kept(f"{DOCUMENT}?junk=0")


def test_behind_a_proxy_a_page_is_kept_once_for_each_scheme(worker, settings):
    settings.PROXIES, settings.SECURE_PROXY_SSL_HEADER = 1, ("HTTP_X_FORWARDED_PROTO", "https")
    for scheme in ("http", "https", "junk", "HTTPS", "https , http", "http, https"):
        worker.get(PAGE, headers={"X-Forwarded-Proto": scheme})
    assert worker.is_kept(PAGE)
    assert worker.renders == 2


def test_long_headers_do_not_stay_in_memory(worker):
    worker.get(PAGE)
    tracemalloc.start()
    try:
        for number in range(20):
            assert worker.is_kept(PAGE, Accept=f"{'x' * 100_000}/{number}")
        gc.collect()
        held, _peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 500_000


def test_a_query_that_matters_gets_its_own_answer(worker):
    for url in ("/en/search/", "/en/blog/"):
        worker.get(url)
    assert "Sift" in worker.get("/en/search/?q=sift").text
    assert worker.get("/en/blog/?category=basics").status_code == 302


def test_the_least_used_pages_make_way():
    worker = Worker(size=60_000)
    urls = [f"/en/blog/{make_article(live=True).slug}/" for _ in range(20)]
    for url in urls:
        worker.get(url)
        worker.get(urls[0])
    assert [worker.is_kept(url) for url in (urls[0], urls[-1], urls[1])] == [True, True, False]


def test_what_is_not_for_everyone_is_never_kept(worker, client, bread):
    client.force_login(make_user(is_superuser=True))
    worker.cookies["sessionid"] = client.cookies["sessionid"].value
    bread.share_links.create(token="secret", expires_at=tomorrow())
    for url in ("/admin/", "/preview/secret/en/", "/healthz"):
        assert "no-store" in worker.get(url).raise_for_status().headers["Cache-Control"]
        assert not worker.is_kept(url)
    for url in ("/", "/en/nothing/", "/api/v1/drafts/paths/"):
        worker.get(url)
        assert not worker.is_kept(url)


def test_a_rate_limit_counts_every_request(settings):
    settings.PUBLIC_RATE_LIMIT = 1
    worker = Worker()
    assert 429 in [worker.get(DOCUMENT).status_code for _ in range(3)]


def test_nothing_kept_is_sent_while_the_version_cannot_be_read(worker, monkeypatch):
    def away():
        raise OperationalError

    worker.get(PAGE)
    monkeypatch.setattr(page_cache, "content_version", away)
    monkeypatch.setattr(page_cache, "connection", Mock())
    assert not worker.is_kept(PAGE)
    page_cache.connection.close.assert_called_once()


def test_a_cdn_may_keep_only_what_its_address_alone_decides(worker, settings):
    settings.CDN_SECONDS = 60

    def told(url, **headers):
        return worker.get(url, headers=headers).headers["Cache-Control"]

    assert told(PAGE) == told(f"{DOCUMENT}?lang=id") == "public, max-age=0, s-maxage=60"
    assert told(DOCUMENT) == told("/") == told(PAGE, Accept="text/markdown") == "private, no-cache"
    assert told("/en/nothing/") == told("/en/blog/page/1/") == "no-cache"
