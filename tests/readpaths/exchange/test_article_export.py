import io

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from PIL import Image as Pillow

from articles.actions.images import add_image
from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article, Image
from readpaths.exchange.article_export import article_files
from readpaths.exchange.articles import import_articles
from readpaths.exchange.export import item_document
from readpaths.exchange.options import Options
from readpaths.formats.sources import Source
from tests.factories import make_article, make_author, make_category

pytestmark = pytest.mark.django_db


def exported(fill):
    """The files and the documents of a site that is then emptied again."""
    with transaction.atomic():
        fill()
        result = dict(article_files()), documents()
        transaction.set_rollback(True)
    return result


def documents():
    return [item_document(article) for article in Article.objects.order_by("slug")]


def load(files, **options):
    source = Source("export", None, tuple(files), files.get)
    return import_articles(SYSTEM, source, Options(**options))


def make_illustrated():
    stream = io.BytesIO()
    Pillow.new("RGB", (8, 6), "red").save(stream, "JPEG", quality=40)
    return make_article("Crust", body={"en": f"![Red]({add_image(SYSTEM, stream).url})"})


def fill_site():
    make_article(
        {"id": "Tepung: 1.10", "en": "No"},
        slug="readme",
        source_language="id",
        summary={"id": "Satu\n\n---\ndua"},
        body={"id": "# Tepung: 1.10\n\n{{< note >}} {% if a %}\n\n\n\n<!-- b --> [c](linked.md)"},
        author=make_author("Bakers", url="https://example.org/us", bio={"id": "Kami"}),
        category=make_category({"en": "Basics", "id": "Dasar"}, slug="first"),
        minutes=7,
        date="2999-01-02",
        live=True,
    )
    linked = make_article("Linked", live=True)
    update(SYSTEM, linked, {"title": {"id": "Tautan"}, "url": {"id": "https://example.org/id"}})
    make_article({"en": "Salt", "id": "Garam"}, live=True)
    make_article("Unfinished", body={"en": "Soon"})
    make_article("Placeholder", url={})


def test_an_export_rebuilds_the_articles_in_an_empty_site():
    files, before = exported(fill_site)
    load(files, publish=True)
    assert documents() == before
    assert not load(files).changed
    live = Article.objects.exclude(status="draft")
    assert {article.slug for article in live} == {"readme", "linked", "salt"}
    assert b"draft: true" in files["linked.id.md"]
    assert dict(article_files()) == files


def test_an_export_changes_nothing_on_its_own_site():
    make_illustrated()
    assert not load(dict(article_files())).changed
    assert Image.objects.count() == 1


def test_images_come_along(settings, tmp_path):
    files, _before = exported(make_illustrated)
    settings.MEDIA_ROOT = tmp_path / "elsewhere"
    load(files)
    assert Article.objects.get().body_en == f"![Red]({Image.objects.get().url})"


PIECES = ["---\n", "\n", "    ", "{{ x }}", "{% y %}", "# ", "`", "\x1b", "\x85", "null", ": ", "'"]
CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0")
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(CHARACTERS, max_size=4), max_size=8).map("".join)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(title=TEXTS, summary=TEXTS, body=TEXTS)
@example(title="", summary="null", body="    code\x1b\n")
def test_any_text_comes_back_unchanged(title, summary, body):
    values = {"slug": "any", "summary": {"en": summary}, "body": {"en": body}}
    files, before = exported(lambda: make_article(f"A{title}", **values))
    assert exported(lambda: load(files))[1] == before


def test_the_command_writes_all_files_or_none_and_overwrites_nothing(tmp_path):
    make_article("Flour"), make_article("Water")
    (folder := tmp_path / "out").mkdir()
    (folder / "water.en.md").write_text("Mine")
    with pytest.raises(CommandError, match=r"water\.en\.md cannot be written"):
        call_command("export_articles", str(folder))
    assert [file.read_text() for file in folder.iterdir()] == ["Mine"]
    call_command("export_articles", str(folder / "new"))
    assert {f.name: f.read_bytes() for f in (folder / "new").iterdir()} == dict(article_files())


def test_a_heading_keeps_its_own_id_also_when_it_becomes_the_title():
    load({"rye.md": b"# Rye {#top}\n\nText\n\n## Load {#formula}\n"})
    article = Article.objects.get()
    assert (article.title, article.body) == (
        "Rye",
        '<a id="top"></a>\n\nText\n\n## Load {#formula}',
    )
