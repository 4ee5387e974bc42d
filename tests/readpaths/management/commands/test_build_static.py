import io
import json

import pytest
from django.core.management import CommandError, call_command

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.actions.redirects import add_redirect
from readpaths.management.static_site import crawl, folder, folder_names
from tests.factories import make_article, make_path

pytestmark = pytest.mark.django_db


def build(target):
    output = io.StringIO()
    call_command("build_static", target, stdout=output, stderr=output)
    return output.getvalue()


def names_in(target):
    return [each.name for each in target.iterdir()]


def state(target):
    files = (file for file in target.rglob("*") if file.is_file())
    return {file: (file.stat().st_ino, file.stat().st_mtime_ns) for file in files}


def test_a_rebuild_follows_the_site_and_touches_nothing_else(tmp_path, monkeypatch):
    monkeypatch.delenv("READPATHS_BASE_URL")
    body = {"en": "See [the admin](/admin/)."}
    path = make_path("Bread", [[make_article("Мука", body=body)]], live=True)
    publish_path(SYSTEM, update(SYSTEM, path, {"slug": "loaf"}))
    (tmp_path / "CNAME").write_text("mine")
    output = build(tmp_path)
    assert "READPATHS_BASE_URL is not set" in output
    assert "links to /admin/" in output
    old, new = tmp_path / "en/baking/bread", tmp_path / "en/baking/loaf"
    assert "url=/en/baking/loaf/%D0%BC" in (old / "мука/index.html").read_text()
    for name in ("index.md", "feed.xml"):
        assert (old / name).read_bytes() == (new / name).read_bytes()
    assert "Page not found" in (tmp_path / "404.html").read_text()
    assert not any((tmp_path / name).exists() for name in ("static/readpaths/admin", "en/search"))

    before = state(tmp_path)
    assert "0 written" in build(tmp_path)
    assert state(tmp_path) == before

    (new / "index.md").write_text("edited")
    unpublish_path(SYSTEM, path)
    assert "index.md is no longer on the site" in build(tmp_path)
    assert names_in(new) == ["index.md"]
    assert not old.exists()
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_what_is_in_the_way_is_named_and_left_alone(tmp_path, settings):
    site, outside = tmp_path / "site", tmp_path / "outside"
    site.mkdir()
    outside.mkdir()
    (site / "index.html").write_text("mine")
    with pytest.raises(CommandError, match=r"index\.html is in the way"):
        build(site)
    assert names_in(site) == ["index.html"]
    (site / "index.html").rename(outside / "kept")
    (site / "en").symlink_to(outside)
    with pytest.raises(CommandError, match="en is in the way"):
        build(site)
    claim = {"files": {"../outside/kept": [folder.digest(b"mine")]}}
    (site / folder.MANIFEST).write_text(json.dumps(claim))
    with pytest.raises(CommandError, match="damaged"):
        build(site)
    assert names_in(outside) == ["kept"]
    with pytest.raises(CommandError, match="Cannot write"):
        build(outside / "kept")
    with pytest.raises(CommandError, match="publish the database"):
        build(settings.DATA_DIR)
    with folder.locked(site), pytest.raises(CommandError, match="Another build"):
        build(site)


def test_the_next_build_cleans_up_after_an_interrupted_one(tmp_path, monkeypatch):
    article, write = make_article("Flour", live=True), folder._write

    def write_then_stop(target, name, content):
        write(target, name, content)
        if name == "en/blog/flour/index.md":
            raise KeyboardInterrupt

    monkeypatch.setattr(folder, "_write", write_then_stop)
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path)
    monkeypatch.undo()
    (tmp_path / "en/blog/flour/index.html").write_text("planned, but written by someone else")
    unpublish_article(SYSTEM, article)
    build(tmp_path)
    assert names_in(tmp_path / "en/blog/flour") == ["index.html"]


def test_a_publish_during_a_build_starts_it_over(tmp_path):
    pending = [make_article("Flour")]

    def publish_once(progress):
        if pending and progress.startswith("Rendering 9"):
            publish_articles(SYSTEM, [pending.pop()])

    assert "en/blog/flour/index.html" in crawl.render_site(tmp_path, publish_once).digests
    with pytest.raises(crawl.Refused, match="kept changing"):
        crawl.render_site(tmp_path, lambda text: "g 1 of" in text and make_article(live=True))


def test_slugs_that_make_bad_file_names_are_explained(tmp_path, monkeypatch):
    article = make_article(slug="粉" * 100, live=True)
    with pytest.raises(CommandError, match="too long"):
        build(tmp_path)
    publish_articles(SYSTEM, [update(SYSTEM, article, {"slug": "flour"})])
    assert "former address was left out" in build(tmp_path)
    make_article(slug="Flour", live=True)
    monkeypatch.setattr(folder_names, "_ignores_case", lambda folder: True)
    with pytest.raises(CommandError, match="one file on this disk"):
        build(tmp_path)


def test_old_addresses_get_pages_that_send_readers_on(tmp_path):
    rye = make_article("Rye", body={"en": "See [this](/2024/rye)."}, live=True)
    for address in (
        "/2024/rye",
        "/caf%C3%A9.html",
        "/?p=1",
        "/index.html",
        "/llms.txt/x",
        "/a%2F..%2F..%2Fb",
    ):
        add_redirect(SYSTEM, address, rye)
    add_redirect(SYSTEM, "/away/", "https://example.org/?a=1&b=2")
    add_redirect(SYSTEM, "/secret/", make_article("Draft"))
    output = build(tmp_path)
    for name in ("2024/rye/index.html", "café.html"):
        assert 'url=/en/blog/rye/"' in (tmp_path / name).read_text()
    assert 'url=https://example.org/?a=1&amp;b=2"' in (tmp_path / "away/index.html").read_text()
    assert 'url=/en/"' in (tmp_path / "index.html").read_text()
    assert not (tmp_path / "secret").exists()
    assert "need a server: /?p=1, /a%2F..%2F..%2Fb, /index.html, /llms.txt/x" in output
    assert "links to /2024" not in output
