import datetime

import pytest

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.actions.arranging import add_articles
from readpaths.models import Path
from tests.editing import admin_url, client_as, client_of, listed, messages, soup
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_path,
    make_tag,
    make_translator,
    outline,
)

pytestmark = pytest.mark.django_db

LIST = "/admin/articles/article/"


def ask(client, action, articles, query=""):
    data = {"action": action, "index": 0, "_selected_action": [each.pk for each in articles]}
    return client.post(admin_url(Article, "changelist") + query, data)


def confirm(client, page, query="", **data):
    for tag in soup(page).select("#form [type=hidden]"):
        data.setdefault(tag["name"], []).append(tag["value"])
    return client.post(LIST + query, data | {"confirmed": "yes"}, follow=True)


def test_the_list_searches_bodies_filters_and_sorts_by_date(admin_client):
    tag, day = make_tag(), datetime.date(2020, 1, 1)
    rye = make_article("Rye", body={"en": "It ferments slowly."}, tags=[tag], date=day)
    make_article("Fermentation", tags=[tag])
    make_article("Salt", date=day.replace(year=2021))
    make_path(stages=[[rye]])

    def found(**query):
        return listed(admin_client.get(LIST, query))

    assert (found(q="fermenting slowly"), found(q="ferment")) == (["Rye"], ["Fermentation", "Rye"])
    assert found(q="ferment", tag__id__exact=tag.pk, in_path="no") == ["Fermentation"]
    assert (found(in_path="yes"), found(tag__id__exact="x")) == (["Rye"], [])
    by_date = soup(admin_client.get(LIST)).select_one(".column-dated a")["href"]
    assert listed(admin_client.get(LIST + by_date)) == ["Fermentation", "Rye", "Salt"]


def test_what_the_page_showed_is_added_once_oldest_first(admin_client):
    new, old = (make_article(f"Of {y}", date=datetime.date(y, 1, 1)) for y in (2021, 2020))
    salt, path, other = make_article("Salt"), make_path(stages=["A", "B"]), make_path("Pizza", [])
    page = ask(admin_client, "add_to_path", [new, old, salt], "?in_path=no")
    add_articles(SYSTEM, other, [old])
    add_articles(SYSTEM, path, [salt])
    for _double_click in range(2):
        done = confirm(admin_client, page, "?in_path=no", path=path.pk)
        assert outline(path) == [["a"], ["b", "salt", "of-2020", "of-2021"]]
    assert done.redirect_chain[0][0].endswith(f"/{path.pk}/outline/")


def test_a_new_path_needs_a_title_and_is_made_once(admin_client):
    page = ask(admin_client, "start_path", [make_article({"id": "Garam"})])
    assert "required" in confirm(admin_client, page, title=" ").text
    for _double_click in range(2):
        confirm(admin_client, page, title="Roti")
    path = Path.objects.get()
    assert (path.texts("title"), outline(path)) == ({"id": "Roti"}, [["garam"]])


def test_filing_changes_only_what_was_chosen(admin_client):
    old, author, category = make_tag("Old"), make_author(), make_category()
    articles = [make_article(title, tags=[old], author=author) for title in "AB"]
    page = ask(admin_client, "file_under", articles)
    update(SYSTEM, articles[0], {"tags": [old, "Theirs"]})
    confirm(admin_client, page, category=category.pk, tags="New", remove_tags=old.pk)
    first, second = map(fresh, articles)
    assert [str(tag) for tag in first.listed("tags")] == ["Theirs", "New"]
    assert (second.tags, second.author, second.category) == (first.tags[1:], author, category)
    confirm(admin_client, ask(admin_client, "file_under", [first]), author="none")
    assert (fresh(first).author, fresh(first).category) == (None, category)


def test_only_what_was_shown_as_unused_is_deleted(admin_client):
    live, first, second = make_article("Live", live=True), make_article("A"), make_article("B")
    page = ask(admin_client, "delete_ticked", [live, first, second])
    assert "“Live” is live" in page.text
    make_path(stages=[[second]])
    again = confirm(admin_client, page)
    assert ("nothing was deleted" in again.text, Article.objects.count()) == (True, 3)
    assert messages(confirm(admin_client, again)) == ["Deleted 1 article."]
    assert set(Article.objects.all()) == {live, second}


def test_each_role_has_only_its_own_actions():
    article, writer = make_article(), client_as("Writer")
    offered = [button["value"] for button in soup(writer.get(LIST)).select("button[name=action]")]
    assert offered == ["add_to_path", "start_path", "file_under"]
    data = {"_selected_action": article.pk, "confirmed": "yes", "title": "New", "tags": "New"}
    writer.post(LIST, data | {"action": "delete_ticked"})
    translator = client_of(make_translator("id"))
    for action in offered:
        translator.post(LIST, data | {"action": action})
    assert (fresh(article).tags, Path.objects.count()) == ([], 0)
