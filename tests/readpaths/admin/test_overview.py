import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.admin import overview
from tests.editing import admin_url, client_of, listed, messages, soup
from tests.factories import make_article, make_path, make_translator

pytestmark = pytest.mark.django_db

URL = "/admin/translations/"


@pytest.fixture
def path():
    flour = make_article({"en": "Flour", "id": "Tepung"})
    make_article({"en": "Salt", "id": "Garam"})
    update(SYSTEM, flour, {"title": {"en": "Rye"}})
    return make_path(stages=[[flour, "Water", flour]])


def words(tag):
    return " ".join(tag.text.split())


def names(client, **query):
    return [tag.text for tag in soup(client.get(URL, query)).select("tbody .item")]


def test_every_screen_agrees_on_what_is_left(admin_client, path):
    links = soup(admin_client.get(URL)).select("tbody td:last-child a")
    assert [words(link).removeprefix("Bahasa Indonesia ") for link in links] == [
        *("1 missing + 2 article titles", "1 missing", "1 missing", "1 outdated")
    ]
    screen = reverse("admin:path_translate", args=[path.pk])
    assert links[0]["href"] == f"{screen}?language=id&left=1"
    dashboard = soup(admin_client.get("/admin/"))
    assert words(dashboard.select_one("#translations h2")) == "4 texts to translate"
    articles = admin_client.get(admin_url(Article, "changelist"), {"missing": "id"})
    assert sorted(listed(articles)) == ["Rye", "Water"]
    assert {tag.text for tag in soup(articles).select(".field-languages")} == {"1 of 2"}


def test_filters_and_pages_run_across_kinds(admin_client, path, monkeypatch):
    assert names(admin_client, state="outdated") == names(admin_client, q="tepung") == ["Rye"]
    assert names(admin_client, kind="guide") == ["Baking"]
    assert names(admin_client, language="en") == []
    assert len(messages(admin_client.get(URL, {"language": "xx", "q": "\0", "page": "x"}))) == 2
    monkeypatch.setattr(overview, "PER_PAGE", 3)
    assert [names(admin_client, page=n) for n in (1, 2)] == [["Bread", "Baking", "Water"], ["Rye"]]


def test_more_items_take_no_more_queries(admin_client, path, django_assert_max_num_queries):
    with CaptureQueriesContext(connection) as before:
        admin_client.get(URL)
    count = len(before)
    make_path("Cake", [["Eggs", "Sugar"]])
    with django_assert_max_num_queries(count):
        admin_client.get(URL)


def test_the_user_form_picks_a_translators_languages(admin_client, path):
    user = make_translator()
    client, form = client_of(user), {"username": "t", "is_active": "on", "is_staff": "on"}
    form["groups"] = Group.objects.get(name="Translator").pk
    assert "tick a language" in messages(admin_client.post(admin_url(user), form, follow=True))[0]
    for url in (URL, "/admin/"):
        assert "no language to translate into" in " ".join(messages(client.get(url)))
    admin_client.post(admin_url(user), form | {"languages": "id"})
    assert soup(admin_client.get(admin_url(user))).select_one("[name=languages][checked]")
    assert [th["lang"] for th in soup(client.get(URL)).select("th[lang]")] == ["id"]
    form |= {"username": "u", "password1": "sift-the-rye", "password2": "sift-the-rye"}
    admin_client.post(admin_url(User, "add"), form | {"languages": "id"})
    assert User.objects.get(username="u").assignments.get().language == "id"
