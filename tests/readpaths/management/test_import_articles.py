import io
import json
import shutil
import zipfile

import pytest
from django.core.management import CommandError, call_command
from PIL import Image as Picture

from articles.models import Article, Image, Revision
from tests.blogs import post, rss, wordpress
from tests.needs import sample

pytestmark = pytest.mark.django_db


def run(file, *flags):
    out = io.StringIO()
    call_command("import_articles", str(file), *flags, stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue()) if "--json" in flags else out.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.xml"):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return write


def page(title, body, more=""):
    return f"---\ntitle: {title}\n{more}---\n{body}\n"


def texts(name):
    return {article.slug: article.texts(name).get("en") for article in Article.objects.all()}


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("feed/this-week-in-rust/rss.xml", 4),
        ("feed/this-week-in-rust/atom.xml", 4),
        ("wxr/theme-unit-test/theme-unit-test-data.xml", 79),
    ],
)
def test_real_files_give_their_articles(name, count):
    result = run(sample(name), "--json")
    assert (result["articles"], result["created"]) == (count, count)
    assert "could not be converted" not in str(result["warnings"])


def test_a_bad_feed_entry_does_not_sink_the_rest(write):
    feed = rss(
        f"<title>{'Long ' * 200}</title><link>/long</link>",
        "<title>Script</title><link>javascript:alert(1)</link>",
        "<title>Hostless</title><link>https://no_host/</link>",
        "<link>/no-title.html</link>",
        "<title>Again</title><link>/long?utm_source=feed</link>",
    )
    result = run(write(feed), "--json", "--publish")
    assert result["created"] == 2
    assert all(word in str(result["warnings"]) for word in ("cut", "Script", "Hostless", "Again"))
    assert texts("title")["no-title"] == "No title"
    assert "0 new, 0 changed" in run(write(feed))


def test_a_language_that_the_site_lacks_is_named_with_the_remedy(write):
    file = write(rss("<title>Brot</title><link>/a</link>", language="de-DE"))
    with pytest.raises(CommandError, match=r"de-DE.*--language"):
        run(file)
    run(file, "--language", "id")
    assert Article.objects.get().texts("title") == {"id": "Brot"}


def test_only_public_posts_and_pages_go_live(write):
    held = ("draft", "pending", "future", "private", "trash")
    posts = [post(10 + n, status, status=status) for n, status in enumerate(held)]
    posts += [post(1, "Post"), post(2, "Page", post_type="page"), post(3, "Empty", "")]
    posts += [post(4, "Locked", post_password="x"), post(5, "Menu", post_type="nav_menu_item")]
    assert run(write(wordpress(*posts)), "--publish", "--json")["articles"] == 9
    assert {each.slug for each in Article.objects.all() if each.is_live} == {"post", "page"}


def test_a_post_keeps_its_details_and_links_and_is_known_again_when_rewritten(write, tmp_path):
    run(write(page("Us", "Ours.", "slug: about\n"), "about.md"))
    more = (
        '<dc:creator>ed</dc:creator><category domain="category">Q &amp;amp; A</category>'
        "<excerpt:encoded>In short.</excerpt:encoded>"
    )
    links = '<a href="/post-2#x">a</a> <a href="http://www.blog.example/?p=2">b</a>'
    first = post(1, "About", links, more, post_name="about", post_date="2020-02-03 23:00:00")
    run(write(wordpress(first, post(2, "", post_name="caf%c3%a9"))))
    article = Article.objects.get(slug="about-2")
    assert (str(article.author), str(article.category)) == ("The Editor", "Q & A")
    assert (str(article.date), article.texts("summary")) == ("2020-02-03", {"en": "In short."})
    assert texts("body")["about-2"] == "[a](/en/blog/caf%C3%A9/#x) [b](/en/blog/caf%C3%A9/)"
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("blog/000.xml", wordpress(post(1, "Renamed", "New.")))
    run(tmp_path / "export.zip")
    assert texts("body") == {"about": "Ours.", "about-2": "New.", "café": "Words."}


def test_a_stated_slug_that_overwrites_another_article_says_so(write):
    run(write(page("Us", "Ours.", "slug: about\n"), "one/us.md"))
    result = run(write(page("Them", "Theirs.", "slug: about\n"), "two/them.md"), "--json")
    assert "overwritten" in result["warnings"][0]
    assert "Us (about)" in result["warnings"][0]


def test_importing_twice_changes_nothing_and_neither_does_a_dry_run(write):
    folder = write(page("Cat", "![A cat](cat.png)"), "docs/cat.md").parent
    Picture.new("RGB", (4, 4)).save(folder / "cat.png")
    assert "1 new" in run(folder, "--dry-run", "--publish")
    assert not Article.objects.exists()
    assert not Image.objects.exists()
    run(folder, "--publish")
    revisions = Revision.objects.count()
    assert "0 new, 0 changed" in run(folder, "--dry-run")
    assert "0 new, 0 changed" in run(folder, "--publish")
    assert (Revision.objects.count(), Image.objects.count()) == (revisions, 1)


def test_a_folder_is_known_when_changed_or_moved_but_not_by_its_name(write, tmp_path):
    write(page("Introduction", "Bread needs flour."), "one/docs/a/intro.md")
    write(page("Introduction", "Ovens get hot."), "one/docs/b/intro.md")
    write(page("Introduction", "Stars are far."), "two/docs/a/intro.md")
    write(page("Introduction", "Moons go round."), "two/docs/b/intro.md")
    assert "2 new" in run(tmp_path / "one/docs")
    assert "2 new" in run(tmp_path / "two/docs")
    write(page("Rewritten", "All different."), "one/docs/a/intro.md")
    assert "0 new, 1 changed" in run(tmp_path / "one/docs")
    write(page("Introduction", "Comets have tails."), "two/docs/a/intro.md")
    assert "0 new, 1 changed" in run(shutil.move(tmp_path / "two/docs", tmp_path / "sky"))


def test_a_bad_file_is_refused_and_changes_nothing(write):
    whole = wordpress(post(1, "A"), post(2, "B"))
    refusals = {
        "cut short": whole[:-30],
        "not a text file": b"\0\1\2",
        "not an RSS": "Just some words.",
        "or an export of": '<?xml version="1.0"?><urlset/>',
        "entities": '<!DOCTYPE rss [<!ENTITY a "b">]><rss>&a;</rss>',
        "no articles": rss(),
        "B: .*1 MB": wordpress(post(1, "A"), post(2, "B", "word " * 250_000)),
    }
    for message, content in refusals.items():
        with pytest.raises(CommandError, match=message):
            run(write(content))
    assert not Article.objects.exists()
