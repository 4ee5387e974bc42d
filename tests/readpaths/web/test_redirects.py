import pytest

from articles.actions.items import delete, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid
from articles.models import Article
from readpaths.actions.deleted import bring_back
from readpaths.actions.redirects import add_redirect, change_redirect, remove_redirect
from readpaths.jobs.link_checks import InternalFindings
from readpaths.models import Redirect
from tests.factories import fresh, make_article, make_member, make_path
from tests.links import checked, linking

pytestmark = pytest.mark.django_db

RYE = "/en/blog/rye/"


@pytest.fixture
def rye():
    return make_article("Rye", body={"en": "Text"}, live=True)


def answer(client, url):
    """Where a permanent redirect leads, or else the status."""
    response = client.get(url)
    return response["Location"] if response.status_code == 301 else response.status_code


@pytest.mark.parametrize(
    ("address", "asked"),
    [
        ("/2024/07/rye/", ["/2024/07/rye/", "/2024/07/rye", "/2024/07/rye/index.html"]),
        ("/en/old/rye", ["/en/old/rye", "/en/old/rye/", "/en/old/rye.html"]),
        ("/ch01.html", ["/ch01.html", "/ch01"]),
        ("/caf%C3%A9 au/", ["/café au/", "/caf%c3%a9%20au", "/cafe\u0301 au/"]),
        ("/?p=12", ["/?p=12", "/?utm_source=x&p=12"]),
        ("https://old.example.org/api/ovens/", ["/api/ovens/"]),
    ],
)
def test_an_old_address_answers_in_one_hop_however_it_is_spelt(client, rye, address, asked):
    add_redirect(SYSTEM, address, rye)
    assert {url: answer(client, url) for url in asked} == dict.fromkeys(asked, RYE)
    assert [answer(client, url) for url in ("/", "/?p=13", "/other/")] == [302, 302, 404]


def test_a_redirect_carries_the_query_and_is_kept_by_no_cache(client, rye):
    add_redirect(SYSTEM, "/old/", f"{RYE}#crust")
    response = client.get("/old/?ref=a")
    assert response["Location"] == f"{RYE}?ref=a#crust"
    assert (response["Cache-Control"], response.cookies) == ("no-cache", {})


def test_it_leads_into_its_own_language_or_that_of_its_address(client, rye):
    path = make_path(live=True)
    add_redirect(SYSTEM, "/lama/", rye, "id")
    add_redirect(SYSTEM, "/id/roti-lama/", path)
    assert answer(client, "/lama/") == "/id/blog/rye/"
    assert answer(client, "/id/roti-lama") == "/id/baking/bread/"


def test_it_follows_renames_and_other_redirects_in_one_hop(client, rye):
    add_redirect(SYSTEM, "/a/", rye)
    add_redirect(SYSTEM, "/b/", "/a")
    add_redirect(SYSTEM, "/c/", "http://testserver/en/blog/rye")
    add_redirect(SYSTEM, "/d/", "https://example.org/é")
    add_redirect(SYSTEM, "/e/", "/d/")
    add_redirect(SYSTEM, "/f/", "/")
    renamed = update(SYSTEM, rye, {"slug": "spelt"})
    assert {answer(client, f"/{each}/") for each in "abc"} == {RYE}
    publish_articles(SYSTEM, [renamed])
    assert {answer(client, f"/{each}/") for each in "abc"} == {"/en/blog/spelt/"}
    assert [answer(client, url) for url in ("/e/", "/f/")] == ["https://example.org/%C3%A9", "/"]


def test_it_says_nothing_of_a_draft(client):
    draft = make_article("Secret", body={"en": "Text"})
    add_redirect(SYSTEM, "/a/", draft)
    add_redirect(SYSTEM, "/b/", "/en/blog/secret/")
    assert [answer(client, url) for url in ("/a/", "/b/")] == [404, 404]
    publish_articles(SYSTEM, [draft])
    assert {answer(client, url) for url in ("/a/", "/b/")} == {"/en/blog/secret/"}


