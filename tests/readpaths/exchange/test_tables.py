import csv
import io

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from articles.actors import SYSTEM
from articles.errors import Refused
from articles.models import Article
from readpaths.exchange.articles import import_articles
from readpaths.exchange.export import path_document
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_document, import_source
from readpaths.exchange.tables import is_table
from readpaths.formats.sources import Source, from_bytes, from_disk
from readpaths.web.exports import export_path
from tests.needs import sample

pytestmark = pytest.mark.django_db

LIST = """Section,Name,Link,Why,Minutes,title_id,title_fi,Rating
Dough,Flour,https://example.org/flour/,Protein.,12 min,Tepung,Jauho,5
,,www.example.org/water/,,,,,
Oven,Heat,heat.html,,,,,
Total,,,,12,,,
"""


def imported(text, **options):
    return import_source(SYSTEM, from_bytes("bread.csv", text.encode()), Options(**options))


def titles(path, code="en"):
    stages = path_document(path)["stages"]
    return [[step["article"]["title"].get(code) for step in stage["steps"]] for stage in stages]


def test_a_list_becomes_a_path_and_importing_it_again_changes_nothing():
    first = imported(LIST)
    before = path_document(first.path)
    assert titles(first.path) == [["Flour", "Water"], ["Heat"]]
    step = before["stages"][0]["steps"][0]
    assert (step["note"], step["article"]["minutes"]) == ({"en": "Protein."}, 12)
    for word in ("“Rating”", "no language “fi”", "its name is used", "lines: 5", "--link-base"):
        assert sum(word in warning for warning in first.warnings) == 1
    assert path_document(imported(LIST).path) == before
    imported(LIST, link_base="https://example.org/")
    assert Article.objects.get(slug="heat").texts("url") == {"en": "https://example.org/heat.html"}
    assert Article.objects.count() == 3


def test_options_apply_and_a_translation_never_restructures():
    path = imported(LIST, title="Loaves", slug="loaf", guide="baking", skip_stages=["oven"]).path
    assert (str(path), path.slug, path.guide.slug) == ("Loaves", "loaf", "baking")
    path = imported("judul,url\nAir,https://example.org/water", slug="loaf", language="id").path
    assert titles(path, "id") == [["Tepung", "Air"]]
    assert path.texts("title") == {"en": "Loaves"}


def test_a_problem_names_its_row_and_nothing_is_saved():
    with pytest.raises(Refused, match="Line 4: "):
        imported("title,url\nA,https://example.org/a\n\nB,javascript:alert(1)")
    with pytest.raises(Refused, match="no language “fi”"):
        imported("title (fi)\nJauho")
    with pytest.raises(Refused, match="no row"):
        imported("title,url\n")
    assert not Article.objects.exists()


@pytest.mark.parametrize("date", ["31 Jan 2024", '"January 31, 2024"', "31/1/2024"])
def test_a_date_is_read_as_typed(date):
    imported(f"title,date\nFlour,{date}")
    assert str(Article.objects.get().date) == "2024-01-31"


def test_the_same_rows_import_as_articles():
    text = "title,url,note,category,title (id)\nFlour,https://example.org/flour,Why.,Basics,Tepung"
    for _time in range(2):
        import_articles(SYSTEM, Source("list.csv", text.encode()), Options())
    article = Article.objects.get()
    assert article.texts("title") == {"en": "Flour", "id": "Tepung"}
    assert (article.texts("summary"), str(article.category)) == ({"en": "Why."}, "Basics")


def test_a_table_alone_in_a_folder_is_read(tmp_path):
    (tmp_path / "part_0.csv").write_text(LIST)
    (tmp_path / "notes.json").write_text("[]")
    assert import_source(SYSTEM, from_disk(tmp_path), Options(title="Saved")).steps == 3


def test_the_samples():
    for name, stages, steps in (("reference/path.csv", 4, 24), ("csv/pocket/pocket.csv", 1, 7)):
        result = imported(sample(name).read_text(), title=name)
        assert (result.stages, result.steps) == (stages, steps)
    assert titles(result.path)[0][-1].endswith("les humains et les élépha")
    assert not is_table(from_disk(sample("reference/id-page.txt")))


def without_ids(document):
    for stage in document["stages"]:
        for node in (stage, *stage["steps"]):
            del node["id"]
    return document


PIECES = [*"=+-@',;\"aé東", " b", "\nc", "title", '=HYPERLINK("https://example.org","x")']
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
lines = words.map(lambda text: " ".join(text.split()))
names = st.fixed_dictionaries({"en": lines, "id": lines})
prose = st.dictionaries(st.sampled_from(["en", "id"]), words | st.just("= long " * 5000))
short = st.dictionaries(st.sampled_from(["en", "id"]), words)
articles = st.fixed_dictionaries(
    {"title": names, "body": prose},
    optional={
        "minutes": st.integers(1, 99),
        "date": st.just("2026-02-01"),
        "category": st.fixed_dictionaries({"name": names}),
        "author": st.fixed_dictionaries({"name": lines, "bio": short}),
    },
)
steps = st.lists(st.fixed_dictionaries({"article": articles, "note": short}), max_size=2)
stage_titles = names | st.sampled_from([{}, {"en": "Same"}])
stages = st.fixed_dictionaries({"title": stage_titles, "summary": short, "steps": steps})
documents = st.fixed_dictionaries(
    {
        "title": names,
        "intro": short,
        "source_language": st.sampled_from(["en", "id"]),
        "guide": st.fixed_dictionaries({"title": names}),
        "stages": st.lists(stages, max_size=3),
    }
)


@settings(derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck))
@given(documents)
def test_an_export_holds_no_formula_and_imports_into_an_empty_site_unchanged(document):
    with transaction.atomic():
        path = import_document(SYSTEM, document).path
        before, text = path_document(path), export_path(path, "csv")
        transaction.set_rollback(True)
    assert text.startswith("\ufeff")
    for row in csv.reader(io.StringIO(text[1:])):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) or cell[32_767:] for cell in row)
    with transaction.atomic():
        after = path_document(imported(text).path)
        transaction.set_rollback(True)
    assert without_ids(after) == without_ids(before)
