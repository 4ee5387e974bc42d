import datetime
import html
import json
import random
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from articles.markdown import render
from readpaths.formats.article_files import read_articles
from readpaths.formats.entries import entry_link, image_link
from readpaths.formats.files import Unreadable
from tests.blogs import post, wordpress
from tests.exports import folder, ghost, substack


def read(files):
    return read_articles(folder(files), ["en", "id"])


def from_ghost(*posts, **tables):
    return read({"blog.json": ghost(*posts, **tables)})


def from_wordpress(*posts):
    return read({"blog.xml": wordpress(*posts)})


def meta(key, value):
    value = f"<wp:meta_value><![CDATA[{value}]]></wp:meta_value>"
    return f"<wp:postmeta><wp:meta_key>{key}</wp:meta_key>{value}</wp:postmeta>"


def shown(collection):
    return BeautifulSoup(render(collection.entries[0].body), "html.parser")


def test_a_ghost_post_brings_its_fields():
    given = {
        "custom_excerpt": "1. *Hot*",
        "published_at": "2025-04-01T20:00:00.000Z",
        "updated_at": "2025-06-01 08:00:00",
        "html": '<p><a href="__GHOST_URL__/post-2/#end">Next</a></p>',
    }
    collection = from_ghost(
        given,
        {"published_at": 1743537600000, "updated_at": 1743537600000},
        settings=[{"key": "timezone", "value": "Asia/Jakarta"}, {"key": "locale", "value": "id"}],
        users=[{"id": "a", "name": "Ana"}, {"id": "b", "name": "Bo"}],
        posts_authors=[
            {"post_id": "1", "author_id": "a", "sort_order": 10},
            {"post_id": "1", "author_id": "b", "sort_order": 2},
        ],
        tags=[{"id": 1, "name": "Tea"}, {"id": 2, "name": "#internal"}],
        posts_tags=[{"post_id": "1", "tag_id": 1}, {"post_id": "1", "tag_id": 2}],
    )
    first, second = collection.entries
    assert (first.author, first.tags, first.summary) == ("Bo", ["Tea"], r"1\. \*Hot\*")
    assert first.date == second.date == datetime.date(2025, 4, 2)
    assert (first.updated_on, second.updated_on) == (datetime.date(2025, 6, 1), None)
    assert (first.addresses, first.is_draft, collection.language) == (["/post-1/"], False, "id")
    assert first.body == f"[Next]({entry_link(second.key)}#end)"
    assert collection.warnings == ["Only the first author was kept: “Post 1”."]


def test_ghosts_files_come_from_its_content_folder_or_are_named():
    images = "__GHOST_URL__/content/images"
    markup = f'<img src="{images}/size/w600/a.png"><img src="{images}/b.png">'
    posts = (
        {"html": markup, "feature_image": f"{images}/a.png"},
        {"feature_image": "https://c.example/"},
    )
    collection = read({"blog.json": ghost(*posts), "content/images/a.png": "png"})
    first, second = collection.entries
    assert first.cover == image_link("content/images/a.png")
    assert first.cover in first.body
    assert second.body == "![](https://c.example/)\n\nWords."
    assert "not in the export: content/images/b.png." in collection.warnings[0]


def test_ghosts_cards_show_what_they_showed():
    markup = """<div class="kg-callout-card"><div class="kg-callout-text">Mind it.</div></div>
    <div class="kg-toggle-card"><div class="kg-toggle-heading"><h4>Why?</h4><button>+</button></div>
    <div class="kg-toggle-content"><p>Because.</p></div></div>
    <figure><a class="kg-bookmark-container" href="https://a.example/"><div>
    <div class="kg-bookmark-title">Pots</div><div class="kg-bookmark-description">Clay.</div></div>
    <img src="https://a.example/icon"></a></figure><div class="kg-signup-card">Join</div>
    <p>Hot<sup class="footnote-ref"><a href="#fn1">[1]</a></sup></p><section><ol>
    <li id="fn1" class="footnote-item"><p>80. <a class="footnote-backref" href="#r">↩</a></p></li>
    </ol></section>"""
    assert from_ghost({"html": markup}).entries[0].body == (
        "> [!NOTE]\n> Mind it.\n\n> [!NOTE]- Why?\n> Because.\n\n[Pots](https://a.example/)\n\n"
        "Clay.\n\nHot[^1]\n\n[^1]: 80\\."
    )


