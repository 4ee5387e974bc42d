import json
import re

import pytest
from bs4 import BeautifulSoup

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.web import lists, sitemap
from tests.factories import make_article, make_category, make_path

pytestmark = pytest.mark.django_db


def html(client, url):
    return BeautifulSoup(client.get(url).text, "html.parser")


def locations(client, url):
    return re.findall("<loc>http://testserver(.*?)</loc>", client.get(url).text)


def test_a_path_is_described_to_machines_whatever_its_title(client, settings):
    make_path("</script><!-- Bread", slug="bread", live=True)
    page = html(client, "/en/baking/bread/")
    path, trail = json.loads(page.select_one("[type='application/ld+json']").string)["@graph"]
    assert path["name"] == page.select_one("[property='og:title']")["content"]
    assert [step["name"] for step in path["mainEntity"]["itemListElement"]] == ["Flour", "Water"]
    assert len(trail["itemListElement"]) == 3
    assert "(http://testserver/en/baking/bread/index.md): " in client.get("/llms.txt").text
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    assert 'rel="api-catalog"' in client.head("/.well-known/api-catalog")["Link"]
    assert html(client, "/en/about/").select_one("[property='og:title']")["content"] == "About"
    assert page.select("form[role=search]")
    settings.STATIC_BUILD = True
    assert not html(client, "/en/").select("form[role=search]")
    assert "openapi" not in client.get("/llms.txt").text + client.get("/en/index.md").text


def test_the_sitemap_omits_linked_articles_and_splits_without_loss(client, monkeypatch):
    titles, link = {"en": "Rye", "id": "Gandum"}, {"id": "https://example.org/rye"}
    make_article(titles, slug="rye", body={"en": "Text"}, url=link, live=True)
    whole = locations(client, "/sitemap.xml")
    assert [url for url in whole if "rye" in url] == ["/en/blog/rye/"]
    assert html(client, "/id/blog/rye/").select("meta[content=noindex]")
    assert not html(client, "/en/blog/rye/").select("link[hreflang=id], meta[content=noindex]")
    monkeypatch.setattr(sitemap, "MAX_URLS", 4)
    parts = locations(client, "/sitemap.xml")
    assert [url for part in parts for url in locations(client, part)] == whole
    assert client.get(f"/sitemap-{len(parts) + 1}.xml").status_code == 404


def test_readers_search_and_filter_articles(client, monkeypatch):
    make_article("Rye flour", category=make_category(), live=True)
    make_article("Wheat flour", live=True)
    listed = html(client, "/en/blog/category/basics/").select(".card h3")
    assert [title.text for title in listed] == ["Rye flour"]
    monkeypatch.setattr(lists, "HITS_PER_PAGE", 1)
    page = html(client, "/id/search/?q=flour")
    assert page.select_one("h3[lang=en] mark").text == "flour"
    assert page.select_one("[rel=next]")["href"] == "?q=flour&page=2"
    assert page.select_one(".languages [lang=en]")["href"] == "/en/search/?q=flour"
    assert "Nothing was found" in client.get("/en/search/?q=oats%00&page=x").text
    assert "Type a few words" in client.get("/en/search/").text
    assert "at most 200" in client.get("/en/search/?q=" + "a" * 201).text


def test_a_renamed_category_redirects(client):
    category = make_category()
    make_article(category=category, live=True)
    update(SYSTEM, category, {"slug": "start"})
    response = client.get("/en/blog/category/basics/")
    assert (response.status_code, response["Location"]) == (301, "/en/blog/category/start/")


def test_a_category_in_the_query_leads_to_its_list(client):
    make_article(category=make_category(), live=True)
    assert client.get("/id/blog/?category=basics")["Location"] == "/id/blog/category/basics/"
    assert client.get("/en/blog/?category=").status_code == 200
    for unknown in ("nothing", "%00", "a/b"):
        assert client.get(f"/en/blog/?category={unknown}").status_code == 404


def test_a_question_finds_what_it_asks_about(client):
    make_article("Kneading dough", live=True)
    make_article("What to do", live=True)
    answers = {
        "How do I knead the dough?": ["Kneading dough"],
        "apa itu dough": ["Kneading dough"],
        "what to do ?": ["What to do"],
        '"how" dough': [],
    }
    for query, titles in answers.items():
        assert [hit.text for hit in html(client, f"/en/search/?q={query}").select("h3")] == titles


def test_control_characters_in_a_search_do_not_reach_the_page(client):
    page = client.get("/en/search/", {"q": "rye\x00\x1bbread"}).content.decode()
    assert 'value="rye  bread"' in page
    assert "\x00" not in page
