import io
import subprocess
from xml.etree import ElementTree
from zipfile import ZipFile

import feedparser
import pytest
from django.conf.locale import LANG_INFO
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from articles import markdown
from articles.actions.images import add_image
from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from readpaths import demo, live
from readpaths.actions.outline import add_step, move_step, steps_of, update_stage
from readpaths.actions.publish import publish_path, unpublish_path
from readpaths.actions.site import update_site
from tests.dialect import EVERYTHING
from tests.factories import fresh, make_article, make_author, make_guide, make_path
from tests.needs import program
from tests.pictures import svg

pytestmark = pytest.mark.django_db

BREAD = "/en/baking/bread/"
FILES = ("full.md", "book.epub", "feed.xml")
NASTY = """# Top

Note[^1] [in](/en/blog/b/#text-end) [out](../../about/) [lost](#no) ![far](https://example.org/a.png)
[![badge](https://example.org/b.png)](https://example.org/) &#11; <a href="http://a b/%z">bad</a>

[typo](http://a.1b/)

<li>stray</li><ul>text<p id="x">p</p></ul><dl><dd id="x" lang="?" dir="up">dd</dd></dl>

<b><table><col><tfoot><tr><th><h2>h</h2><td colspan=x>c<thead><tr><td>d</table></b>
<h2><div>in</div><hr></h2><ruby>a</ruby><rt>b</rt><details><p>x</details><time>t</time><img>

| a |
|--:|
| 1 |

```python
a < b
```

[^1]: Foot.
"""
NASTY += EVERYTHING


def hosted(title, body):
    return make_article(title, body={"en": body})


def unzip(response):
    archive = ZipFile(io.BytesIO(response.content))
    return {name.removeprefix("book/"): archive.read(name) for name in archive.namelist()}


def entries(client, url):
    feed = feedparser.parse(client.get(url).content)
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed.entries


