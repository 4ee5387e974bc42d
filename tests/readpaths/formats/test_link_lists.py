import random
from contextlib import suppress

import pytest

from readpaths.formats.files import Unreadable
from readpaths.formats.link_lists import read_link_list
from readpaths.formats.outline import read_outline
from readpaths.formats.sources import Source
from tests.exports import BOOKMARKS, OPML, folder

SAFARI = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<HTML><Title>Bookmarks</Title><H1>Bookmarks</H1>
<DT><H3 FOLDED>Favourites</H3>
<DL><p></DL><p>
<DT><A HREF="https://a.example/loose">https://a.example/loose</A>
<DT><H3 id="com.apple.ReadingList">Reading List</H3>
<DL><p><DT><A HREF="https://a.example/later">Later</A></DL><p>
</HTML>"""


def read(text):
    return read_link_list(Source("list", text.encode()))


def shape(outline):
    return [(stage.title, [step.title for step in stage.steps]) for stage in outline.stages]


def test_each_folder_of_bookmarks_is_a_stage_with_its_own_links():
    outline = read(BOOKMARKS)
    assert shape(outline) == [("Tea", ["Leaves & <stems>", "Cups"]), ("Kettles", ["Copper"])]
    leaves = outline.stages[0].steps[0]
    assert (leaves.target, leaves.note) == ("https://a.example/?a=1&b=2", r"Pick \*two\*. Or more.")
    assert (outline.stages[0].summary, outline.title) == ("Hot drinks.", "")
    assert outline.left_out == [12, 13]


def test_safaris_bookmarks_are_found_in_its_zip():
    source = folder({"Bookmarks.html": SAFARI, "Passwords.csv": "Title,URL\nA,https://a.example/"})
    assert shape(read_link_list(source)) == [("", [""]), ("Reading List", ["Later"])]


def test_a_site_is_not_taken_for_the_bookmarks_that_lie_in_it():
    assert read_link_list(folder({"old.html": BOOKMARKS, "index.md": "# Tea"})) is None


def test_opml_leads_to_sites_rather_than_feeds_and_reports_what_has_no_link():
    outline = read(OPML)
    assert (outline.title, shape(outline)) == ("Tea", [("Blogs", ["Vec<T>", "Cast", "Steep it"])])
    steps = outline.stages[0].steps
    assert [step.target.rpartition("/")[2] for step in steps] == ["site", "cast.xml", "steep"]
    assert (steps[0].note, outline.left_out) == ("Weekly.", [7, 8])


@pytest.mark.parametrize("text", [BOOKMARKS, OPML], ids=["bookmarks", "opml"])
def test_a_damaged_list_is_read_or_refused_and_one_cut_short_is_refused(text):
    chance, pieces = random.Random(7), ["", "<", "<![", "<DD>", "</DL>", "<DL>", "<H3>", '"', "&"]
    for _ in range(200):
        at = chance.randrange(60, len(text) - 10)
        with pytest.raises(Unreadable):
            read(text[:at])
        with suppress(Unreadable):
            outline = read(text[:at] + chance.choice(pieces) + text[at + chance.randrange(4) :])
            assert all(stage.steps for stage in outline.stages)


@pytest.mark.parametrize("marker", ["", "- "])
@pytest.mark.parametrize(
    "citation",
    [
        '**[7]** Lu, Y. "**On tea**." Leaf 2 (1760). [[pdf]](https://doi.org/10.1000/t)',
        "[7] Lu, Y., “On tea,” *Leaf*, 1760. doi: 10.1000/t.",
        "Lu, Y. (1760). On tea. *Leaf, 2*(1), 3-9. https://doi.org/10.1000/t",
        "Lu, Y. (1760). *On tea*. Leaf. <https://doi.org/10.1000/t>",
        "**On tea** (1760), Y. Lu [[paper]](https://doi.org/10.1000/t) [[code]](https://a.example/)",
    ],
)
def test_a_citation_is_a_step_under_the_title_of_its_work(marker, citation):
    for gap in ("\n", "\n\n"):
        outline = read_outline(f"## Papers\n\n{marker}{citation}{gap}{marker}{citation}\n")
        assert (shape(outline), outline.left_out) == ([("Papers", ["On tea", "On tea"])], [])
        step = outline.stages[0].steps[0]
        assert step.target == "https://doi.org/10.1000/t"
        assert "1760" in step.note
        assert "[7]" not in step.note


def test_prose_that_ends_in_a_link_is_no_citation():
    prose = 'We wrote "all of it" down: [pdf](https://a.example/all)'
    outline = read_outline(f"# Tea\n\n{prose}\n\n- Brewing [PDF](https://a.example/b)\n")
    assert (outline.intro, shape(outline)) == (prose, [("", ["Brewing"])])


@pytest.mark.parametrize(
    "row",
    [
        "[EN](README.md) | [ID](README.id.md) | [中文](README_zh-CN.md)",
        "[English](../README.md)",
        "[English](https://git.example/tea/blob/main/README.md)",
        "English | [日本語](docs/ja/README.md)",
        "*[Deutsch](https://git.example/tea/README-de.md) ∙ [Add one](https://git.example/1)*",
        "## Translations\n\n- [Español](translations/es/) by Ana\n- [🇫🇷](fr/README.md)",
    ],
)
def test_a_readmes_links_to_its_translations_are_not_a_stage(row):
    outline = read_outline(f"# Tea\n\n{row}\n\n## Leaves\n\n- [Green](https://a.example/)\n")
    assert (shape(outline), outline.intro) == ([("Leaves", ["Green"])], "")


def test_courses_of_languages_and_translated_chapters_are_steps():
    courses = "[Spanish](https://a.example/es/)", "[French](french/README.md)"
    for step in (*courses, "[Pendahuluan](README.id.md)"):
        assert len(read_outline(f"- {step}").stages[0].steps) == 1
