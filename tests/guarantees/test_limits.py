"""The limits of docs/limits.md: the last value that passes, and the first that is refused."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from articles.models import Article
from tests.editing import admin_url, submit
from tests.factories import make_article
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db

MB = 2**20
# Two bytes a letter, since it is bytes that count.
FULL_BODY = "é" * (MB // 2)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs an import command on a file with this name and text."""
    monkeypatch.setattr("readpaths.management.base.prepare_database", lambda: None)

    def run(command, name, text):
        (tmp_path / name).write_text(text)
        call_command(command, str(tmp_path / name))

    return run


def path_of(stages, steps):
    first = {"steps": [{"article": {"slug": "water"}}] * steps}
    return {"title": {"en": "Long"}, "stages": [first, *[{"steps": []}] * (stages - 1)]}


@pytest.mark.parametrize(
    ("stages", "steps", "limit"), [(301, 1, "300"), (1, 2001, "2000")], ids=["stages", "steps"]
)
def test_a_path_past_its_limits_is_refused(run, stages, steps, limit):
    make_article("Water")
    document = path_of(stages, steps)
    assert limit in TokenClient().post(f"{DRAFTS}paths/", document).json()["detail"]
    with pytest.raises(CommandError, match=f"at most {limit}"):
        run("import_path", "long.json", json.dumps({"format": "readpaths/1", **document}))


def test_a_full_path_is_accepted_and_takes_nothing_more():
    make_article("Water")
    api = TokenClient()
    stage = api.post(f"{DRAFTS}paths/", path_of(300, 2000)).json()["stages"][0]["id"]
    step = {"stage": stage, "article": {"slug": "water"}}
    assert "at most 2000 steps" in api.post(f"{DRAFTS}paths/long/steps/", step).text
    assert "at most 300 stages" in api.post(f"{DRAFTS}paths/long/stages/", {}).text


def test_a_body_in_the_api():
    api, title = TokenClient(), {"title": {"en": "Long"}}
    assert "1 MB" in api.post(f"{DRAFTS}articles/", title | {"body": {"en": FULL_BODY + "a"}}).text
    assert api.post(f"{DRAFTS}articles/", title | {"body": {"en": FULL_BODY}}).status_code == 201


def test_a_body_in_the_admin(admin_client):
    url = admin_url(make_article())
    assert "at most 1 MB" in submit(admin_client, url, {"body-en": FULL_BODY + "a"}).text
    submit(admin_client, url, {"body-en": FULL_BODY})
    assert Article.objects.get().texts("body")["en"] == FULL_BODY


def test_a_body_in_an_import(run):
    with pytest.raises(CommandError, match="at most 1 MB"):
        run("import_articles", "long.md", f"# Long\n\n{FULL_BODY}a")


def test_an_api_request():
    api, author = TokenClient(), '{"name": "Ada"}'
    full, over = (
        api.post(f"{DRAFTS}authors/", author.ljust(size), content_type="application/json")
        for size in (10 * MB, 10 * MB + 1)
    )
    assert (full.status_code, over.status_code, "10 MB" in over.text) == (201, 413, True)


def test_an_image_in_the_admin(admin_client):
    def send(size):
        file = SimpleUploadedFile("a.png", upload().read().ljust(size, b"\0"))
        return admin_client.post(reverse("admin:upload_image"), {"file": file})

    assert send(20 * MB).status_code == 200
    assert "at most 20 MB" in send(20 * MB + 1).json()["error"]


@pytest.mark.parametrize("command", ["import_path", "import_articles", "import_translations"])
def test_a_file_to_import(run, tmp_path, command):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(100 * MB + 1)
    with pytest.raises(CommandError, match="100 MB"):
        call_command(command, file.name)


@pytest.mark.parametrize(
    ("headers", "kind"), [({}, "text/html"), ({"X-CSRFToken": "x"}, "application/json")]
)
def test_a_huge_upload_is_refused_by_the_length_it_declares(admin_client, headers, kind):
    url, declared = reverse("admin:import_start"), str(101 * MB + 1)
    refusal = admin_client.post(url, {"file": upload()}, CONTENT_LENGTH=declared, headers=headers)
    assert (refusal.status_code, "100 MB" in refusal.text) == (413, True)
    assert refusal["Content-Type"].startswith(kind)


def test_the_text_of_a_form(admin_client):
    refusal = admin_client.post(reverse("admin:import_start"), {"text": "a" * (10 * MB + 1)})
    assert (refusal.status_code, "10 MB" in refusal.text) == (413, True)


@pytest.mark.parametrize("route", ["/api/v1/articles/", f"{DRAFTS}articles/"])
def test_a_page_of_a_list(route):
    api = TokenClient()
    assert api.get(route, {"page_size": 100}).status_code == 200
    assert "at most 100" in api.get(route, {"page_size": 101}).text


@pytest.mark.parametrize("route", ["/en/search/", "/api/v1/search/"])
def test_a_search(client, route):
    assert "at most 200" not in client.get(route, {"q": "a" * 200}).text
    assert "at most 200" in client.get(route, {"q": "a" * 201}).text
