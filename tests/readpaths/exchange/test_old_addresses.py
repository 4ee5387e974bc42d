import pytest

from articles.actions.items import delete
from articles.actors import SYSTEM, Actor
from articles.errors import Refused
from articles.publishing.version import content_version
from readpaths.actions.outline import steps_of
from readpaths.actions.redirects import change_redirect, remove_redirect
from readpaths.exchange.entry_links import Links
from readpaths.exchange.old_addresses import follow_in_steps, follow_old_site, keep_old_addresses
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.formats.entries import Entry
from readpaths.formats.sources import from_bytes
from readpaths.live.redirects import destination
from readpaths.models import Redirect
from tests.factories import make_article, make_member, outline

pytestmark = pytest.mark.django_db


def hosted(title, *, live=True):
    return make_article(title, body={"en": "Text"}, live=live)


def entry(*addresses, language="en", **fields):
    return Entry("key", "file.md", language, addresses=list(addresses), **fields)


def keep(articles, actor=SYSTEM):
    """`articles` gives each article's entries."""
    groups = {article.slug: entries for article, entries in articles.items()}
    return keep_old_addresses(actor, groups, {article.slug: article for article in articles})


def test_each_address_leads_into_the_language_that_had_it_and_twice_changes_nothing():
    entries = [entry("/both/", language="id", slug="gandum"), entry("/en/blog/rye/", "/both/")]
    articles = {hosted("Rye"): entries}
    assert keep(articles) == []
    assert destination("/id/blog/gandum/") == "/id/blog/rye/"
    assert (destination("/both/"), destination("/en/blog/rye/")) == ("/en/blog/rye/", None)
    before = list(Redirect.objects.values()), content_version()
    assert keep(articles) == []
    assert (list(Redirect.objects.values()), content_version()) == before


def test_a_draft_translation_gives_no_address_away():
    keep({hosted("Rye"): [entry(), entry("/x/", language="id", slug="rahasia", is_draft=True)]})
    assert not Redirect.objects.exists()


def test_what_an_editor_removed_or_changed_stays_so():
    articles = {hosted("Rye"): [entry("/a/", "/b/", "/c/")]}
    keep(articles)
    a, b, c = Redirect.objects.order_by("address")
    remove_redirect(SYSTEM, a)
    change_redirect(SYSTEM, b, "/b/", "https://example.org/")
    change_redirect(SYSTEM, c, "/d/", c.article)
    assert keep(articles) == ["These redirects stay as an editor left them: “/a/”, “/b/”, “/c/”."]
    assert [destination(f"/{each}/") for each in "abc"] == [None, "https://example.org/", None]


def test_an_address_moves_with_its_files_but_is_not_taken_from_another_import():
    rye, oats, gone = hosted("Rye"), hosted("Oats"), hosted("Gone", live=False)
    keep({rye: [entry("/a/")], gone: [entry("/b/")]})
    delete(SYSTEM, gone)
    [warning] = keep({oats: [entry("/a/", "/b/")]})
    assert warning.endswith("addresses first: “/a/”.")
    assert (destination("/a/"), destination("/b/")) == ("/en/blog/rye/", "/en/blog/oats/")
    assert keep({rye: [entry()], oats: [entry("/a/")]}) == []
    assert destination("/a/") == "/en/blog/oats/"


def test_addresses_that_cannot_answer_are_reported():
    invalid, taken = keep({hosted("Rye"): [entry("/", "/en/about/", "../x")]})
    assert invalid.endswith("not valid: “../x”.")
    assert taken.endswith("and stay so: “/en/about/”.")


def test_a_writers_import_gives_addresses_to_drafts_alone():
    articles = {hosted("Rye"): [entry("/a/")], hosted("Oats", live=False): [entry("/b/")]}
    [warning] = keep(articles, Actor(make_member("Writer")))
    assert warning.endswith("“/a/”.")
    assert [each.address for each in Redirect.objects.all()] == ["/b/"]


