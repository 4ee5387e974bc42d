import io
import shutil

import pytest
from django.core.management import call_command
from PIL import Image

from articles.actors import SYSTEM
from articles.errors import Refused
from articles.models import Article, Status
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import from_disk
from tests.factories import outline
from tests.needs import sample
from tests.readpaths.exchange.files import bring, state

pytestmark = pytest.mark.django_db

SUMMARY = """\
# Summary

- [Flour](flour.md)
  - [Solution](one/solution.md)
  - [Solution](two/solution.html)
  - [Rye](flour.md#rye)
- [Ovens](ovens.md)
"""
BOOK = {
    "book.toml": '[book]\ntitle = "Bread"\n',
    "README.md": "- [Build it](https://example.org/build)",
    "src/SUMMARY.md": SUMMARY,
    "src/flour.md": "# Flour\n\n![Sack](sack.png) Then [solve it](two/solution.md).",
    "src/one/solution.md": "---\ndraft: true\n---\nFirst.",
    "src/two/solution.md": "Second.",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def book(tmp_path):
    folder = write(tmp_path / "book", BOOK)
    Image.new("RGB", (8, 8)).save(folder / "src/sack.png")
    return folder


def take(place, **options):
    return import_source(SYSTEM, from_disk(place), Options(**options))


def test_a_books_pages_become_hosted_articles_once(book, tmp_path):
    result = take(book, guide="baking", publish=True)
    assert str(result.path) == "Bread"
    assert outline(result.path) == [["flour", "solution", "two-solution", "flour"], ["ovens"]]
    body = Article.objects.get(slug="flour").texts("body")["en"]
    assert body.startswith("![Sack](/media/")
    assert body.endswith("[solve it](/en/blog/two-solution/).")
    live = Article.objects.filter(status=Status.LIVE).values_list("slug", flat=True)
    assert set(live) == {"flour", "two-solution"}
    before = state()[:3]
    archive = shutil.make_archive(tmp_path / "copy", "zip", book)
    call_command("import_path", archive, stdout=io.StringIO(), stderr=io.StringIO())
    take(book / "src/SUMMARY.md", title="Bread")
    assert state()[:3] == before


def test_pages_and_a_link_base_fill_placeholders(book):
    bring(SUMMARY.replace("  - [Rye](flour.md#rye)\n", ""), title="Bread")
    sections, drafts = take(book, link_base="https://example.org/").warnings
    assert "A step is a whole page" in sections
    assert drafts.startswith("Kept as drafts:\nsrc/one/solution.md")
    linked = {a.slug: bool(a.texts("url")) for a in Article.objects.all() if not a.is_placeholder}
    assert linked == {"flour": False, "solution": False, "two-solution": False, "ovens": True}


def test_a_translated_book_adds_its_text_by_file(book, tmp_path):
    before = outline(take(book).path)
    files = {"README.md": "# Roti\n- [Oven](ovens.md)\n- [Tepung](flour.md)", "flour.md": "Halus."}
    result = take(write(tmp_path / "id", files), slug="bread", language="id")
    assert outline(result.path) == before
    assert Article.objects.get(slug="flour").texts("body")["id"] == "Halus."


def test_a_folder_needs_one_clear_outline(tmp_path):
    folder = write(tmp_path / "notes", {"README.md": "Hello.", "other.md": "Words."})
    with pytest.raises(Refused, match=r"no outline.*import_articles"):
        take(folder)
    assert take(write(folder, {"plan.md": "- [A](other.md)"})).steps == 1
    with pytest.raises(Refused, match=r"Several.*again\.md, plan\.md"):
        take(write(folder, {"again.md": "- [A](other.md)"}))


def test_a_link_out_of_the_folder_reads_nothing(tmp_path):
    write(tmp_path, {"private.md": "Mine.", "book/README.md": "- [A](../private.md)"})
    take(tmp_path / "book")
    assert Article.objects.get().is_placeholder


@pytest.mark.parametrize(
    "text",
    [
        "<rss><channel><item><link>https://example.org/</link></item></channel></rss>",
        "# Rye\n\nIt is dark.",
        "---\ntitle: Rye\n---\n" + "It is dark. " * 30 + "\n\n- [More](https://example.org/)",
    ],
    ids=["feed", "article", "article with links"],
)
def test_articles_are_sent_to_their_own_command(text):
    with pytest.raises(Refused, match="import_articles"):
        bring(text)


def test_stages_are_skipped_by_number_and_a_long_intro_is_shortened():
    text = "# T\n\n" + "Words.\n\n" * 3000 + "## A\n- [a](a)\n## A\n- [b](b)\n## A\n- [c](c)"
    result = bring(text, title="T", skip_stages=[1, "3"])
    assert outline(result.path) == [["b"]]
    assert result.warnings[0].startswith("Shortened")


def test_the_samples_with_odd_links_import():
    for name in ("ossu-cs/README.md", "free-books-ar/free-programming-books-ar.md"):
        assert take(sample(f"outline/{name}")).steps >= 26
    with pytest.raises(Refused, match="no list of links"):
        take(sample("reference/id-page.txt"))


def test_another_untitled_book_does_not_replace_the_first(tmp_path):
    def summary(name):
        files = {"SUMMARY.md": f"- [Start](README.md)\n- [More]({name}.md)", "README.md": name}
        return write(tmp_path / name, files) / "SUMMARY.md"

    slugs = [take(summary(name)).path.slug for name in ("bees", "cats", "bees", "cats")]
    assert slugs == ["summary", "summary-2"] * 2
    assert Article.objects.count() == 4


def test_a_files_name_does_not_replace_a_title_that_was_given(tmp_path):
    folder = write(tmp_path / "bees", {"SUMMARY.md": "- [Hive](hive.md)", "hive.md": "Wood."})
    first = take(folder, title="Bees!")
    again = take(folder)
    assert (again.path, str(again.path), again.warnings) == (first.path, "Bees!", [])
