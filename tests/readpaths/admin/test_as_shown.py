"""Publishing, scheduling, discarding and restoring act only on what their screen showed."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM, Actor
from articles.models import Schedule
from readpaths.actions import outline
from readpaths.models import Guide
from tests.editing import admin_url, messages, soup
from tests.factories import fresh, make_article, make_member, make_path
from tests.scheduling import day

pytestmark = pytest.mark.django_db

TODO = {"title": {"en": "TODO"}}
LATER = {"when": "later", "at": "2090-01-05T09:30"}


def url(item, name, *args):
    return reverse(f"admin:{item.kind()}_{name}", args=[item.pk, *args])


def shown_in(html):
    return {"shown": BeautifulSoup(html, "html.parser").select_one("[name=shown]")["value"]}


def open_dialog(client, item):
    return shown_in(client.get(url(item, "publish_dialog")).json()["html"])


def publish(client, item, shown, **data):
    return client.post(url(item, "publish"), {"languages": ["en", "id"], **shown, **data})


@pytest.mark.parametrize("when", [{}, LATER])
@pytest.mark.parametrize("edited", ["path", "companion", "article"])
def test_the_dialog_shows_an_edit_made_meanwhile_and_then_goes_ahead(admin_client, when, edited):
    flour = make_article()
    item = flour if edited == "article" else make_path(stages=[[flour]])
    data = when if item == flour else when | {"articles": flour.pk}
    shown = open_dialog(admin_client, item)
    update(SYSTEM, item if edited == "path" else flour, TODO)
    refused = publish(admin_client, item, shown, **data)
    assert (refused.status_code, fresh(flour).is_live, Schedule.objects.count()) == (409, False, 0)
    html = refused.json()["html"]
    assert BeautifulSoup(html, "html.parser").select_one(".meanwhile ins").text == "TODO"
    assert publish(admin_client, item, shown_in(html), **data).status_code == 200
    assert Schedule.objects.exists() if when else fresh(item).is_live


def test_a_removed_step_is_shown_though_its_article_is_still_ticked(admin_client):
    path = make_path()
    step, shown = outline.steps_of(path).last(), open_dialog(admin_client, path)
    outline.remove_step(Actor(make_member("Editor")), path, step.uuid)
    html = publish(admin_client, path, shown, articles=step.article_id).json()["html"]
    assert "Removed “Water” from stage 1" in html


@pytest.mark.parametrize(
    "event", [unpublish_article, lambda actor, item: schedule_publish(actor, item, day(1))]
)
def test_an_unpublish_or_a_schedule_made_meanwhile_is_not_undone_unseen(admin_client, event):
    article = update(SYSTEM, make_article(live=True), TODO)
    shown = open_dialog(admin_client, article)
    event(SYSTEM, article)
    assert publish(admin_client, article, shown).status_code == 409


def test_what_does_not_change_the_outcome_asks_nothing(admin_client):
    flour, water = make_article("Flour"), make_article("Water")
    path = make_path(stages=[[flour, water]], guide=None)
    shown = open_dialog(admin_client, path)
    update(SYSTEM, water, TODO)
    update(SYSTEM, update(SYSTEM, flour, TODO), {"title": {"en": "Flour"}})
    publish(admin_client, path, shown, articles=flour.pk, new_guide="Cooking")
    assert [fresh(item).is_live for item in (path, flour, water)] == [True, True, False]


def test_a_damaged_version_publishes_nothing(admin_client):
    path = make_path(guide=None)
    answer = publish(admin_client, path, {"shown": "x"}, new_guide="Cooking")
    assert "out of date" in answer.json()["error"]
    assert not Guide.objects.exists()


@pytest.mark.parametrize("make", [make_article, make_path])
@pytest.mark.parametrize(
    ("screen", "action"), [("discard", ["discard"]), ("history", ["restore", 1])]
)
def test_going_back_shows_an_edit_made_meanwhile_first(admin_client, make, screen, action):
    item = update(SYSTEM, make(live=True), {"summary": {"en": "Mine"}})
    shown = shown_in(admin_client.get(url(item, screen)).text)
    update(SYSTEM, item, TODO)
    asked = admin_client.post(url(item, *action), shown, follow=True)
    assert (str(fresh(item)), soup(asked).select_one(".meanwhile ins").text) == ("TODO", "TODO")
    admin_client.post(url(item, *action), shown_in(asked.text))
    assert str(fresh(item)) != "TODO"


def test_a_list_asks_about_a_path_whose_article_changed_and_publishes_the_rest(admin_client):
    flour = make_article()
    edited, other = make_path(stages=[[flour]]), make_path("Cake")
    paths = admin_url(type(edited), "changelist")
    data = {"action": "publish_selected", "_selected_action": [edited.pk, other.pk]}
    shown = shown_in(admin_client.get(paths).text)
    update(SYSTEM, flour, TODO)
    asked = admin_client.post(paths, data | shown)
    assert (fresh(edited).is_live, messages(asked)) == (False, ["Published 1 item."])
    assert soup(asked).select_one(".meanwhile ins").text == "TODO"

    def confirm(page):
        fields = soup(page).select("main form [name]")
        return admin_client.post(paths, {each["name"]: each["value"] for each in fields})

    update(SYSTEM, flour, {"title": {"en": "Rye"}})
    asked = confirm(asked)
    assert not fresh(edited).is_live
    confirm(asked)
    assert fresh(flour).live.text["title"] == {"en": "Rye"}


def test_discarding_does_not_claim_to_undo_what_was_published_meanwhile(admin_client):
    article = update(SYSTEM, make_article(live=True), TODO)
    shown = shown_in(admin_client.get(url(article, "discard")).text)
    publish_articles(SYSTEM, [article])
    asked = admin_client.post(url(article, "discard"), shown, follow=True)
    assert "nothing was done" in asked.text
