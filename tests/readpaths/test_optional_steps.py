"""Optional steps, from the draft to each output and back."""

import io
import json
import re
import zipfile

import pytest
from django.conf import settings as project
from django.utils import translation

from articles.actors import SYSTEM
from articles.models import Revision, Status
from readpaths import live
from readpaths.actions.outline import steps_of, update_step
from readpaths.actions.publish import publish_path, unpublish
from readpaths.exchange.export import path_document
from readpaths.exchange.table_export import path_table
from readpaths.formats.optional_marks import WORDS
from readpaths.formats.outline import read_outline
from readpaths.models import Path
from readpaths.web.twins import path_twin
from tests.editing import soup
from tests.factories import fresh, make_article, make_path
from tests.readpaths.exchange.files import bring, state

pytestmark = pytest.mark.django_db

BREAD = "/en/baking/bread/"


def mark(path, *numbers):
    for number, step in enumerate(steps_of(path), 1):
        update_step(SYSTEM, path, step.uuid, {"optional": number in numbers})


def marked(path=None):
    return [n for n, step in enumerate(steps_of(path or Path.objects.get()), 1) if step.optional]


@pytest.fixture
def bread():
    times = {"Flour": 10, "Rye": 20, "Water": 5}
    path = make_path(stages=[[make_article(name, minutes=times[name]) for name in times]])
    mark(path, 2)
    return publish_path(SYSTEM, fresh(path))


def test_every_output_marks_it(bread, client):
    page = soup(client.get(BREAD))
    assert [step["id"] for step in page.select(".step:has(.optional)")] == ["step-2"]
    graph = json.loads(page.select_one("[type='application/ld+json']").text)["@graph"]
    items = graph[0]["mainEntity"]["itemListElement"]
    assert [item.get("description") for item in items] == [None, "Optional", None]
    for url in (BREAD, "/en/"):
        assert "35 min (15 min without optional steps)" in " ".join(
            soup(client.get(url)).text.split()
        )
    first, second = (soup(client.get(f"{BREAD}{slug}/")) for slug in ("flour", "rye"))
    assert not first.select(".page-head > .eyebrow .optional")
    assert second.select(".page-head > .eyebrow .optional")
    assert "Optional" in first.select_one("a[rel=next]").text
    for file in ("index.md", "full.md"):
        text = client.get(BREAD + file).text
        assert text.count("(Optional)") == 1
        assert re.search(r"2\. \[Rye\]\(\S+\) \(Optional\)", text)
    assert client.get("/id/baking/bread/feed.xml").text.count('label="Opsional"') == 1
    book = zipfile.ZipFile(io.BytesIO(client.get(f"{BREAD}book.epub").getvalue()))
    files = {name.split("/")[-1] for name in book.namelist() if b"Optional" in book.read(name)}
    assert files == {"contents.xhtml", "step-2.xhtml"}


def test_the_apis_totals_keep_their_meaning_and_follow_the_visible_steps(bread, client):
    def totals():
        keys = ("article_count", "minutes", "optional_count", "required_minutes")
        whole, (card,) = client.get("/api/v1/paths/bread/").json(), live.paths("en")
        assert card.counted_ids == live.find_path("bread", "en").counted_ids
        listed = client.get("/api/v1/paths/").json()["results"][0]
        assert [listed[key] for key in keys] == [whole[key] for key in keys]
        return [whole[key] for key in keys], [s["optional"] for s in whole["stages"][0]["steps"]]

    assert totals() == ([3, 35, 1, 15], [False, True, False])
    mark(bread, 1, 2, 3)
    publish_path(SYSTEM, fresh(bread), ["id"])
    assert totals() == ([3, 35, 1, 15], [False, True, False])
    unpublish(SYSTEM, steps_of(bread)[0].article)
    assert totals() == ([2, 25, 1, 5], [True, False])


def test_a_snapshot_without_the_field_is_read_and_is_no_change(client):
    path = make_path(live=True)
    for revision in Revision.objects.filter(pk=path.live.revision_id):
        for step in revision.content["stages"][0]["steps"]:
            del step["optional"]
        Revision.objects.filter(pk=revision.pk).update(content=revision.content)
    assert "ptional" not in client.get(BREAD).text
    mark(path, 1)
    assert fresh(path).status != Status.LIVE
    mark(path)
    assert fresh(path).status == Status.LIVE


def test_the_word_of_every_catalogue_is_read_back():
    folders = (project.TEMPLATES_DIR.parent / "readpaths/web/locale").iterdir()
    for code in (folder.name for folder in folders):
        with translation.override(code):
            word = translation.gettext("Optional")
        assert word.casefold() in WORDS
        assert code == "de" or word != "Optional"
        bring(f"1. [A](https://example.org/{code}) ({word})", slug=f"outline-{code}")
        bring(f"title,{word}\nA {code},x\nB {code},\n", slug=f"table-{code}")
    assert [marked(path) for path in Path.objects.all()] == [[1]] * 14


@pytest.mark.parametrize(
    ("text", "optional", "note"),
    [
        ("- {} (optional): Why", True, "Why"),
        ("- **{}** *(Optional)* - Why", True, "Why"),
        ("- [ ] **Optional:** {}", True, ""),
        ("- [optional] {}: Why", True, "Why"),
        ("| Read | Optional |\n|-|-|\n| {} | yes |", True, ""),
        ("| Read | Optional |\n|-|-|\n| {} | in May |", False, "Optional: in May"),
        ("- {}: (optional) types", False, "(optional) types"),
        ("- {} (optional chaining)", False, "(optional chaining)"),
        ("- Optional: types, see {}", False, "Optional: types, see A"),
    ],
)
def test_a_mark_is_told_from_a_note(text, optional, note):
    (step,) = read_outline(text.format("[A](https://example.org/)")).stages[0].steps
    assert (step.title, step.optional, step.note) == ("A", optional, note)


@pytest.mark.parametrize(
    ("export", "yes", "no"),
    [
        (lambda path: path_twin(live.find_path(path.slug, "en"), "en"), " (Optional)", ""),
        (path_table, '"yes"', '""'),
        (lambda path: json.dumps(path_document(path)), '"optional": true', '"optional": false'),
    ],
)
def test_an_export_comes_back_and_its_changes_merge_with_an_editors(bread, export, yes, no):
    text, before = export(bread), state()
    assert text.count(yes) == 1
    bring(text)
    assert state() == before
    bring(text, slug="copy")
    assert marked(Path.objects.get(slug="copy")) == [2]
    mark(bread, 2, 3)
    assert not bring(text.replace(yes, no)).conflicts
    assert marked(bread) == [3]


def test_only_the_source_language_and_clear_words_change_it(bread):
    bring(path_twin(live.find_path("bread", "id"), "id").replace(" (Opsional)", ""))
    warnings = bring(path_table(bread).replace("yes", "perhaps")).warnings
    assert warnings == ["Line 3: Left out “perhaps” in the column “optional”. Write yes or no."]
    assert marked() == [2]


def test_a_readme_that_loses_its_last_mark_clears_it():
    text = "# Links\n\n- [A](https://example.org/a) (optional)\n- [B](https://example.org/b)"
    bring(text)
    assert marked() == [1]
    bring(text.replace(" (optional)", ""))
    assert marked() == []
