"""What a program needs to build a site of its own."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from jsonschema import Draft202012Validator

from articles.actions.images import add_image
from articles.actions.withdraw import withdraw_language
from articles.actors import SYSTEM
from readpaths.actions.publish import publish, unpublish
from readpaths.actions.site import update_site
from readpaths.actions.webhooks import add_webhook
from readpaths.jobs.webhooks import _headers
from readpaths.models import Article, Delivery
from readpaths.models.webhooks import Event
from tests.factories import make_article, make_path
from tests.pictures import upload


def test_the_site_has_its_name_look_languages_and_guides(bread, get):
    assert get("site/").json()["logo"] is None
    logo = add_image(SYSTEM, upload())
    update_site(SYSTEM, {"name": {"en": "Bakery"}, "tagline": {"id": "Segar"}, "logo": logo})
    site = get("site/?lang=id").json()
    assert (site["name"], site["tagline"], site["fallbacks"]) == ("Bakery", "Segar", ["/name"])
    assert (site["logo"], site["url"]) == (f"http://testserver{logo.url}", "http://testserver/id/")
    assert (site["languages"], site["guides"][0]["title"]) == (["en", "id"], "Memanggang")


def test_an_article_names_each_live_path_that_uses_it_once(bread, get):
    water = Article.objects.get(slug="water")
    make_path("A draft", [[water]])
    article = get("articles/water/?lang=id").json()
    assert [path["title"] for path in article["paths"]] == ["Roti", "Cake"]
    assert (article["id"], article["fallbacks"][-1]) == (water.pk, "/paths/1/title")
    assert get("articles/flour/").json()["paths"] == [
        {"slug": "bread", "title": "Bread", "url": "http://testserver/en/baking/bread/"}
    ]


def test_an_expanded_list_has_each_body_for_as_many_queries_as_a_short_one(bread, get):
    counts = []
    for added in (0, 12):
        for number in range(added):
            make_article(f"More {number}", body={"en": f"*{number}*"}, tags=["Yeast"], live=True)
        with CaptureQueriesContext(connection) as queries:
            listed = get("articles/?expand=body&lang=id").json()["results"]
        counts.append(len(queries))
    assert counts[0] == counts[1]
    for entry in listed:
        whole = get(f"articles/{entry['slug']}/?lang=id").json()
        assert (entry["body"], entry["html"]) == (whole["body"], whole["html"])
    assert "/html" in listed[0]["fallbacks"]
    assert "body" not in get("articles/").json()["results"][0]


@pytest.mark.parametrize(
    ("query", "slugs"),
    [
        ("", ["rye", "rye-bran", "rye-meal"]),
        ("&type=path", ["rye"]),
        ("&type=article", ["rye-bran", "rye-meal"]),
        ("&path=rye", ["rye-meal"]),
        ("&path=rye&type=path", []),
        ("&path=draft", []),
        ("&path=%27%25s", []),
    ],
)
def test_a_search_can_be_narrowed(get, query, slugs):
    make_path("Rye", [["Rye meal", "Water"]], live=True)
    make_path("Draft", [[make_article("Rye bran", live=True)]])
    found = get(f"search/?q=rye{query}").json()
    assert (sorted(hit["slug"] for hit in found["results"]), found["count"]) == (slugs, len(slugs))


@pytest.mark.parametrize("route", ["search/?type=tag", "search/?path=%00", "articles/?expand=all"])
def test_an_unknown_value_is_refused(get, route):
    assert get(route).status_code == 400


def test_the_public_description_is_a_small_part_of_the_whole(get, client):
    answer, whole = get("openapi.json"), client.get("/openapi.json").json()
    small = answer.json()
    assert len(answer.content) < 80_000
    assert "draft" not in answer.text.lower()
    assert small["paths"] == {k: v for k, v in whole["paths"].items() if "/drafts/" not in k}
    assert small["components"]["schemas"].items() <= whole["components"]["schemas"].items()


def test_webhooks_get_what_is_described(get):
    document, webhook = get("openapi.json").json(), add_webhook(SYSTEM, "http://a.test/", Event)
    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False
    path = make_path({"en": "Bread", "id": "Roti"})
    publish(SYSTEM, path)
    withdraw_language(SYSTEM, path, "id")
    for item in (path, Article.objects.first()):
        unpublish(SYSTEM, item)
    payloads = list(Delivery.objects.values_list("payload", flat=True))
    assert {payload["type"] for payload in payloads} == document["webhooks"].keys()
    for payload in payloads:
        described = document["webhooks"][payload["type"]]["post"]
        schema = described["requestBody"]["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(payload)
        sent = _headers(webhook, "id", json.dumps(payload).encode()).keys() - {"Content-Type"}
        assert sent == {each["name"] for each in described["parameters"]}
