import datetime

import pytest
from bs4 import BeautifulSoup

from articles.actions.images import add_image
from articles.actors import SYSTEM
from readpaths.web.preview import Preview
from tests.factories import make_article, make_path, make_tag
from tests.pictures import upload

pytestmark = pytest.mark.django_db


def parse(response):
    return BeautifulSoup(response.content, "html.parser")


def test_a_long_outline_is_cut_and_an_article_leads_on_from_each_of_its_places(client):
    flour = make_article("Flour")
    make_path("Bread", [[flour, *(f"Loaf {n}" for n in range(26)), flour, "Heat"]], live=True)
    page = parse(client.get("/en/baking/bread/flour/"))
    assert [len(outline.select("li")) for outline in page.select(".fold")] == [25, 25]
    onward = [link["href"] for link in page.select("[rel=next]")]
    assert onward == ["/en/baking/bread/loaf-0/", "/en/baking/bread/heat/"]
    last = parse(client.get("/en/baking/bread/heat/"))
    assert last.select_one("[rel=prev]")["href"] == "/en/baking/bread/flour/#at-28"


def test_only_a_long_article_has_contents_and_they_lead_to_its_headings(client):
    make_article("Long", body={"en": "## `<b>` & é\n## Two\n### Two\n## Four"}, live=True)
    make_article("Short", body={"en": "## One"}, live=True)
    page = parse(client.get("/en/blog/long/"))
    links = page.select(".contents a")
    assert [link.text for link in links] == ["<b> & é", "Two", "Two", "Four"]
    headings = page.select(".body :is(h2, h3)")
    assert [link["href"][1:] for link in links] == [heading["id"] for heading in headings]
    assert not parse(client.get("/en/blog/short/")).select(".contents")


def test_a_preview_records_no_progress_and_offers_no_downloads():
    flour = make_article("Flour")
    path = make_path("Bread", [[flour]], live=True)
    preview = Preview(path, path.snapshot(), "/preview/")
    for article_id in (None, flour.pk):
        page = parse(preview.page("en", article_id))
        assert not page.select(".scripted, script[src*=progress], a[href$=epub]")


def test_two_headings_are_enough_for_the_contents_beside_the_text(read):
    make_article("Two", body={"en": "## One\n## Two"}, live=True)
    make_article("One", body={"en": "## One"}, live=True)
    links = read("/en/blog/two/").select(".page-contents a")
    assert [link["href"] for link in links] == ["#text-one", "#text-two"]
    assert not read("/en/blog/one/").select(".page-contents")


def test_an_article_shows_its_tags_cover_and_update_in_a_path_and_outside_it(read):
    cover, day = add_image(SYSTEM, upload()), datetime.date(2026, 11, 10)
    flour = make_article("Flour", tags=[make_tag("<Rye>")], cover=cover.url, updated_on=day)
    make_path("Bread", [[flour, make_article("Water", date=day, updated_on=day)]], live=True)
    for url in ("/en/blog/flour/", "/en/baking/bread/flour/"):
        head = read(url).select_one(".page-head")
        assert [(a.text, a["href"]) for a in head.select("[rel=tag]")] == [
            ("<Rye>", "/en/blog/tag/rye/")
        ]
        assert head.select_one(".cover")["src"] == cover.url
        assert "Updated 10 November 2026" in head.text
    assert "Updated" not in read("/en/blog/water/").text


def test_only_an_article_in_no_path_ends_with_related_ones(read):
    tags = [make_tag()]
    flour = make_article("Flour", tags=tags, live=True)
    make_article("Water", tags=tags, live=True)
    make_article("Draft", tags=tags)
    make_article("Unrelated", live=True)
    make_path("Bread", [[flour]], live=True)
    assert [title.text for title in read("/en/blog/water/").select(".related h3")] == ["Flour"]
    for url in ("blog/flour", "baking/bread/flour", "blog/unrelated"):
        assert not read(f"/en/{url}/").select(".related")
