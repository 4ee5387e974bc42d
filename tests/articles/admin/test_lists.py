import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.admin import filters
from articles.models import Article, Author, Category
from readpaths.models import Guide, Path
from tests.editing import admin_url, client_with, listed, messages, soup
from tests.factories import fresh, make_article, make_author, make_category, make_guide, make_path

pytestmark = pytest.mark.django_db

ARTICLES = "/admin/articles/article/"


def queries_of(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return [query["sql"] for query in queries]


def act(client, action, items):
    data = {"action": action, "index": 0, "_selected_action": [item.pk for item in items]}
    return client.post(admin_url(type(items[0]), "changelist"), data, follow=True)


def test_search_looks_in_every_language(admin_client):
    make_article({"en": "Flour", "id": "Tepung"})
    make_article("Water")
    assert listed(admin_client.get(ARTICLES, {"q": "tepung"})) == ["Flour"]


@pytest.mark.parametrize(
    ("query", "titles"),
    [("status__exact=live", ["Flour"]), ("missing=id", ["Water"]), ("q=%00", ["Water", "Flour"])],
)
def test_filters_narrow_the_list(admin_client, query, titles):
    make_article({"en": "Flour", "id": "Tepung"}, live=True)
    make_article("Water")
    assert listed(admin_client.get(f"{ARTICLES}?{query}")) == titles


def test_a_filter_with_too_many_choices_still_follows_a_link(admin_client, monkeypatch):
    monkeypatch.setattr(filters, "LONGEST_MENU", 1)
    make_article("Flour", author=make_author("A"))
    make_article("Water", author=make_author("B"))
    link = soup(admin_client.get(admin_url(Author, "changelist"))).select(".field-article_count a")
    assert listed(admin_client.get(link[0]["href"])) == ["Flour"]


@pytest.mark.parametrize("model", [Article, Author, Category, Guide, Path, None])
def test_a_list_takes_no_more_queries_for_more_rows(admin_client, model):
    def add_rows():
        labels = {"category": make_category(), "author": make_author()}
        make_path(stages=[[make_article(**labels)]], guide=make_guide(), live=True)
        make_path()

    url = admin_url(model, "changelist") if model else "/admin/"
    add_rows()
    before = len(queries_of(admin_client, url))
    add_rows()
    assert len(queries_of(admin_client, url)) == before


@pytest.mark.parametrize("url", [ARTICLES, "/admin/"])
def test_lists_load_no_bodies(admin_client, url):
    make_article(body={"en": "Long"})
    assert not [sql for sql in queries_of(admin_client, url) if '"body_en"' in sql]


def test_publishing_from_the_list_skips_and_names_what_is_refused(admin_client):
    ready, placeholder = make_article(), make_article("Idea", url=None)
    done = messages(act(admin_client, "publish_selected", [ready, placeholder]))
    assert (fresh(ready).is_live, fresh(placeholder).is_live) == (True, False)
    assert "“Idea” needs a body" in done[0]
    assert done[1] == "Published 1 item."


@pytest.mark.parametrize("make", [make_article, make_path])
def test_the_list_publishes_and_unpublishes(admin_client, make):
    item = make()
    act(admin_client, "publish_selected", [item])
    assert fresh(item).is_live
    act(admin_client, "unpublish_selected", [item])
    assert not fresh(item).is_live


def test_a_writer_cannot_publish_from_the_list():
    article = make_article()
    act(client_with("change_article"), "publish_selected", [article])
    assert not fresh(article).is_live


def test_there_is_no_bulk_delete(admin_client):
    article = make_article()
    data = {"action": "delete_selected", "post": "yes", "_selected_action": article.pk}
    admin_client.post(ARTICLES, data)
    assert Article.objects.exists()


def test_a_selection_that_is_not_ids_is_a_bad_request(admin_client):
    data = {"action": "publish_selected", "index": 0, "_selected_action": "x"}
    assert admin_client.post(ARTICLES, data).status_code == 400


@pytest.mark.parametrize(
    "query", ["category__id__exact=x", f"author__id__exact={'9' * 30}", "p=9", "o=99", "what=1"]
)
def test_a_mistyped_query_still_gives_the_list(admin_client, query):
    make_article()
    response = admin_client.get(f"{ARTICLES}?{query}", follow=True)
    assert soup(response).h1.text == "Articles"
