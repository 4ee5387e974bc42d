"""Books, full texts, sitemaps and llms.txt, when they are large."""

import errno
import gzip
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import httpx
import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.http import HttpResponse
from django.test import RequestFactory

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths import live
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.web import large_outputs, output_store
from readpaths.web.page_cache import PageCache
from tests.factories import make_article, make_path

BOOK, FULL = "/en/baking/bread/book.epub", "/en/baking/bread/full.md"
KB = 1024


@pytest.fixture
def folder(settings, tmp_path, monkeypatch):
    settings.OUTPUT_CACHE_DIR = tmp_path / "outputs"
    monkeypatch.setattr(output_store, "_SPARE_BYTES", 0)
    return settings.OUTPUT_CACHE_DIR


@pytest.fixture
def bread(db, folder, monkeypatch):
    monkeypatch.setattr(large_outputs, "_LARGE_BYTES", 50)
    monkeypatch.setattr(large_outputs, "_PIECE", 40)
    return make_path("Bread", [[make_article(body={"en": "Sift it."})]], live=True)


@pytest.fixture
def files(db, folder):
    """Asks a view whose every path has 400 KB of its own. `made` lists what it has made."""

    def ask(path):
        request = RequestFactory().get(path)
        request.resolver_match = Mock()
        response = view(request)
        try:
            assert response.getvalue() == random.Random(path).randbytes(400 * KB)
        finally:
            response._resource_closers.pop()()

    @large_outputs.kept_if_large
    def view(request):
        ask.made.append(request.path)
        return HttpResponse(random.Random(request.path).randbytes(400 * KB), "application/zip")

    ask.made = []
    return ask


def kept(folder):
    return [path for path in folder.iterdir() if path.is_file()]


def get(client, url, method="get", **headers):
    response = getattr(client, method)(url, headers=headers)
    response.body = response.getvalue()
    return response


@pytest.mark.parametrize("url", [BOOK, FULL, "/sitemap.xml", "/llms.txt"])
def test_it_is_made_once_and_sent_whole_in_part_or_not_at_all(
    client, bread, settings, url, django_assert_num_queries
):
    settings.OUTPUT_CACHE_MB = 0
    plain = client.get(url)
    settings.OUTPUT_CACHE_MB = 1
    head = get(client, url, "head")
    etag, size = head["ETag"], len(plain.content)

    with django_assert_num_queries(0):
        whole = get(client, f"{url}?utm_source=mail")
        rest = get(client, url, range="bytes=10-", if_range=etag, accept_encoding="gzip")
        other = get(client, url, range="bytes=10-", if_range='"old"')
        past = get(client, url, range=f"bytes={size}-")
        known = get(client, url, if_none_match=etag, range="bytes=0-1")
        packed = get(client, url, accept_encoding="gzip")
        refused = get(client, url, if_match='"old"')

    assert (whole.streaming, whole.body, head.body) == (True, plain.content, b"")
    assert dict(head.headers) == dict(whole.headers)
    assert dict(whole.headers) == dict(plain.headers) | {"ETag": etag, "Accept-Ranges": "bytes"}
    assert (rest.status_code, rest.body) == (206, plain.content[10:])
    assert rest["Content-Range"] == f"bytes 10-{size - 1}/{size}"
    assert (other.status_code, other.body) == (200, plain.content)
    assert (past.status_code, past["Content-Range"]) == (416, f"bytes */{size}")
    assert (known.status_code, known["ETag"], refused.status_code) == (304, etag, 412)
    assert (packed.body if url == BOOK else gzip.decompress(packed.body)) == plain.content
    assert (packed["ETag"] == etag) == (url == BOOK)


def test_a_write_renews_it_and_only_a_change_breaks_off_a_download(client, bread, folder):
    etag = get(client, FULL)["ETag"]
    make_path("Buns", live=True)
    assert get(client, FULL, range="bytes=5-", if_range=etag).status_code == 206

    publish_path(SYSTEM, update(SYSTEM, bread, {"intro": {"en": "Knead."}}))
    resumed = get(client, FULL, range="bytes=5-", if_range=etag)
    assert (resumed.status_code, b"Knead." in resumed.body, len(kept(folder))) == (200, True, 1)

    unpublish_path(SYSTEM, bread)
    assert client.get(FULL).status_code == 404


