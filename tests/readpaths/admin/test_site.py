import re

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from readpaths.models import Site
from tests.editing import admin_url, client_with, soup
from tests.factories import (
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_user,
)

pytestmark = pytest.mark.django_db

MARKUP = "<script>alert(1)</script>"
KINDS = ["article", "author", "category", "guide", "path", "site", "user", "group"]


@pytest.fixture
def items():
    article = make_article(MARKUP, author=make_author(MARKUP), category=make_category(MARKUP))
    path = make_path(MARKUP, [[article]], guide=make_guide(MARKUP))
    return [article, article.author, article.category, path, path.guide]


@pytest.fixture
def screens(items):
    rows = [*items, make_user(), Group.objects.create(name=MARKUP)]
    return [
        admin_url(Site, "changelist"),
        *(admin_url(type(row), view) for row in rows for view in ("changelist", "add")),
        *(admin_url(row, view) for row in rows for view in ("change", "delete")),
    ]


def writes(queries):
    return [q["sql"] for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])]


def test_a_viewer_can_change_nothing(screens):
    client = client_with(*(f"view_{kind}" for kind in KINDS))
    data = {"title-en": "New", "name-en": "New", "name": "New", "post": "yes"}
    with CaptureQueriesContext(connection) as queries:
        for url in screens:
            client.post(url, data)
    assert writes(queries) == []


def test_a_viewer_sees_read_only_forms(items):
    client = client_with(*(f"view_{kind}" for kind in KINDS))
    for url in [admin_url(Site, "changelist"), *map(admin_url, items)]:
        page = soup(client.get(url))
        assert page.select("#item-form [readonly]")
        assert not page.select("#item-form [name]:not([readonly], [disabled], [type=hidden])")
        assert not page.select("button[form=item-form], a.danger")


def test_the_sidebar_lists_what_the_editor_may_open():
    page = soup(client_with("view_path", "change_article").get("/admin/"))
    assert [[a.text for a in group("a")] for group in page.select(".sidebar nav > div")] == [
        ["Dashboard"],
        ["Paths", "Articles"],
        ["Translations", "Review queue", "Links", "Import"],
    ]


@pytest.mark.parametrize(
    "url", ["articles/article/9/change/", "articles/article/x/delete/", "articles/", "nothing/"]
)
def test_a_wrong_address_is_answered_inside_the_admin(admin_client, url):
    response = admin_client.get(f"/admin/{url}")
    assert response.status_code == 404
    assert soup(response).select(".sidebar")


def test_the_admin_follows_the_browsers_language_until_one_is_chosen(admin_client):
    def language():
        return soup(admin_client.get("/admin/", headers={"Accept-Language": "id"})).html["lang"]

    assert language() == "id"
    response = admin_client.post("/admin/language/", {"language": "en", "next": "/admin/"})
    assert language() == "en"
    assert response.cookies["django_language"]["path"] == "/admin/"


def test_the_admin_offers_and_uses_only_languages_that_it_speaks(admin_client, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("ar", "Arabic")]
    page = soup(admin_client.get("/admin/password_change/", headers={"Accept-Language": "ar"}))
    assert [each["value"] for each in page.select(".account [name=language]")] == ["en", "id"]
    assert (page.html["lang"], page.html["dir"]) == ("en", "ltr")
