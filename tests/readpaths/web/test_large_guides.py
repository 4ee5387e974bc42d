import pytest
from bs4 import BeautifulSoup

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.errors import Invalid
from readpaths import drafts, live
from readpaths.actions.order import move_path
from readpaths.actions.publish import unpublish_path
from readpaths.management.static_site.crawl import render_site
from readpaths.web import lists
from tests.factories import make_guide, make_path

pytestmark = pytest.mark.django_db


@pytest.fixture
def paths(db, monkeypatch):
    monkeypatch.setattr(lists, "PATHS_PER_PAGE", 4)
    guide = make_guide()
    return [make_path(f"P{n}", [[f"A{n}"]], guide=guide, live=True) for n in range(9)]


def page(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def numbers(soup):
    links = soup.select('.card h3 a[href^="/en/baking/"]')
    return "".join(link.text.removeprefix("P") for link in links)


def test_a_guide_comes_in_pages(client, paths):
    first, second = page(client, "/en/baking/"), page(client, "/en/baking/page/2/")

    assert (numbers(first), numbers(second)) == ("0123", "4567")
    assert [a["href"] for a in second.select(".pager a")] == ["/en/baking/", "/en/baking/page/3/"]
    assert second.select_one("link[rel=canonical]")["href"].endswith("/en/baking/page/2/")
    assert "/en/baking/page/3/)" in client.get("/en/baking/page/2/index.md").text
    assert client.get("/en/baking/page/1/")["Location"] == "/en/baking/"
    assert client.get("/en/baking/page/4/").status_code == 404


def test_the_pages_of_a_renamed_guide_redirect(client, paths):
    update(SYSTEM, paths[0].guide, {"slug": "food"})

    assert client.get("/en/baking/page/2/")["Location"] == "/en/food/page/2/"


def test_no_path_can_shadow_the_pages_of_its_guide():
    with pytest.raises(Invalid):
        make_path(slug="page")
    assert make_path("Page").slug == "page-2"


def test_the_home_page_shows_the_first_paths_and_leads_to_the_rest(client, paths):
    unpublish_path(SYSTEM, paths[1])
    move_path(SYSTEM, paths[8], 0)
    home = page(client, "/en/")

    assert numbers(home) == "802345"
    assert "8 reading paths" in home.text
    assert home.select_one('a.onward[href="/en/baking/"]').text == "More from the Baking guide"
    assert "[More from the Baking guide](" in client.get("/en/index.md").text


def test_a_path_shows_its_neighbours_and_the_api_all_the_others(client, paths):
    shown = [numbers(page(client, f"/en/baking/p{n}/")) for n in (0, 4, 8)]
    related = client.get("/api/v1/paths/p4/").json()["related"]

    assert shown == ["123456", "123567", "234567"]
    assert [other["slug"] for other in related] == [f"p{n}" for n in range(9) if n != 4]
    preview = drafts.path(paths[4], paths[4].snapshot(), "en")
    assert preview.related == live.find_path("p4", "en").related


def test_a_static_site_has_every_page_of_a_guide(monkeypatch, tmp_path):
    monkeypatch.setattr(lists, "PATHS_PER_PAGE", 1)
    for title in ("Bread", "Cake"):
        make_path(title, [[f"{title} flour"]], live=True)

    files = render_site(tmp_path, progress=print).digests

    assert {"en/baking/page/2/index.html", "id/baking/page/2/index.md"} <= files.keys()
