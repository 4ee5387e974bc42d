"""Checks that a stored site is whole, as its readers, editors and programs would."""

import datetime
import io
import json
from pathlib import Path

from django.contrib.auth.models import User
from django.test import Client
from django_otp import user_has_device
from PIL import Image

from articles.models import Article
from tests.factories import make_article
from tests.mirror import Mirror
from tests.scheduling import reach
from tests.stored_sites.content import GONE, PASSWORD


def visit(release):
    facts = json.loads(Path(release, "facts.json").read_text())
    reader = Client(headers={"Host": "localhost"})
    program = Client(headers={"Host": "localhost", "Authorization": f"Bearer {facts['token']}"})
    _read(reader, facts)
    if step := facts.get("curated_step"):
        _find_curation(reader, program, step, facts["image"])
    mirror = Mirror(reader)
    mirror.catch_up()
    assert mirror.differences() == []
    _edit(program, json.loads(Path(release, "path.json").read_text()))
    _sign_in()
    assert user_has_device(User.objects.get(username="translator"))
    assert Article.objects.get(slug="leaves").title_ja == "茶葉を選ぶ"
    assert make_article("New").pk > facts["deleted_id"]
    reach(datetime.datetime.fromisoformat(facts["scheduled_at"]))
    assert reader.get("/api/v1/articles/leaves/").json()["title"] == "Choosing whole leaves"
    mirror.catch_up()
    assert mirror.differences() == []


def holds(now, stored):
    """Whether all of a stored document is in today's, which may have gained fields."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def _read(reader, facts):
    page = reader.get("/id/drinks/brewing/").text
    assert all(text in page for text in ("Rak Teh", "Menyeduh teh", "Memilih daun", GONE))
    assert reader.get("/en/drinks/tea/")["Location"].endswith("/en/drinks/brewing/")
    assert reader.get("/ja/blog/leaves/").status_code != 200
    article = reader.get("/en/blog/leaves/").text
    assert facts["image"] in article
    assert "later draft" not in article
    assert Image.open(io.BytesIO(reader.get(facts["image"]).getvalue())).size == (900, 600)
    assert reader.get("/api/v1/search/?q=oolong").json()["count"] == 1


def _find_curation(reader, program, step, image):
    def get(route):
        return program.get(f"/api/v1/drafts/{route}")

    page = reader.get("/en/drinks/brewing/").text
    assert page.count("is-optional") == 1
    assert image in page
    assert "Choosing leaves" in reader.get("/en/blog/tag/oolong/").text
    assert reader.get("/2019/leaves.html")["Location"].endswith("/en/blog/leaves/")
    assert "ketel" in get("glossaries/id/").text
    [thread] = get(f"comments/?part={step}").json()["results"]
    assert [each["text"] for each in thread["comments"]] == ["Is this needed?", "It is optional."]
    counts = get("paths/brewing/readers/").json()["steps"]
    assert {"id": step, "opened": 7, "read": 0, "skipped": 0} in counts


def _edit(program, document):
    def get(route):
        return program.get(f"/api/v1/drafts/{route}").json()

    assert [each["slug"] for each in get('articles/?q="later draft"')["results"]] == ["leaves"]
    assert holds(get("paths/brewing/?expand=articles")["stages"], document["stages"])
    assert get("articles/leaves/")["title"]["en"] == "Choosing leaves, a later draft"
    assert [finding["url"] for finding in get("links/")["results"]] == [GONE]
    for item in ("paths/brewing", "articles/leaves"):
        for revision in get(f"{item}/revisions/")["results"]:
            assert get(f"{item}/revisions/{revision['number']}/")["number"] == revision["number"]
    program.post("/api/v1/drafts/articles/leaves/revisions/1/restore/", {}, "application/json")
    assert get("articles/leaves/")["title"]["en"] == "Choosing leaves"


def _sign_in():
    editor = Client(headers={"Host": "localhost"})
    editor.post("/admin/login/", {"username": "editor", "password": PASSWORD})
    assert "Brewing tea" in editor.get("/admin/readpaths/path/").text
    assert editor.get("/admin/auth/user/").status_code == 403
