import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actors import SYSTEM
from readpaths.actions.comments import resolve, start_thread
from readpaths.actions.outline import steps_of
from readpaths.models import Comment
from tests.editing import client_as, client_with, soup
from tests.factories import make_article, make_path

pytestmark = pytest.mark.django_db


def url(name, row):
    return reverse(f"admin:{name}", args=[row.pk])


def commented_path(steps):
    path = make_path(f"Of {steps}", [[f"Step {steps} {n}" for n in range(steps)]])
    for step in steps_of(path):
        start_thread(SYSTEM, path, "Why here?", part=step.uuid)
        start_thread(SYSTEM, step.article, "Why this?")
    return path


@pytest.mark.parametrize("role", ["Writer", "Translator"])
@pytest.mark.parametrize("route", ["path_outline", "path_comments"])
def test_more_steps_and_threads_cost_no_more_queries(route, role):
    client = client_as(role)

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert client.get(url(route, path), {"language": "en"}).status_code == 200
        return len(made)

    few, many = commented_path(2), commented_path(9)
    queries(few)
    assert queries(many) == queries(few)


def test_who_may_not_see_articles_gets_none_of_their_threads():
    path, client = commented_path(1), client_with("view_path", "add_comment")
    listed = client.get(url("path_comments", path))
    assert (len(listed.json()["threads"]), sum(listed.json()["counts"].values())) == (1, 1)
    assert "Why this?" not in listed.text + client.get("/admin/").text
    hidden = Comment.objects.get(text="Why this?").thread
    assert client.post(url("thread_answer", hidden), {"text": "Hm", "seen": 0}).status_code == 404


@pytest.mark.parametrize(
    "sent",
    [
        {"text": " "},
        {"text": "\0"},
        {"part": "nonsense"},
        {"language": "xx"},
        {"quote": "q" * 3000},
    ],
)
def test_bad_input_gets_an_error_and_stores_nothing(admin_client, sent):
    response = admin_client.post(url("path_comment", make_path()), {"text": "Hm"} | sent)
    assert (response.status_code, list(response.json())) == (400, ["error"])
    assert not Comment.objects.exists()


def test_a_writer_cannot_delete_a_colleagues_comment():
    thread, client = start_thread(SYSTEM, make_path(), "Mine"), client_as("Writer")
    assert "data-delete" not in client.get(url("path_comments", thread.path)).text
    sent = {"id": thread.comments.get().pk}
    assert client.post(url("thread_delete_comment", thread), sent).status_code == 403


def test_the_dashboard_shows_the_latest_threads_and_leads_to_the_rest(admin_client):
    assert not soup(admin_client.get("/admin/")).select("#open-comments")
    start_thread(SYSTEM, make_article("Salt"), "The oldest")
    path = make_path()
    threads = [start_thread(SYSTEM, path, f"Number {n}") for n in range(11)]
    resolve(SYSTEM, threads[-1])
    card = soup(admin_client.get("/admin/")).select_one("#open-comments")
    assert card.a["href"].endswith(f"/outline/?language=en#comment-{threads[-2].pk}")
    assert [each.text for each in card.select(".excerpt")] == [
        f"Number {n}" for n in range(9, 1, -1)
    ]
    assert [each.text.split() for each in card.select("details li")] == [
        ["Bread", "2"],
        ["Salt", "1"],
    ]