@pytest.mark.parametrize(
    ("link", "becomes"),
    [
        ("https://user.example/book/ch1.html#salt", "/en/blog/one/#salt"),
        ("http://www.user.example/book/ch1?x=1", "/en/blog/one/"),
        ("https://user.example/book/?p=7", "/en/blog/one/"),
        ("https://user.example/book/earlier/", "/en/blog/rye/"),
        ("https://user.example/book/id/blog/rye/", "/en/blog/rye/"),
        ("https://user.example/ch1.html", None),
        ("https://user.example/bookshop/ch1.html", None),
        ("https://user.example.org/book/ch1.html", None),
    ],
)
def test_links_to_the_old_site_lead_to_our_articles(link, becomes):
    keep({hosted("Rye"): [entry("/earlier/")]})
    linker = entry(body=f"[a]({link}) `[b]({link})`")
    groups = {"1": [entry("/ch1.html", "/?p=7")], "2": [linker]}
    assert follow_old_site(groups, "https://user.example/book/") == []
    assert Links({"1": "one"}, {}).body(linker) == f"[a]({becomes or link}) `[b]({link})`"
    assert {"/book/ch1.html", "/ch1.html"} <= set(groups["1"][0].addresses)


def test_a_link_to_a_page_that_has_not_come_along_stays_and_is_reported():
    linker = entry("/", body="[a](https://old.example/?p=1)")
    [warning] = follow_old_site({"1": [linker]}, "https://old.example")
    assert warning.endswith("“https://old.example/?p=1”.")
    assert linker.body == "[a](https://old.example/?p=1)"


def test_the_old_site_must_be_a_web_address():
    with pytest.raises(Refused, match="--old-site: Enter a full address"):
        follow_old_site({}, "old.example")


def test_an_outlines_links_to_the_old_site_mean_our_articles():
    keep({hosted("Rye", live=False): [entry("/2024/rye.html")]})
    text = (
        "# Loaves\n\n## Grain\n\n"
        "1. [Rye](https://old.example/2024/rye.html): See [it](https://old.example/2024/rye).\n"
        "2. [Oats](https://old.example/oats/)\n"
    )
    options = Options(old_site="https://old.example")
    imported = import_source(SYSTEM, from_bytes("loaves.md", text.encode()), options)
    assert (outline(imported.path), imported.new_articles) == ([["rye", "oats"]], 1)
    assert steps_of(imported.path).first().texts("note") == {"en": "See [it](/en/blog/rye/)."}
    assert imported.warnings[0].endswith("“https://old.example/oats/”.")


def test_an_address_that_is_spelt_out_stays_a_whole_address():
    old, new = "https://old.example/a/", "<http://testserver/en/blog/one/>"
    linker = entry("/a/", body=f"<{old}>, *{old}*, ({old}) and {old}. Not `in {old}`")
    follow_old_site({"1": [linker]}, "https://old.example")
    assert (
        Links({"1": "one"}, {}).body(linker) == f"{new}, *{new}*, ({new}) and {new}. Not `in {old}`"
    )


def test_earlier_articles_that_link_to_a_page_that_has_just_come_are_named():
    make_article("Early", body={"en": "[a](https://old.example/a/)"})
    make_article("Other", body={"en": "[b](https://old.example/b/)"})
    groups, articles = {"1": [entry("/a/")]}, {"1": hosted("Rye")}
    [warning] = keep_old_addresses(SYSTEM, groups, articles, "https://old.example")
    assert warning.endswith("change the links: “early”.")


def test_a_documents_steps_follow_too():
    keep({hosted("Rye"): [entry("/rye/")]})
    old = "https://old.example/rye/"
    step = {"article": {"url": {"id": old}}, "note": {"en": f"[It]({old})"}}
    assert follow_in_steps({"stages": [{"steps": [step]}]}, "https://old.example") == []
    assert step["article"]["url"] == {"id": "http://testserver/id/blog/rye/"}
    assert step["note"] == {"en": "[It](/en/blog/rye/)"}
