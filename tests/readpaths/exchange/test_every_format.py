"""Each kind of file, through both commands and the admin's Import screen."""

import io
import json
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from articles.actors import SYSTEM
from articles.errors import Refused
from articles.models import Article
from readpaths.exchange.articles import import_articles
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import from_bytes
from readpaths.models import Import
from tests.blogs import post, rss, wordpress
from tests.exports import BOOKMARKS, OPML, folder, ghost, substack, zipped
from tests.readpaths.exchange.files import bring, draft, state, steps

pytestmark = pytest.mark.django_db

OUTLINE = "# Tea\n\n- [Green](https://a.example/)\n"
DOCUMENT = json.dumps({"format": "readpaths/1", "title": {"en": "Tea"}, "stages": []})
PROSE = "Leaves in water. " * 200
PATHS = {
    "outline.txt": OUTLINE,
    "path.json": DOCUMENT,
    "path.zip": zipped({"path.json": DOCUMENT, "media.json": "{}"}),
    "bookmarks.html": BOOKMARKS,
    "safari.zip": zipped({"Bookmarks.html": BOOKMARKS, "History.json": "{}"}),
    "feeds.opml": OPML,
    "feeds.zip": zipped({"feeds.opml": OPML}),
}
ARTICLES = {
    "post.md": "---\ntitle: Tea\n---\nWords.",
    "posts.zip": zipped({"a.md": "# A\n\nWords.", "b.md": "# B\n\nWords."}),
    "feed.xml": rss("<title>A</title><link>/a</link>"),
    "wordpress.xml": wordpress(post(1, "A")),
    "wordpress.zip": zipped({f"{n}.xml": wordpress(post(n, "A")) for n in (1, 2)}),
    "ghost.json": ghost({}),
    "ghost.zip": zipped({"data/a.json": ghost({}), "themes/a/README.md": "# A"}),
    "substack.zip": zipped(substack({})),
}
NEITHER = {
    "sitemap.xml": '<?xml version="1.0"?><urlset/>',
    "empty-feed.xml": rss(),
    "cut-feed.xml": rss("<title>A</title>")[:-9],
    "empty.opml": "<opml><body/></opml>",
    "empty-bookmarks.html": BOOKMARKS.replace("https:", "file:"),
    "page.html": "<!doctype html><p>Words.</p>",
    "package.json": '{"name": "tea", "version": 1}',
    "empty-ghost.json": ghost(),
    "posts.csv": substack({})["posts.csv"],
    "words.txt": "Some words.",
    "essay.txt": f"{PROSE}\n\n{OUTLINE[7:]}",
    "papers.bib": "@book{lu, title={On tea}}",
    "photo.png": b"\x89PNG\r\n\x1a\n\0\0",
}
FILES = {
    name: content if isinstance(content, bytes) else content.encode()
    for name, content in (PATHS | ARTICLES | NEITHER).items()
}
COMMANDS = {"import_path": import_source, "import_articles": import_articles}


def refusal(command, name):
    try:
        COMMANDS[command](SYSTEM, from_bytes(name, FILES[name]), Options())
    except Refused as error:
        return str(error)
    return ""


@pytest.mark.parametrize("name", FILES)
def test_a_refusal_names_the_other_command_only_if_that_takes_the_file(name):
    refusals = {command: refusal(command, name) for command in COMMANDS}
    taker = "import_path" if name in PATHS else "import_articles" if name in ARTICLES else None
    for command, message in refusals.items():
        assert bool(message) == (command != taker)
        assert [each for each in COMMANDS if each in message] == (
            [taker] if taker and message else []
        )


@pytest.mark.parametrize("name", PATHS | ARTICLES)
def test_the_import_screen_previews_each_format_as_what_it_is(admin_client, name):
    file = SimpleUploadedFile(name, FILES[name])
    page = admin_client.post("/admin/import/", {"file": file}, follow=True)
    assert Import.objects.get().is_articles == (name in ARTICLES)
    assert page.context["report"]["refusal"] == ""


@pytest.mark.parametrize("name", PATHS | ARTICLES)
def test_importing_again_changes_nothing(name):
    command = "import_path" if name in PATHS else "import_articles"
    refusal(command, name)
    before = state()
    assert (refusal(command, name), state()) == ("", before)


def test_only_public_posts_are_published_and_two_may_share_a_title():
    source = from_bytes("a.zip", zipped(substack({}, {}, {"audience": "only_paid"})))
    import_articles(SYSTEM, source, Options(publish=True))
    live = {article.slug: article.is_live for article in Article.objects.all()}
    assert live == {"cup-1": True, "cup-2": True, "cup-3": False}


def test_a_stage_is_one_however_its_accents_are_spelt():
    result = bring("stage,title\nTh\u00e9,Green\nThe\u0301,Black\n")
    assert (result.stages, result.steps) == (1, 2)


def test_a_zotero_sheet_gives_abstracts_links_from_dois_and_one_warning_on_dates():
    crowd = "; ".join(f"Picker{n}, Ana" for n in range(60))
    result = bring(
        "Key,Author,Title,DOI,Url,Abstract Note,Date,Manual Tags\n"
        'A,"Lu, Yu",On tea,10.1000/a,https://a.example/,Of leaves.,1760-05,green; hot\n'
        f'B,"{crowd}",On pots,10.1000/b<1>#,,Of clay.,1761-00-00,\n'
    )
    tea, pots = (step["article"] for step in steps(draft()))
    assert (tea["url"], tea["summary"]) == ({"en": "https://a.example/"}, {"en": "Of leaves."})
    assert [tag["slug"] for tag in tea["tags"]] == ["green", "hot"]
    assert pots["url"] == {"en": "https://doi.org/10.1000/b%3C1%3E%23"}
    assert pots["author"]["name"] == "Picker0, Ana et al."
    for words in ("Line 3: Shortened the column “author”", "dates", "(line 2), “1761-00-00”"):
        assert sum(words in warning for warning in result.warnings) == 1


def test_a_strict_workbook_is_refused_with_the_remedy():
    openpyxl.Workbook().save(stream := io.BytesIO())
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006"
    with zipfile.ZipFile(stream) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    strict = {k: v.replace(usual, b"purl.oclc.org/ooxml/spreadsheetml") for k, v in parts.items()}
    with pytest.raises(Refused, match=r"Strict Open XML\. Save it as"):
        bring(zipped(strict))


def test_a_step_into_a_section_of_a_page_is_reported():
    summary = "- [Tea](tea.md)\n- [Green](tea.md#green)\n"
    result = bring(zipped({"SUMMARY.md": summary, "tea.md": "# Tea\n\n## Green\n\nA"}))
    assert sum("“tea.md#green”" in warning for warning in result.warnings) == 1


@pytest.mark.parametrize(("name", "advice"), [("a.md", 1), ("a.png", 0)])
def test_a_folder_without_an_outline_names_the_other_command_only_if_it_helps(name, advice):
    with pytest.raises(Refused, match="no outline") as refusal:
        import_source(SYSTEM, folder({name: "Words.", f"b{name}": "More."}), Options())
    assert str(refusal.value).count("import_articles") == advice
