import uuid

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.actions.outline import steps_of
from tests.factories import fresh, make_article, make_path, make_user, outline

pytestmark = pytest.mark.django_db

MARKUP = "</textarea><script>alert(1)</script>"


@pytest.fixture
def path():
    return make_path(stages=[["Flour", "Water"], ["Salt"], []], live=True)


def url(path, address=""):
    return reverse("admin:path_outline", args=[path.pk]) + address


def ids(path):
    """Stages by index, and steps by their article's slug."""
    stages = dict(enumerate(path.stages.values_list("uuid", flat=True)))
    return stages | {step.article.slug: step.uuid for step in steps_of(path)}


def every_edit(path):
    stage, step = ids(path)[1], ids(path)["water"]
    return {
        "stages/": {},
        f"stages/{stage}/text/": {"field": "title", "text": "New"},
        f"stages/{stage}/move/": {},
        f"stages/{stage}/steps/": {"article": make_article().pk},
        f"stages/{stage}/remove/": {},
        f"steps/{step}/text/": {"field": "note", "text": "New"},
        f"steps/{step}/article/": {"article": make_article().pk},
        f"steps/{step}/move/": {"stage": stage},
        f"steps/{step}/remove/": {},
    }


def soup(html):
    return BeautifulSoup(html, "html.parser")


def test_steps_are_numbered_through_the_whole_path(admin_client, path):
    page = soup(admin_client.get(url(path)).text)
    assert [n.text for n in page.select("[data-step] [data-number]")] == ["01", "02", "03"]
    assert page.select("[data-step]")[2]["data-step"] == str(ids(path)["salt"])


def test_untranslated_text_shows_its_source_as_a_placeholder(admin_client, path):
    title, note = soup(admin_client.get(url(path, "?language=id")).text).select("li textarea")[:2]
    assert (title.text, title["placeholder"], note.text) == ("", "Flour", "Mengapa flour")


def test_minutes_come_from_the_draft(admin_client):
    live, changed = make_article(minutes=4, live=True), make_article(minutes=5, live=True)
    update(SYSTEM, changed, {"minutes": 6})
    path = make_path(stages=[[live, changed, make_article(body={"en": "word " * 300}), "Link"]])
    steps = soup(admin_client.get(url(path)).text).select("[data-step]")
    assert [step["data-minutes"] for step in steps] == ["4", "6", "2", ""]


def test_markup_stays_text_in_rows_the_picker_and_the_publish_dialog(admin_client):
    path = make_path(stages=[[MARKUP]])
    dialog = reverse("admin:path_publish_dialog", args=[path.pk])
    for address in (url(path, "rows/"), url(path, "articles/"), dialog):
        html = soup(admin_client.get(address).json()["html"])
        assert MARKUP in html.text
        assert not html.select("script")


def test_a_step_moves_after_the_neighbour_that_is_named(admin_client, path):
    at = ids(path)
    move = {"stage": at[0], "after": at["flour"]}
    reply = admin_client.post(url(path, f"steps/{at['salt']}/move/"), move).json()
    assert outline(path) == [["flour", "salt", "water"], [], []]
    assert "Live, with 1 unpublished change" in reply["status"]
    assert reply["was"] != reply["version"]


def test_a_move_next_to_a_step_that_has_left_is_refused(admin_client, path):
    at = ids(path)
    move = {"stage": at[2], "after": at["flour"]}
    response = admin_client.post(url(path, f"steps/{at['salt']}/move/"), move)
    assert response.status_code == 404
    assert outline(path) == [["flour", "water"], ["salt"], []]


def test_text_is_written_in_the_chosen_language_only(admin_client, path):
    address = url(path, f"steps/{ids(path)['flour']}/text/?language=id")
    admin_client.post(address, {"field": "note", "text": "Dasar"})
    admin_client.post(address, {"field": "title", "text": "Tepung"})
    step = steps_of(path).first()
    assert step.texts("note") == {"en": "Why flour", "id": "Dasar"}
    assert step.article.texts("title") == {"en": "Flour", "id": "Tepung"}


