import itertools

import pytest
from bs4 import BeautifulSoup

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.errors import Refused
from articles.models import Article, Status
from readpaths import live
from readpaths.formats.outline import read_outline
from readpaths.models import Guide, Path
from tests.factories import make_article, outline
from tests.needs import sample
from tests.readpaths.exchange.files import ENGLISH, INDONESIAN, bring, draft, state, steps

pytestmark = pytest.mark.django_db


def test_an_outline_becomes_a_path_in_its_own_language_only():
    assert bring(ENGLISH).warnings == []
    document = draft()
    stages = document.pop("stages")
    assert document == {
        "format": "readpaths/1",
        "slug": "bread",
        "source_language": "en",
        "guide": {"slug": "home-baking", "title": {"en": "Home Baking"}},
        "author": {
            "slug": "the-bakery",
            "name": "The Bakery",
            "url": "https://example.org/en/about/",
        },
        "reviewed_on": "2026-03-03",
        "title": {"en": "Bread, in order"},
        "summary": {"en": "From flour to *crust*."},
        "intro": {"en": "Start with [a scale](https://example.org/scale)."},
        "takeaway": {"en": "Time does the work."},
    }
    assert [stage.get("title") for stage in stages] == [{"en": "Dough: the basics"}, None]
    assert stages[0]["steps"][0]["note"] == {"en": "Protein **matters**."}
    assert outline(Path.objects.get()) == [["flour", "water"], ["ovens"]]


def test_a_translation_pairs_by_link_and_never_reorders():
    bring(ENGLISH, publish=True)
    assert bring(INDONESIAN, publish=True).warnings == []
    first = live.find_path("bread", "id").stages[0]
    assert first.title.value == "Adonan"
    assert [(step.article.title.value, step.note.value) for step in first.steps] == [
        ("Tepung", "Protein itu penting."),
        ("Air", "Seberapa basah."),
    ]


def test_a_translation_reports_what_it_cannot_pair():
    bring(ENGLISH)
    result = bring(INDONESIAN.replace("blog/water", "blog/salt"))
    assert result.warnings == ["Line 13: This step matches none of the path's, and was left out."]
    assert (result.steps, Article.objects.count()) == (3, 3)


def test_publishing_a_translation_leaves_other_languages_drafts_alone():
    path = bring(ENGLISH, publish=True).path
    update(SYSTEM, path, {"title": {"en": "Not ready"}})
    bring(INDONESIAN, publish=True)
    assert live.find_path("bread", "en").title.value == "Bread, in order"


@pytest.mark.parametrize(
    "files", list(itertools.permutations([ENGLISH, INDONESIAN])), ids=["en", "id"]
)
def test_importing_twice_changes_nothing(files):
    for text in files:
        bring(text, publish=True)
    before = state()
    for text in files:
        bring(text, publish=True)
    assert state() == before
    assert before[1] == 3


def test_the_source_language_restructures_and_keeps_ids_and_translations():
    bring(ENGLISH)
    bring(INDONESIAN)
    flour, water, _ovens = steps(draft())
    lines = ENGLISH.split("\n")
    moved = next(line for line in lines if "[Water]" in line)
    result = bring("\n".join(moved if "[Ovens]" in x else x for x in lines if x != moved))
    assert steps(draft()) == [flour, water]
    assert outline(result.path) == [["flour"], ["water"]]
    assert "Removed the step “Ovens”." in result.warnings
    assert Article.objects.count() == 3


def test_options_win_over_the_url_line():
    options = {"guide": "food", "slug": "loaf", "title": "Roti", "language": "id"}
    result = bring(ENGLISH, skip_stages=["dough: THE basics"], **options)
    assert (result.path.slug, result.path.guide.slug) == ("loaf", "food")
    assert (result.path.texts("title"), outline(result.path)) == ({"id": "Roti"}, [["ovens"]])


def test_a_dry_run_reports_and_saves_nothing():
    before = state()
    assert bring(ENGLISH, dry_run=True, publish=True).steps == 3
    assert state() == before
    assert not Guide.objects.exists()


def test_relative_links_are_placeholders_until_a_link_base_fills_them():
    text = "# Book\n\n- [Solution](one/solution.md)\n- [Solution](./two/solution.md)\n"
    assert ["--link-base" in warning for warning in bring(text).warnings] == [True]
    before = state()
    bring(text)
    assert state() == before
    assert bring(text, link_base="https://example.org/book").warnings == []
    assert {a.slug: a.texts("url")["en"] for a in Article.objects.all()} == {
        "solution": "https://example.org/book/one/solution.md",
        "two-solution": "https://example.org/book/two/solution.md",
    }


def test_a_relative_link_identifies_only_within_its_path():
    bring("# One\n\n- [Intro](intro.md)")
    bring("# Two\n\n- [Intro](intro.md)")
    assert Article.objects.count() == 2


def test_a_title_updates_a_path_only_if_they_share_links():
    texts = [f"# Basics\n\n- [A](https://example.org/{name})" for name in ("a", "b", "b", "a")]
    assert [bring(text).path.slug for text in texts] == ["basics", "basics-2", "basics-2", "basics"]