GATED = "<!--kg-gated-block:begin nonMember:false --><p>A</p><!--kg-gated-block:end-->"
HELD_BACK = [
    ({"a.json": ghost({"status": "draft"})}, "unpublished"),
    ({"a.json": ghost({"status": None})}, "unpublished"),
    ({"a.json": ghost({"status": "scheduled"})}, "scheduled"),
    ({"a.json": ghost({"status": "sent"})}, "sent only by email"),
    ({"a.json": ghost({"visibility": "members"})}, "for members"),
    ({"a.json": ghost({"visibility": "tiers"})}, "for paying members"),
    ({"a.json": ghost({"html": GATED})}, "in part for members"),
    ({"a.json": ghost({}, settings=[{"key": "is_private", "value": True}])}, "on a private site"),
    (substack({"is_published": "false"}), "unpublished"),
    (substack({"type": "adhoc_email"}), "sent only by email"),
    (substack({"audience": "only_paid"}), "for paying subscribers"),
    (substack({"audience": "founding"}), "for paying subscribers"),
    (substack({"html": '<p>A</p><div class="paywall-jump"></div>'}), "for paying subscribers"),
    ({"a.xml": wordpress(post(1, "A", status="future"))}, "scheduled"),
    ({"a.xml": wordpress(post(1, "A", post_password="b"))}, "behind a password"),
    ({"a.xml": wordpress(post(1, "A", "<!-- wp:jetpack/paywall /-->B"))}, "for subscribers"),
]


@pytest.mark.parametrize(("files", "reason"), HELD_BACK)
def test_what_was_not_public_is_a_draft_with_its_reason(files, reason):
    collection = read(files)
    [entry] = collection.entries
    assert entry.is_draft
    assert collection.warnings == [f"Kept as drafts, being {reason}: “{entry.place}”."]


def test_substacks_posts_bring_their_fields_and_link_to_each_other():
    links = [f'<a href="https://{site}.substack.com/p/cup-2?r=1">B</a>' for site in ("tea", "ale")]
    files = substack(
        {"subtitle": "Green", "html": " ".join(links)},
        {"podcast_url": "https://a.example/2.mp3", "is_published": "TRUE"},
        {"title": "A thread"},
    )
    del files["posts/3.cup-3.html"]
    collection = read(files)
    first, second = collection.entries
    assert (first.summary, first.date) == ("Green", datetime.date(2025, 4, 1))
    assert (first.addresses, first.is_draft, second.is_draft) == (["/p/cup-1"], False, False)
    assert first.body == f"[B]({entry_link(second.key)}) [B](https://ale.substack.com/p/cup-2?r=1)"
    assert second.body.startswith("<https://a.example/2.mp3>")
    assert collection.warnings == ["Left out, as the export has no text for them: “A thread”."]


def test_substacks_list_of_posts_may_have_been_through_a_spreadsheet():
    files = substack({})
    posts = "title;audience;is_published;post_date;post_id\nCup;everyone;TRUE;01/04/2025;1.cup-1"
    collection = read(files | {"posts.csv": posts})
    assert [(each.title, each.date) for each in collection.entries] == [("Cup", None)]
    assert collection.warnings == ["Left out dates that are not written like 2026-03-31: “Cup”."]
    for broken in (f"My posts\n{posts}", ";;"):
        with pytest.raises(Unreadable, match=r"Line 1: posts\.csv must start with"):
            read(files | {"posts.csv": broken})


def test_substacks_footnotes_and_embeds_are_kept_and_its_buttons_go():
    def embed(**given):
        return f'<div data-attrs="{html.escape(json.dumps(given))}"></div>'

    markup = f"""<p>Hot<a class="footnote-anchor" href="#footnote-4">4</a></p>
    <div class="subscription-widget-wrap-editor"><p>Subscribe</p></div>
    <p class="button-wrapper"><a href="%%share_url%%">Share</a></p>
    {embed(persistentExpression="a_1 < b")}{embed(id=1)}
    {embed(url="https://a.example/", title="<b>")}
    <div class="footnote"><a class="footnote-number">4</a><div><p>One</p><p>Two</p></div></div>"""
    collection = read(substack({"html": markup}))
    assert collection.entries[0].body == (
        "Hot[^1]\n\n```math\na_1 < b\n```\n\n[\\<b>](https://a.example/)\n\n[^1]: One\n\n    Two"
    )
    assert "embeds are not in the export: “Weekly cup”" in collection.warnings[0]