def test_what_was_made_during_a_write_is_not_sent_after_it(client, bread, monkeypatch):
    def publish_meanwhile(path):
        monkeypatch.setattr(live, "path_bodies", real)
        publish_path(SYSTEM, update(SYSTEM, bread, {"intro": {"en": "Knead."}}))
        return real(path)

    real = live.path_bodies
    monkeypatch.setattr(live, "path_bodies", publish_meanwhile)
    assert [b"Knead." in get(client, FULL).body for _ in range(2)] == [False, True]


def test_the_page_cache_keeps_the_small_and_passes_on_the_large(bread, folder, monkeypatch):
    django = Mock(wraps=get_wsgi_application())
    transport = httpx.WSGITransport(PageCache(django, 1_000_000))
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        with httpx.Client(transport=transport, base_url="http://testserver") as worker:
            etag = worker.head(BOOK).headers["ETag"]
            assert worker.get(BOOK).content[:2] == b"PK"
            assert worker.get(BOOK, headers={"Range": "bytes=0-1"}).content == b"PK"
            assert worker.get(BOOK, headers={"If-None-Match": etag}).status_code == 304
            monkeypatch.setattr(large_outputs, "_LARGE_BYTES", 100 * KB)
            django.reset_mock()
            assert worker.get(FULL).text == worker.get(FULL).text
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)
    assert (django.call_count, len(kept(folder))) == (1, 1)


def test_the_least_used_make_way_as_does_what_a_kill_has_left(files, folder, settings):
    settings.OUTPUT_CACHE_MB = 1
    folder.mkdir()
    (folder / "unfinished").write_bytes(bytes(900 * KB))
    for path in ("/a", "/b", "/a", "/c", "/a", "/b"):
        files(path)
        assert sum(each.stat().st_size for each in kept(folder)) <= 1024 * KB
    assert files.made == ["/a", "/b", "/c", "/b"]


@pytest.mark.parametrize("fault", ["full", "nearly full", "no folder"])
def test_it_is_sent_although_it_cannot_be_kept(files, folder, monkeypatch, caplog, fault):
    with monkeypatch.context() as patch:
        if fault == "full":
            patch.setattr(Path, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        elif fault == "nearly full":
            patch.setattr(shutil, "disk_usage", lambda path: Mock(free=KB))
        else:
            folder.touch()
        files("/a")
    assert "could not be kept" in caplog.text
    assert folder.is_file() or kept(folder) == []
    folder.unlink() if folder.is_file() else shutil.rmtree(folder)
    files("/a")
    files("/a")
    assert len(files.made) == 2


def test_it_is_not_shared_with_an_earlier_start_or_other_settings_or_templates(
    files, settings, monkeypatch, tmp_path
):
    def start(at):
        settings.STARTED_AT = at
        output_store._installation.cache_clear()
        files("/a")
        return len(files.made)

    settings.OWN_TEMPLATES_DIR = tmp_path / "templates"
    first = settings.STARTED_AT
    assert [start(first), start(first)] == [1, 1]
    os.utime(kept(settings.OUTPUT_CACHE_DIR)[0], (first - 1, first - 1))
    assert start(first) == 2
    monkeypatch.setenv("READPATHS_BASE_URL", "https://other.example")
    assert start(first) == 3
    settings.OWN_TEMPLATES_DIR.mkdir()
    (settings.OWN_TEMPLATES_DIR / "book.css").touch()
    assert [start(first), start(first)] == [4, 5]
    output_store._installation.cache_clear()


LONG_PATH = """
import sys; sys.path.append({root!r})
from tests.factories import make_article, make_path
make_path("Bread", [[make_article(body={{"en": "Sift the flour.\\n\\n" * 20_000}})]], live=True)
"""


@pytest.mark.prepared
def test_a_crowd_on_two_workers_has_it_made_once_and_a_restart_anew(installation, settings):
    installation.python(LONG_PATH.format(root=str(settings.ROOT_DIR)))
    outputs, seen = installation.folder / "data/outputs", set()

    def read(server):
        text = server.get(FULL)
        seen.update((path.name, round(path.stat().st_mtime, 3)) for path in kept(outputs))
        return text

    with installation.serve("--workers=2") as server, ThreadPoolExecutor(12) as crowd:
        [text] = set(crowd.map(read, [server] * 12))
    assert (text.count("Sift"), len(seen)) == (20_000, 1)
    with installation.serve(READPATHS_BASE_URL="http://other.example") as server:
        assert "http://other.example/en/" in read(server)
