import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.models import Article, Category, Revision
from tests.factories import make_article, make_author, make_category, make_path, make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

ARTICLES = f"{DRAFTS}articles/"
FLOUR = f"{ARTICLES}flour/"


def slugs(response):
    return [item["slug"] for item in response.json()["results"]]


@pytest.mark.parametrize(
    ("kind", "field", "sent"),
    [
        ("articles", "title", {"minutes": 5, "date": "2024-01-31", "body": {"en": "Text"}}),
        ("guides", "title", {}),
        ("categories", "name", {}),
        ("authors", "bio", {"name": "Écrivains", "url": "https://example.com/"}),
    ],
)
def test_an_item_is_created_translated_renamed_and_deleted(kind, field, sent):
    api, sent = TokenClient(), {**sent, "slug": "blé", field: {"en": "Wheat"}}
    made = api.post(f"{DRAFTS}{kind}/", sent)
    url, document, tag = made["Location"], made.json(), made["ETag"]
    assert (made.status_code, document | sent) == (201, document)
    assert url.endswith(f"{DRAFTS}{kind}/bl%C3%A9/")
    assert (api.get(url).json(), api.get(url)["ETag"]) == (document, tag)
    assert api.get(url, HTTP_IF_NONE_MATCH=tag).status_code == 304

    history = list(Revision.objects.values())
    assert api.put(url, document).status_code == 428
    assert api.put(url, document, HTTP_IF_MATCH=tag)["ETag"] == tag
    assert list(Revision.objects.values()) == history

    translated = api.put(url, {field: {"id": "Gandum"}}, HTTP_IF_MATCH=tag)
    assert translated.json() == document | {field: {"en": "Wheat", "id": "Gandum"}}
    assert api.put(url, document, HTTP_IF_MATCH=tag).status_code == 412
    assert api.delete(url, HTTP_IF_MATCH=tag).status_code == 412

    patch = f'{{"slug": "wheat", "{field}": {{"id": null}}}}'
    patched = api.patch(url, patch, content_type="application/merge-patch+json")
    assert patched.json() == document | {"slug": "wheat"}
    assert api.get(url).status_code == 404
    assert api.delete(f"{DRAFTS}{kind}/wheat/").status_code == 204
    assert slugs(api.get(f"{DRAFTS}{kind}/")) == []


def test_invalid_input_points_at_the_field_and_changes_nothing():
    api = TokenClient()
    make_article()
    before = api.get(FLOUR).json()
    faults = [
        ([], ""),
        ({"colour": "red"}, "/colour"),
        ({"stages": []}, "/stages"),
        ({"title": "Flour"}, "/title"),
        ({"title": {"xx": "Flour"}}, "/title/xx"),
        ({"title": None}, "/title/en"),
        ({"minutes": True}, "/minutes"),
        ({"minutes": "5"}, "/minutes"),
        ({"minutes": 0}, "/minutes"),
        ({"date": "2024-02-30"}, "/date"),
        ({"date": 2024}, "/date"),
        ({"slug": "a/b"}, "/slug"),
        ({"slug": None}, "/slug"),
        ({"status": "live"}, "/status"),
        ({"url": {"en": "javascript:alert(1)"}}, "/url/en"),
        ({"category": "basics"}, "/category"),
        ({"category": {"slug": "unknown"}}, "/category/slug"),
        ({"category": {"name": {"en": "New"}}, "title": {"en": None}}, "/title/en"),
    ]
    for sent, pointer in faults:
        assert pointers(api.patch(FLOUR, sent)) == [pointer], sent
    for body in ("", "null"):
        assert pointers(api.patch(FLOUR, body, content_type="application/json")) == [""]
    assert pointers(api.post(ARTICLES, {})) == ["/title/en"]
    assert pointers(api.post(ARTICLES, before)) == ["/slug"]
    assert api.get(FLOUR).json() == before
    assert not Category.objects.exists()


def test_an_article_names_its_category_but_cannot_reword_it():
    api, basics = TokenClient(), {"slug": "basics", "name": {"en": "Basics"}}
    make_article()
    make_category()
    assert api.patch(FLOUR, {"category": {"slug": "basics"}}).json()["category"] == basics
    reworded = api.patch(FLOUR, {"category": basics | {"name": {"en": "Other"}}})
    assert pointers(reworded) == ["/category/name/en"]
    assert "category" not in api.patch(FLOUR, {"category": None}).json()


def test_a_live_article_shows_its_status_and_takes_back_an_older_document():
    api = TokenClient()
    make_article(live=True)
    live = api.get(FLOUR).json()
    assert live["status"] == "live"
    assert api.patch(FLOUR, {"title": {"en": "Meal"}}).json()["status"] == "changed"
    assert api.put(FLOUR, live, HTTP_IF_MATCH="*").json() == live


def test_articles_are_filtered_and_listed_without_bodies_in_fixed_queries():
    api, category, author = TokenClient(), make_category(), make_author()
    make_article(body={"en": "Text"}, category=category, author=author, live=True)
    api.get(ARTICLES)
    with CaptureQueriesContext(connection) as few:
        assert "body" not in api.get(ARTICLES).json()["results"][0]
    expected = len(few)
    make_article("Water", url={"id": "https://example.com/air"}, category=make_category("More"))
    make_article("Salt", author=author)
    with CaptureQueriesContext(connection) as more:
        assert slugs(api.get(ARTICLES)) == ["salt", "water", "flour"]
    assert len(more) == expected
    filters = {
        "status=live": ["flour"],
        "search=WAT": ["water"],
        "url=https://example.com/air/": ["water"],
        "category=basics": ["flour"],
        "author=the-editors&status=draft": ["salt"],
    }
    assert {query: slugs(api.get(f"{ARTICLES}?{query}")) for query in filters} == filters
    for name, value in {"status": "gone", "url": "http://[", "search": "%00"}.items():
        assert pointers(api.get(f"{ARTICLES}?{name}={value}")) == [f"/{name}"]


def test_deleting_what_is_in_use_lists_only_the_users_that_the_token_may_see():
    make_path()
    refusal = TokenClient().delete(FLOUR)
    assert (refusal.status_code, refusal["Content-Type"]) == (409, "application/problem+json")
    assert refusal.json()["used_by"] == [{"kind": "path", "slug": "bread", "title": "Bread"}]
    narrow = TokenClient(make_user("view_article", "delete_article"))
    refusal = narrow.delete(FLOUR)
    assert (refusal.status_code, refusal.json()["used_by"]) == (409, [])
    assert "bread" not in refusal.text.lower()
    assert Article.objects.filter(slug="flour").exists()


def test_openapi_describes_an_article_exactly_and_its_example_can_be_sent(client):
    components = client.get("/openapi.json").json()["components"]
    sent, stored = (components["schemas"][f"DraftArticle{end}"] for end in ("Input", ""))
    fields = {*Article.plain_fields, *Article.translated_fields, "status"}
    assert set(sent["properties"]) == set(stored["properties"]) == fields
    assert "TextsInput" in str(sent["properties"]["title"])
    assert components["schemas"]["TextsInput"]["additionalProperties"]["type"] == ["string", "null"]
    assert [TokenClient().post(ARTICLES, sent["examples"][0]).json()] == stored["examples"]
