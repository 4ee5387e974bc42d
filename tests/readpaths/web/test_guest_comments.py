from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client

from articles.actions.items import update
from articles.actors import SYSTEM, Actor
from readpaths.actions import outline
from readpaths.actions.comments import Guest, reply, start_thread
from readpaths.actions.sharing import revoke, share
from readpaths.models import Comment, Thread
from tests.factories import make_article, make_member, make_path

pytestmark = pytest.mark.django_db


@pytest.fixture
def flour():
    return make_article("Flour", body={"en": "Sift the flour. Then weigh the *flour* with care."})


@pytest.fixture
def path(flour):
    return make_path(stages=[[make_article("Unwritten", url=None), flour, "Water"]])


@pytest.fixture
def link(path):
    return share(SYSTEM, path, allows_comments=True)


def send(link, page="en/", **fields):
    client = Client(enforce_csrf_checks=True)
    return client.post(f"{link.address}{page}comments/", {"name": "Guest", "text": "Why?"} | fields)


def shown(link, page="en/"):
    return BeautifulSoup(
        Client().get(f"{link.address}{page}comments/").json()["html"], "html.parser"
    )


def words(element):
    return " ".join(element.text.split())


def test_only_a_link_that_allows_comments_has_the_panel(client, path, link):
    assert "<guest-comments" in client.get(f"{link.address}en/").text
    plain = share(SYSTEM, path)
    assert "guest-comments" not in client.get(f"{plain.address}en/").text
    assert send(plain).status_code == 404


def test_answers_are_private_and_end_with_the_link(path, link):
    response = send(link)
    assert "no-store" in response["Cache-Control"]
    assert (response["Referrer-Policy"], response.cookies) == ("no-referrer", {})
    revoke(SYSTEM, path, link.pk)
    assert send(link, text="More").status_code == 404
    assert Comment.objects.count() == 1


def test_a_step_is_named_by_its_number_in_the_preview_until_it_goes(path, link):
    step = path.stages.get().steps.all()[1]
    send(link, part=step.uuid)
    assert words(shown(link).h4) == "Step 1 · Flour"
    outline.remove_step(SYSTEM, path, step.uuid)
    assert words(shown(link).h4) == "Flour No longer in the draft"


def test_a_passage_of_an_untranslated_article_is_in_the_source_language(flour, link):
    page = f"id/{flour.pk}/"
    send(link, page, quote="the flour", before="Then weigh ", after=" with care.")
    assert (Thread.objects.get().item, Thread.objects.get().language) == (flour, "en")
    thread = shown(link, page).section
    assert (thread["data-words"], thread["data-earlier"]) == ("theflour", "1")


def test_nothing_new_is_told_of_an_article_that_has_left_the_path(path, flour, link):
    send(link, f"en/{flour.pk}/", quote="Sift the flour.")
    outline.remove_step(SYSTEM, path, path.stages.get().steps.all()[1].uuid)
    update(SYSTEM, flour, {"title": {"en": "Secret"}, "body": {"en": "Sift the secret flour."}})
    assert "secret" not in str(shown(link)).lower()
    assert send(link, f"en/{flour.pk}/").status_code == 409


def test_a_guest_sees_and_answers_only_the_threads_of_their_link(path, link):
    other = Guest(share(SYSTEM, path, allows_comments=True), "Other")
    for author in (SYSTEM, other):
        assert send(link, thread=start_thread(author, path, "Hush").pk).status_code == 409
    assert send(link, thread="9" * 30).status_code == 409
    assert shown(link).select(".thread") == []


def test_a_typed_name_cannot_pass_for_an_editors_and_all_stays_text(link):
    editor = Actor(make_member("Editor", first_name="chief"))
    markup = '<img src=x onerror="go()"> **bold** {{ 7 * 7 }}'
    send(link, name="chief\u202e", text=markup, quote=markup)
    reply(editor, Thread.objects.get(), markup)
    page = shown(link)
    assert [*map(words, page.select(".said-by"))] == ["Guest chief", "Editor chief"]
    assert [each.text for each in page.select("blockquote, .said-text")] == [markup] * 3


def test_a_guest_never_learns_a_username(link):
    editor = make_member("Editor", username="chief")
    send(link)
    reply(Actor(editor), Thread.objects.get(), "Because")
    assert words(shown(link).select_one(".by-editor .said-by")) == "Editor"
    editor.delete()
    assert "chief" not in str(shown(link))


@pytest.mark.parametrize(
    "fields", [{"name": "\u200b "}, {"name": "x" * 61}, {"text": "\0"}, {"part": "x"}]
)
def test_bad_input_is_refused_in_words(link, fields):
    response = send(link, **fields)
    assert (response.status_code, bool(response.json()["error"])) == (400, True)


@pytest.mark.django_db(transaction=True)
def test_repeats_at_the_same_moment_make_one_comment_and_a_flood_is_told_to_wait(link):
    def status_of(text):
        try:
            return send(link, text=text).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(status_of, ["Why?"] * 6)) == {200}
        assert Comment.objects.count() == 1
        assert sorted(pool.map(status_of, range(14))) == [200] * 9 + [429] * 5
