import sqlite3

import pytest
from django.db import connection
from django.urls import reverse

from articles.models import Article
from readpaths.models import Step
from tests.factories import make_article, make_path


@pytest.mark.parametrize(
    ("query", "is_found"), [("чай", True), ("(élan", True), ("GREEN", True), ("ч.й", False)]
)
def test_an_editors_search_ignores_case_in_every_script(admin_client, query, is_found):
    make_article("Green Чай (Élan)", slug="tea")
    page = admin_client.get(reverse("admin:articles_article_changelist"), {"q": query})
    assert page.context["cl"].result_count == is_found


@pytest.fixture
def few_variables(db):
    """Builds of SQLite differ in how many they allow."""
    if connection.vendor != "sqlite":
        yield
        return
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_a_list_may_be_longer_than_the_variables_that_sqlite_allows(few_variables):
    tea, other = make_article("Tea", slug="чай"), make_article()
    make_path(stages=[[tea, other]])
    ids = [tea.pk, None, *range(-1000, 0)]
    assert Article.objects.get(pk__in=ids) == tea
    assert Article.objects.exclude(pk__in=ids).get() == other
    assert Article.objects.get(slug__in=["чай", *(f'"{number}' for number in ids)]) == tea
    assert Step.objects.get(article__in=[tea, *ids]).article == tea
