import pytest
from bs4 import BeautifulSoup

from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from readpaths.web.preview import Preview
from tests.factories import fresh, make_article, make_path

WATER = "/en/baking/bread/water/"
MOVED = {
    "/en/blog/water/": WATER,
    "/en/blog/water#load": f"{WATER}#load",
    "../water/?from=flour&a=b#text-load": f"{WATER}#text-load",
    "/en/blog/aqua/#load": f"{WATER}#load",
    "http://testserver/en/blog/aqua/#load": f"{WATER}#load",
    "HTTPS://TestServer/en/blog/water/": WATER,
    "/id/blog/water/#beban": "/id/baking/bread/water/#beban",
    "/en/blog/塩/": "/en/baking/bread/%E5%A1%A9/",
}
LEFT = [
    "/en/blog/cake/",
    "/en/blog/water/index.md",
    "/en/blog/category/water/",
    "/en/baking/other-path/water/",
    "/xx/blog/water/",
    "https://example.org/en/blog/water/",
    "http://testserver.example.org/en/blog/water/",
]


def hrefs(page, within=".body"):
    return [link["href"] for link in page.select(f"{within} a")]


@pytest.fixture
def water():
    article = make_article("Water", slug="aqua", body={"en": "## Load"}, live=True)
    update(SYSTEM, article, {"slug": "water"})
    return publish_articles(SYSTEM, [fresh(article)])[0]


def test_links_to_the_paths_own_articles_stay_in_it_and_no_others_change(read, water):
    make_article("Cake", live=True)
    body = " ".join(f"[a]({url})" for url in [*MOVED, *LEFT])
    flour = make_article("Flour", body={"en": body}, summary={"en": "[a](../water/)"})
    make_path("Bread", [[flour, water, "塩"]], live=True)

    page = read("/en/baking/bread/flour/")
    assert hrefs(page) == [*MOVED.values(), *LEFT]
    assert hrefs(page, ".lead") == [WATER]
    assert hrefs(read("/en/blog/flour/"))[0] == "/en/blog/water/"


def test_an_address_in_code_stays_as_it_was_written(read, water):
    code = '<a href="/en/blog/water/">'
    make_path("Bread", [[make_article("Flour", body={"en": f"`{code}`"}), water]], live=True)
    assert read("/en/baking/bread/flour/").select_one(".body code").text == code


def test_links_in_a_preview_stay_in_the_preview(water):
    salt = make_article("Salt")
    body = f"[a](/en/blog/aqua/#load) [b]({WATER}) [c](../salt/)"
    flour = make_article("Flour", body={"en": body})
    path = make_path("Bread", [[flour, water, salt]])
    response = Preview(path, path.snapshot(), "/p/", "?revision=1").page("en", flour.pk)
    assert hrefs(BeautifulSoup(response.content, "html.parser")) == [
        f"/p/en/{water.pk}/?revision=1#load",
        f"/p/en/{water.pk}/?revision=1",
        f"/p/en/{salt.pk}/?revision=1",
    ]