def test_the_picker_matches_every_word_in_any_language(admin_client, path):
    make_article({"en": "Rye flour", "id": "Tepung gandum hitam"})
    html = soup(admin_client.get(url(path, "articles/?q=HITAM+rye")).json()["html"])
    assert [title.text for title in html.select("[role=option] bdi")] == ["Rye flour"]


def test_the_picker_and_titles_need_permission_on_articles(client, path):
    client.force_login(make_user("change_path"))
    at, title = ids(path), {"field": "title", "text": "New"}
    assert not soup(client.get(url(path)).text).select("article-picker")
    assert client.get(url(path, "articles/")).status_code == 403
    assert client.post(url(path, f"stages/{at[0]}/steps/"), {"article": 1}).status_code == 403
    assert client.post(url(path, f"steps/{at['salt']}/text/"), title).status_code == 403


def test_a_viewer_gets_a_read_only_outline_and_can_change_nothing(client, path):
    client.force_login(make_user("view_path", "view_article"))
    page, before = soup(client.get(url(path)).text), path.snapshot()
    assert len(page.select("[data-step]")) == 3
    assert not page.select("[data-drag-handle], [data-tick], [data-move], textarea:not([readonly])")
    assert [entry["data-do"] for entry in page.select("[data-do]")] == ["foldAll", "unfoldAll"]
    for address, data in every_edit(path).items():
        assert client.post(url(path, address), data).status_code == 403
    assert fresh(path).snapshot() == before


@pytest.mark.parametrize("address", ["", "rows/", "articles/"])
def test_staff_without_permission_see_nothing(client, path, address):
    client.force_login(make_user())
    assert client.get(url(path, address)).status_code == 403


def test_edits_take_only_a_post_with_a_csrf_token(admin_user, path):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    for address, data in every_edit(path).items():
        assert client.get(url(path, address), data).status_code == 405
        assert client.post(url(path, address), data).status_code == 403


def test_ids_of_another_path_are_not_found(admin_client, path):
    other, edits = make_path("Other"), every_edit(path)
    del edits["stages/"]
    for address, data in edits.items():
        assert admin_client.post(url(other, address), data).status_code == 404
    away = {"stage": ids(other)[0]}
    assert admin_client.post(url(path, f"steps/{ids(path)['salt']}/move/"), away).status_code == 404


@pytest.mark.parametrize(
    ("address", "data"),
    [
        ("steps/{step}/move/", {}),
        ("steps/{step}/move/", {"stage": uuid.UUID(int=1), "after": "-1"}),
        ("steps/{step}/text/", {"field": "article", "text": "1"}),
        ("steps/{step}/text/", {"field": "note", "text": "\x00"}),
        ("steps/{step}/text/", {"field": "title", "text": ""}),
        ("steps/{step}/text/?language=xx", {"field": "note", "text": "New"}),
        ("stages/{stage}/text/", {"field": "title", "text": "x" * 501}),
        ("stages/{stage}/steps/", {"article": "flour"}),
    ],
)
def test_malformed_input_is_refused_with_a_reason(admin_client, path, address, data):
    address = address.format(step=ids(path)["salt"], stage=ids(path)[0])
    response = admin_client.post(url(path, address), data)
    assert response.status_code == 400
    assert response.json()["error"]
    assert fresh(path).status == "live"


@pytest.mark.parametrize("address", ["?language=xx", "articles/?q=%00", "articles/?q=" + "x" * 201])
def test_a_malformed_query_is_refused(admin_client, path, address):
    assert admin_client.get(url(path, address)).status_code == 400


def test_the_query_count_does_not_grow_with_the_steps(admin_client):
    def queries(size):
        path = make_path(stages=[["Flour"] * size] * size, live=True)
        move = url(path, f"steps/{steps_of(path).last().uuid}/move/"), {"stage": ids(path)[0]}
        with CaptureQueriesContext(connection) as captured:
            assert admin_client.get(url(path)).status_code == 200
            assert admin_client.post(*move).status_code == 200
        return len(captured)

    assert queries(2) == queries(4)
