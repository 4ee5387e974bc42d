import datetime

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from articles.actions.publish import unpublish_article
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM
from articles.models import Schedule
from readpaths.actions.schedule import schedule_path
from tests.factories import fresh, make_article, make_member, make_path, make_user
from tests.scheduling import day, reach

pytestmark = pytest.mark.django_db

ARTICLES = "/admin/articles/article/"


def url(item, name):
    return reverse(f"admin:{item.kind()}_{name}", args=[item.pk])


def schedule(client, item, at, **data):
    data = {"languages": ["en"], "when": "later", "at": at, **data}
    return client.post(url(item, "publish"), data)


def page(client, address):
    return BeautifulSoup(client.get(address).content, "html.parser")


@pytest.mark.parametrize(
    ("cookie", "hour"), [("Asia/Jakarta", 2), ("Asia/Calcutta", 4), ("No/Where", 9), ("Asia", 9)]
)
def test_the_time_is_read_in_the_browsers_zone_or_else_the_sites(admin_client, cookie, hour):
    admin_client.cookies["timezone"] = cookie
    schedule(admin_client, make_article(), "2090-01-05T09:30")
    assert Schedule.objects.get().at.astimezone(datetime.UTC).hour == hour


@pytest.mark.parametrize(
    ("at", "answer"),
    [
        ("2090-03-26T02:30", "skip 02:30"),
        ("2090-10-29T02:30", "show 02:30 twice"),
        ("2001-01-01T00:00", "has passed"),
        ("0001-01-01T00:00", "has passed"),
        ("9999-12-31T23:59", "years away"),
        ("", "Enter a date and a time"),
    ],
)
def test_a_time_that_cannot_be_used_gets_a_clear_answer(admin_client, at, answer):
    article = make_article()
    assert answer in schedule(admin_client, article, at, zone="Europe/Berlin").json()["error"]
    assert not Schedule.objects.exists()
    assert not fresh(article).is_live


def test_the_dialog_and_the_list_say_that_publishing_cancelled_a_schedule(admin_client):
    first, second = make_article("Flour"), make_article("<b>Salt</b>")
    for article in (first, second):
        schedule_publish(SYSTEM, article, day(1))
    admin_client.post(url(first, "publish"), {"languages": ["en"]})
    confirmed = {"action": "publish_selected", "_selected_action": second.pk, "confirmed": "yes"}
    admin_client.post(ARTICLES, confirmed)
    warnings = [each.text for each in page(admin_client, ARTICLES).select(".message.warning")]
    assert [text.split(":")[0] for text in warnings] == [
        "Cancelled for “Flour”",
        "Cancelled for “<b>Salt</b>”",
    ]


def test_the_header_says_why_a_schedule_did_not_fire_until_it_is_dismissed(admin_client):
    flour = make_article(live=True)
    path = make_path(stages=[[flour]])
    failing = schedule_path(SYSTEM, path, day(1))
    unpublish_article(SYSTEM, flour)
    reach(day(1))
    assert (
        "at least one step" in page(admin_client, url(path, "outline")).select(".schedule")[0].text
    )
    admin_client.post(url(path, "schedule_cancel"), {"schedule": failing.pk})
    assert not page(admin_client, url(path, "outline")).select(".schedule")


def test_the_list_names_the_paths_before_it_unpublishes_an_article(admin_client):
    flour = make_article(live=True)
    make_path("Bread", stages=[[flour]], live=True)
    asked = admin_client.post(
        ARTICLES, {"action": "unpublish_selected", "_selected_action": flour.pk}
    )
    form = BeautifulSoup(asked.content, "html.parser").select_one("main form")
    assert (form.li.a.text, fresh(flour).is_live) == ("Bread", True)
    admin_client.post(ARTICLES, {each["name"]: each["value"] for each in form.select("[name]")})
    assert not fresh(flour).is_live


def test_the_warning_names_no_path_to_one_who_may_not_see_paths(client):
    flour = make_article(live=True)
    make_path("Secret", stages=[[flour]])
    client.force_login(make_user("publish_article"))
    html = client.get(url(flour, "publish_dialog")).json()["html"]
    assert "a step in 1 path" in html
    assert "Secret" not in html


@pytest.mark.parametrize("name", ["publish", "unpublish", "schedule_cancel"])
def test_a_writer_cannot_touch_a_schedule(client, name):
    article = make_article()
    waiting = schedule_publish(SYSTEM, article, day(1))
    client.force_login(make_member("Writer"))
    assert client.post(url(article, name), {"schedule": waiting.pk}).status_code == 403