def test_a_link_finds_its_article_despite_tracking_and_former_slugs():
    linked = make_article(url={"en": "https://example.org/a"})
    hosted = make_article("Old", body={"en": "Text"}, live=True)
    update(SYSTEM, hosted, {"slug": "new"})
    text = "# P\n\n- [Flour](http://www.example.org/a/?utm_source=x)\n- [Old](http://testserver/id/blog/old/)"
    result = bring(text)
    assert (outline(result.path), result.warnings) == ([[linked.slug, "new"]], [])
    assert Article.objects.get(slug="new").texts("url") == {}


def test_a_missing_title_is_made_up_with_a_warning():
    result = bring("- <https://example.org/sour-dough.html>")
    assert (str(result.path), str(Article.objects.get())) == ("reading list", "Sour dough")
    assert len(result.warnings) == 2


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\xff", {}, "not a text file"),
        (b"", {}, "empty"),
        ("Just some prose.\n\n- and a list", {}, "no list of links"),
        (ENGLISH[: ENGLISH.index("blog/water")], {}, "Line 23: This step's link is broken"),
        (ENGLISH.replace("How wet", "How\0"), {}, "Line 23: .*U\\+0000"),
        (ENGLISH.replace("https://example.org/en/blog/ovens/", "javascript:x()"), {}, "Line 27: "),
        (ENGLISH.replace("org/en/home", "org/fr/home"), {}, "no language “fr”"),
        (ENGLISH, {"guide": "blog"}, "site's own pages"),
        (ENGLISH, {"skip_stages": ["Nope"]}, "no stage “Nope”"),
        (ENGLISH, {"link_base": "docs"}, "--link-base"),
        ("- [A](https://example.org/a)", {"publish": True}, "--guide"),
        ("- [A](a.md)\n" * 2001, {}, "at most 2000 steps"),
        ('{"title": {"en": "A"},\n "stages": [', {}, "Line 2: The JSON is broken"),
        ('{"stages":' + "[" * 200_000, {}, "nested too deeply"),
        ('{"slug": "a", "slug": "b"}', {}, "'slug' twice"),
        ('{"title": {"en": "\\ud800"}}', {}, "/title/en: .*cannot be stored"),
        ("[{}]", {}, "a JSON object"),
        (ENGLISH, {"slug": "a\udcff"}, "/slug: "),
        (ENGLISH.replace("en/home-baking/bread", "en/a%00/b"), {}, "/guide/slug: "),
        ('```json\n{"slug": "a"}\n```', {}, "Line 1: The JSON is broken"),
        (ENGLISH.replace("### Stage 2", "\x1b[32m### Stage 2"), {}, "Line 25: .*U\\+001B"),
    ],
    ids=range(21),
)
def test_a_bad_file_is_refused_and_changes_nothing(content, options, message):
    before = state()
    with pytest.raises(Refused, match=message):
        bring(content, **options)
    assert state() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_read_the_same(encoding):
    text = ENGLISH.replace("How wet", "Café’s water")
    bring(text.replace("\n", "\r\n").encode(encoding))
    before = state()
    bring(text)
    assert state() == before


def test_a_no_break_space_after_a_marker_hides_no_stage_or_step():
    text = ENGLISH.replace("### ", "###\xa0").replace(". [", ".\xa0[")
    assert outline(bring(text).path) == [["flour", "water"], ["ovens"]]


@pytest.mark.parametrize("names", list(itertools.permutations(["en.md", "id.md", "path.json"])))
def test_the_reference_files_make_one_path_in_any_order(names):
    for name in names:
        bring(sample(f"reference/{name}").read_bytes(), publish=True)
    assert Path.objects.get().status == Status.LIVE
    assert Article.objects.filter(status=Status.LIVE).count() == Article.objects.count() == 24
    stages = live.find_path("kubernetes-for-ai", "id").stages
    assert [len(stage.steps) for stage in stages] == [6, 7, 5, 6]
    assert sum(step.article.minutes for stage in stages for step in stage.steps) == 279
    assert {step.note.language for stage in stages for step in stage.steps} == {"id"}


@pytest.mark.parametrize("language", ["en", "id"])
def test_the_reference_outlines_read_alike_as_html_markdown_and_api(client, language):
    for name in ("en.md", "id.md"):
        bring(sample(f"reference/{name}").read_bytes(), publish=True)
    written = read_outline(sample(f"reference/{language}.md").read_text(encoding="utf-8"))
    expected = [(step.title, step.note) for stage in written.stages for step in stage.steps]
    url = f"/{language}/ai-devops/kubernetes-for-ai/"
    twin = read_outline(client.get(f"{url}index.md").text)
    assert [(step.title, step.note) for stage in twin.stages for step in stage.steps] == expected
    api = client.get(f"/api/v1/paths/kubernetes-for-ai/?lang={language}").json()
    assert [(step["article"]["title"], step["note"]) for step in steps(api)] == expected
    page = BeautifulSoup(client.get(url).text, "html.parser").get_text()
    places = [page.index(text) for pair in expected for text in pair]
    assert (len(places), places) == (48, sorted(places))