def test_an_export_of_any_shape_is_read_or_refused():
    chance, odd = random.Random(7), [None, 1, -1e30, "", "9" * 30, [], [1], {}, {"a": []}, "/[\0"]
    names = ["id", "slug", "html", "published_at", "feature_image", "status", "title"]
    for _ in range(200):
        given = {name: chance.choice(odd) for name in chance.sample(names, 3)}
        tables = {chance.choice(["tags", "settings", "posts", "users"]): chance.choice(odd)}
        with suppress(Unreadable):
            assert all(entry.key for entry in from_ghost(given, **tables).entries)


def test_wordpress_keeps_footnotes_synced_patterns_and_the_ids_that_links_lead_to():
    content = """<!-- wp:paragraph --><p>Hot<sup data-fn="x"><a href="#x">1</a></sup>
    <a href="#cup">A</a> <a href="#end">B</a></p><!-- /wp:paragraph --><!-- wp:block {"ref":2} /-->
    <h2 id="cup">Pouring</h2><h2 id="last-drop">Last drop</h2><p id="end">Done.</p>
    <table><tr><td>Cell<sup data-fn="y">2</sup></td></tr></table><!-- wp:footnotes /-->"""
    notes = json.dumps([{"id": "y", "content": "Of a cell."}, {"id": "x", "content": "<b>80</b>"}])
    collection = from_wordpress(
        post(1, "Tea", content, meta("footnotes", notes)),
        post(2, "Outer", '<p>Outer</p><!-- wp:block {"ref":3} /-->', post_type="wp_block"),
        post(3, "Inner", "<p>Inner</p>", post_type="wp_block"),
    )
    page = shown(collection)
    assert [each.text.split()[0] for each in page.select(".footnotes li")] == ["80", "Of"]
    assert "Outer\n\nInner\n\n## Pouring {#cup}\n\n## Last drop\n" in collection.entries[0].body
    assert all(page.find(id=link["href"][1:]) for link in page.select("a[href^='#']"))
    assert collection.warnings == []


def test_a_pattern_that_is_missing_hidden_or_within_itself_is_reported():
    use = '<!-- wp:block {"ref":2} /-->'
    for pattern in ({"number": 9}, {"status": "draft"}, {"content": use}):
        given = {"number": 2, "title": "P", "content": "Secret", "post_type": "wp_block"} | pattern
        collection = from_wordpress(post(1, "Tea", use), post(**given))
        assert collection.entries[0].body == ""
        assert "synced pattern is missing" in collection.warnings[0]


def test_patterns_that_multiply_are_refused():
    uses = [f'<!-- wp:block {{"ref":{n + 1}}} /-->' * 9 for n in range(12)]
    patterns = (post(n, "P", uses[n], post_type="wp_block") for n in range(1, 12))
    with pytest.raises(Unreadable, match="too many times"):
        from_wordpress(post(99, "Tea", uses[0]), *patterns)


def test_a_wordpress_post_brings_its_tags_its_update_and_its_addresses():
    terms = [("category", "Drinks"), ("post_tag", "Green"), ("category", "Hot")]
    more = "".join(f'<category domain="{kind}">{name}</category>' for kind, name in terms)
    dates = {"post_date": "2025-04-01 09:00:00", "post_modified": "2025-05-02 09:00:00"}
    tea = post(1, "Tea", more=more + meta("_wp_old_slug", "cha"), post_name="post-1", **dates)
    first, second = from_wordpress(tea, post(2, "Plain").replace("post-2/", "?p=2")).entries
    assert (first.category, first.tags) == ("Drinks", ["Green", "Hot"])
    assert first.updated_on == datetime.date(2025, 5, 2)
    assert (first.addresses, second.addresses) == (["/post-1/", "/cha/"], [])
