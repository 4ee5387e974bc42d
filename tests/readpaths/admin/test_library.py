import datetime
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from readpaths.admin.outline import library
from tests.editing import client_with
from tests.factories import make_article, make_category, make_path

pytestmark = pytest.mark.django_db


def ask(client, path, view="outline_library", **query):
    return client.get(reverse(f"admin:{view}", args=[path.pk]), query)


def lines(response, selector="li label"):
    found = BeautifulSoup(response.json()["html"], "html.parser").select(selector)
    return [" ".join(each.text.split()) for each in found]


def test_a_result_shows_its_date_length_and_paths_and_the_picker_finds_it_too(admin_client):
    facts = {"date": datetime.date(2026, 3, 9), "category": make_category("<i>Basics")}
    article = make_article("<b>Dough", body={"en": "Kneaded " * 500}, **facts)
    make_path("<u>Pizza", [[article, article]])
    path = make_path()
    [line] = lines(ask(admin_client, path, q="kneading"))
    assert line.startswith("<b>Dough <i>Basics · 3 min · March 9, 2026 · Draft In “<u>Pizza”")
    assert lines(ask(admin_client, path, "outline_articles", q="kneading"), "bdi") == ["<b>Dough"]
    assert lines(ask(admin_client, path, q="kneading", status="live")) == []
    assert len(lines(ask(admin_client, path, category=article.category_id))) == 1


def test_pages_follow_each_other_and_more_rows_take_no_more_queries(admin_client, monkeypatch):
    path, category = make_path(stages=[]), make_category()
    for number in range(5):
        make_path(stages=[[make_article(f"Loaf {number}", category=category, live=number % 2)]])

    def page(size, offset=0):
        monkeypatch.setattr(library, "_PAGE", size)
        with CaptureQueriesContext(connection) as queries:
            response = ask(admin_client, path, category=category.pk, offset=offset)
        return lines(response, ".result-title"), response.json()["next"], len(queries)

    (first, following, few), (whole, end, many) = page(2), page(5)
    assert (first + page(3, following)[0], len(whole), end, many) == (whole, 5, None, few)


def test_bad_input_and_missing_permissions_are_refused(admin_client):
    path = make_path()
    for bad in ({"tag": "x"}, {"category": 10**30}, {"status": "x"}, {"offset": -1}, {"q": "\0"}):
        assert ask(admin_client, path, **bad).status_code == 400
    assert ask(admin_client, path, stage=uuid4()).status_code == 200
    for permissions in (["change_path"], ["view_path", "view_article"]):
        assert ask(client_with(*permissions), path).status_code == 403