def test_a_page_that_goes_live_later_wins_its_address(client, rye):
    add_redirect(SYSTEM, "/en/blog/oats/", rye)
    oats = make_article("Oats", body={"en": "Text"}, live=True)
    assert answer(client, "/en/blog/oats/") == 200
    assert answer(client, "/en/blog/oats") == "/en/blog/oats/"
    unpublish_article(SYSTEM, oats)
    assert answer(client, "/en/blog/oats") == RYE


def test_it_returns_with_an_article_that_is_brought_back(client):
    oats = make_article("Oats", body={"en": "Text"})
    number, redirect = oats.pk, add_redirect(SYSTEM, "/a/", oats)
    delete(SYSTEM, oats)
    assert (answer(client, "/a/"), fresh(redirect).item) == (404, None)
    publish_articles(SYSTEM, [bring_back(SYSTEM, Article, number).item])
    assert answer(client, "/a/") == "/en/blog/oats/"


@pytest.mark.parametrize(
    ("address", "url", "refusal"),
    [
        ("/c/", "/a", "loop"),
        ("/x/", "/x?again=1", "loop"),
        ("/x/", "https://testserver/x/", "loop"),
        ("/a", RYE, "already"),
        ("/en/blog/rye", "/a/", "own page"),
        ("/", RYE, "own page"),
        ("/admin/", RYE, "own page"),
        ("old", RYE, "slash"),
        ("/a/../b", RYE, "slash"),
        ("/x\0", RYE, "slash"),
        ("/x/#part", RYE, "#"),
        ("/blog/*", RYE, "one address"),
        ("/x/", "//example.org/", "slash"),
        ("/x/", "/\\example.org/", "slash"),
        ("/x/", "javascript:alert(1)", "slash"),
        ("/x/", "/a\r\nSet-Cookie: a=b", "slash"),
    ],
)
def test_what_could_not_work_is_refused(rye, address, url, refusal):
    add_redirect(SYSTEM, "/a/", "/b/")
    add_redirect(SYSTEM, "/b/", "/c/")
    with pytest.raises(Invalid, match=refusal):
        add_redirect(SYSTEM, address, url)
    assert Redirect.objects.count() == 2


def test_a_loop_that_unpublishing_uncovers_is_not_found(client):
    add_redirect(SYSTEM, "/en/blog/oats/", "/a/")
    oats = make_article("Oats", body={"en": "Text"}, live=True)
    add_redirect(SYSTEM, "/a/", "/en/blog/oats/")
    unpublish_article(SYSTEM, oats)
    assert answer(client, "/a/") == 404


def test_changing_and_removing_take_effect_at_once(client, rye):
    redirect = add_redirect(SYSTEM, "/a/", "https://example.org/")
    change_redirect(SYSTEM, redirect, "/b/", rye)
    assert [answer(client, url) for url in ("/a/", "/b/")] == [404, RYE]
    remove_redirect(SYSTEM, redirect)
    add_redirect(SYSTEM, "/a/", rye)
    assert [answer(client, url) for url in ("/a/", "/b/")] == [RYE, 404]


def test_redirects_are_for_editors_and_not_for_writers(rye):
    add_redirect(Actor(make_member("Editor")), "/a/", rye)
    with pytest.raises(Forbidden):
        add_redirect(Actor(make_member("Writer")), "/b/", rye)


def test_the_link_check_sees_redirects_as_soon_as_they_are_added(rye):
    linking("/a", "/b/")
    links, findings = checked("/a", "/b/"), InternalFindings()
    findings.refresh()
    add_redirect(SYSTEM, "/a/", rye)
    add_redirect(SYSTEM, "/b/", "https://example.org/b")
    findings.refresh()
    assert {(link.status, link.moved_to) for link in map(fresh, links)} == {
        ("moved", RYE),
        ("moved", "https://example.org/b"),
    }