@pytest.mark.any_database
@pytest.mark.slow
def test_the_demo_and_a_nasty_book_pass_epubcheck(client, tmp_path):
    epubcheck = program("epubcheck")
    file, frames = io.BytesIO(), [Image.new("RGB", (9, 9), colour) for colour in ("red", "blue")]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:])
    drawing = add_image(SYSTEM, io.BytesIO(svg('<script>run()</script><circle r="9"/>'))).url
    demo.fill(SYSTEM)
    demo_path = live.paths("id")[:1][0]
    first = hosted("A", f"{NASTY}\n![moving]({add_image(SYSTEM, file).url}) ![flow]({drawing})")
    stages = [[first, hosted("B", "## End"), "Linked"], [first]]
    make_path(stages=stages, guide=make_guide(), live=True)
    for url in ("/id/baking/bread/", demo_path.url):
        (tmp_path / "a.epub").write_bytes(client.get(url + "book.epub").content)
        command = ["java", "-XX:TieredStopAtLevel=1", "-jar", epubcheck, "--failonwarnings"]
        result = subprocess.run([*command, tmp_path / "a.epub"], capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
    assert {"png", "svg"} <= {name[-3:] for name in unzip(client.get(BREAD + "book.epub"))}


def test_a_book_keeps_its_own_links_inside_and_is_the_same_from_the_command(client, capsysbinary):
    first = hosted("A", NASTY)
    make_path(stages=[[first, hosted("B", "## End")], [first]], live=True)
    response = client.get("/id/baking/bread/book.epub")
    assert response["Content-Disposition"] == 'attachment; filename="bread-id.epub"'
    files = unzip(response)
    page = files["step-1.xhtml"].decode()
    assert 'href="step-2.xhtml#text-end"' in page
    assert 'href="step-1.xhtml#text-fn1"' in page
    assert f'href="{live.absolute("/id/about/")}"' in page
    assert '<a href="https://example.org/a.png">far</a>' in page
    assert '<div lang="en" dir="ltr">' in page
    assert b'href="step-1.xhtml"' in files["step-3.xhtml"]
    call_command("export_path", "bread", "--format=epub", "--language=id")
    assert capsysbinary.readouterr().out == response.content


def test_the_full_text_nests_headings_and_keeps_labels_apart(client):
    body = "# Top\n\n[x][r] [r] `[r]` n[^1]\n\n[r]: /{0}\n\n[^1]: Foot {0}\n\n```\n[^1] [r]\n```"
    make_path(stages=[[hosted(name, body.format(name)) for name in "ab"]], live=True)
    text = client.get(BREAD + "full.md").text
    assert text.count("\n#### Top\n") == text.count("`[r]`") == text.count("\n[^1] [r]\n") == 2
    html = markdown.render(text)
    for name in "ab":
        assert html.count(f'href="{live.absolute("/" + name)}"') == 2
        assert f"Foot {name}" in html


def test_files_follow_a_rename_with_the_same_ids_and_go_with_their_path(client):
    path = make_path(live=True)
    ids = [entry.id for entry in entries(client, BREAD + "feed.xml")]
    path = publish_path(SYSTEM, update(SYSTEM, path, {"slug": "loaf"}))
    assert [entry.id for entry in entries(client, "/en/baking/loaf/feed.xml")] == ids
    for name in FILES:
        response = client.get(BREAD + name)
        assert (response.status_code, response.url) == (301, "/en/baking/loaf/" + name)
    unpublish_path(SYSTEM, path)
    assert {client.get("/en/baking/loaf/" + name).status_code for name in FILES} == {404}


def test_a_step_is_new_when_its_article_goes_live_and_not_when_it_moves(client):
    path, late = make_path(live=True), make_article("Salt")
    stage = path.stages.get().uuid
    add_step(SYSTEM, path, stage, {"article": late})
    move_step(SYSTEM, path, steps_of(path).first().uuid, stage, None)
    publish_path(SYSTEM, fresh(path), articles=[])
    assert [entry.title for entry in entries(client, BREAD + "feed.xml")] == ["Water", "Flour"]
    publish_articles(SYSTEM, [late])
    assert entries(client, BREAD + "feed.xml")[0].title == "Salt"
    assert entries(client, "/en/feed.xml")[0].title == "Salt"
    assert entries(client, "/id/feed.xml") == []


def test_a_control_character_in_every_field_breaks_nothing(client):
    text = {"en": "a\x01<b> &\x0b\uffff z"}
    update_site(SYSTEM, {"name": text, "tagline": text})
    common = {"author": make_author(text["en"]), "summary": text}
    article = make_article(text, body=text, **common)
    guide = make_guide(text, slug="baking")
    path = make_path(text, [[]], slug="bread", guide=guide, intro=text, takeaway=text, **common)
    stage = path.stages.get().uuid
    update_stage(SYSTEM, path, stage, {"title": text, "summary": text})
    add_step(SYSTEM, path, stage, {"article": article, "note": text})
    publish_path(SYSTEM, fresh(path))
    for url in ("/en/feed.xml", BREAD + "feed.xml"):
        assert entries(client, url)[0].title.startswith("a<b> &")
    for name, content in unzip(client.get(BREAD + "book.epub")).items():
        if name.endswith((".xhtml", ".opf")):
            assert "a<b> &" in "".join(ElementTree.fromstring(content).itertext())


def test_more_steps_need_no_more_queries(client):
    def queries(slug, count):
        make_path(slug, [[hosted(f"{slug} {n}", "Text") for n in range(count)]], live=True)
        with CaptureQueriesContext(connection) as captured:
            assert all(client.get(f"/en/baking/{slug}/{n}").status_code == 200 for n in FILES)
        return len(captured)

    assert queries("short", 1) >= queries("long", 6)


def test_a_right_to_left_book_pages_that_way_under_a_name_in_its_script(client, monkeypatch):
    monkeypatch.setitem(LANG_INFO["id"], "bidi", True)
    make_path(slug="خبز", live=True)
    response = client.get("/id/baking/خبز/book.epub")
    assert response["Content-Disposition"].endswith("utf-8''%D8%AE%D8%A8%D8%B2-id.epub")
    files = unzip(response)
    assert b'page-progression-direction="rtl"' in files["package.opf"]
    assert b'<span lang="en" dir="ltr">Bread</span>' in files["title.xhtml"]
