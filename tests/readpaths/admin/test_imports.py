import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from articles.models import Article, Revision
from readpaths.actions.outline import add_step
from readpaths.exchange import preview, progress, shelf, waiting
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import from_bytes
from readpaths.jobs import heartbeat
from readpaths.jobs.imports import run_import
from readpaths.models import Import, Path, UploadPart
from tests.editing import admin_url, client_as, messages, soup
from tests.factories import fresh, make_article, make_guide, make_path, outline

pytestmark = pytest.mark.django_db

START = "/admin/import/"
FEED = b"<rss><channel><item><title>Rye</title><link>https://example.org/</link></item></channel></rss>"
OUTLINE = """# Bread

## Part

- [Flour \\<b>](https://example.org/flour)
- [Water](water.md)

## Part

- [Salt](https://example.org/salt)
"""


@pytest.fixture
def writer(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return client_as("Writer")


def paste(client, text=OUTLINE):
    return client.post(START, {"text": text}, follow=True)


def upload(client, name, data):
    return client.post(START, {"file": SimpleUploadedFile(name, data)}, follow=True)


def send(client, page, **changes):
    form = soup(page).select_one("#import-form")
    data = {tag["name"]: tag.get("value", "") for tag in form.select("input:not([type=checkbox])")}
    data |= {tag.parent["name"]: tag["value"] for tag in form.select("option[selected]")}
    data |= {tag["name"]: tag.text for tag in form.select("textarea")}
    data["stages"] = [tag["value"] for tag in form.select("[name=stages][checked]")]
    return client.post(page.request["PATH_INFO"], data | changes, follow=True)


def rows(page):
    return [" ".join(tag.text.split()) for tag in soup(page).select("main .rows li")]


def posts(*names, words="About"):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in names:
            archive.writestr(f"{name}.md", f"---\ntitle: {name}\n---\n{words} {name}.\n")
    return stream.getvalue()


def work():
    job = DBTaskResult.objects.ready().get()
    run_import.call(*job.args_kwargs["args"])
    job.set_successful(None)
    return job


def test_an_outline_is_previewed_adjusted_and_imported_as_a_draft(writer):
    guide, page = make_guide(), paste(writer)
    assert rows(page) == ["Flour <b> New", "Water New", "Salt New"]
    assert "“Link base”" in messages(page)[0]
    assert "--" not in messages(page)[0]

    choices = {"title": "Loaf", "guide": guide.slug, "link_base": "https://example.org/"}
    page = send(writer, page, stages=["1"], language="id", **choices)
    assert rows(page) == ["Flour <b> New", "Water New", "Salt"]
    assert (messages(page), Path.objects.count(), Article.objects.count()) == ([], 0, 0)

    for _click in range(2):
        assert "nothing was published" in send(writer, page, confirm="").text
    path = Path.objects.get()
    assert (str(path), path.guide, path.source_language, path.is_live) == (
        "Loaf",
        guide,
        "id",
        False,
    )
    assert Article.objects.count() == 2


def test_an_update_is_put_into_words_and_changes_nothing_until_confirmed(writer):
    send(writer, paste(writer), confirm="")
    before = outline(Path.objects.get())
    page = paste(writer, OUTLINE + "- [Yeast](https://example.org/yeast)\n")
    assert rows(page)[-2:] == ["Salt Already here", "Yeast New"]
    assert "Yeast" in soup(page).select_one(".changes").text
    assert outline(Path.objects.get()) == before

    result = send(writer, page, confirm="")
    assert "undone from History" in result.text
    assert reverse("admin:path_history", args=[Path.objects.get().pk]) in result.text


def test_a_refusal_keeps_the_text_and_other_text_is_previewed_before_it_is_imported(writer):
    assert "Either choose" in writer.post(START, {}).text
    page = send(writer, paste(writer, '{"title": '), confirm="")
    assert "JSON" in messages(page)[0]
    assert soup(page).textarea.text.strip() == '{"title":'

    page = send(writer, page, text=OUTLINE, confirm="")
    page = send(writer, page, link_base="nowhere", stages=["2"], confirm="")
    assert soup(page).select_one("#id_link_base[aria-invalid]")
    assert [tag["value"] for tag in soup(page).select("[name=stages][checked]")] == ["2"]
    assert not Path.objects.exists()


def test_bad_files_are_refused_as_either_kind(writer):
    for data in (b"\0\1\2", posts("Rye")[:40], b"<rss", b'{"stages": [3]}'):
        for kind in ("path", "articles"):
            page = send(writer, upload(writer, "bad", data), kind=kind, confirm="")
            assert soup(page).select(".message.error"), (data, kind)


def test_an_upload_is_nobody_elses(writer, admin_client):
    page = paste(writer)
    assert admin_client.get(page.request["PATH_INFO"]).status_code == 404
    assert send(admin_client, page, confirm="").status_code == 404
    assert rows(admin_client.get(START)) == []


def test_articles_are_told_by_content_and_come_back_from_their_export(writer):
    page = upload(writer, "posts.zip", posts("Rye", "Spelt"))
    assert (rows(page), Article.objects.count()) == (["Rye New", "Spelt New"], 0)
    send(writer, page, confirm="")

    url = reverse("admin:articles_export")
    assert url in writer.get(admin_url(Article, "changelist")).text
    page = upload(writer, "articles.zip", writer.get(url).getvalue())
    assert rows(page) == ["Rye Already here", "Spelt Already here"]


def test_a_big_import_is_only_read_for_its_preview_and_runs_once_as_its_editor(writer, monkeypatch):
    monkeypatch.setattr(preview, "BIG_COUNT", 1)
    with CaptureQueriesContext(connection) as queries:
        page = paste(writer)
    assert not [q for q in queries if 'INSERT INTO "articles' in q["sql"]]
    assert rows(page) == ["Flour <b>", "Water", "Salt"]

    for _click in range(2):
        assert "No job worker" in send(writer, page, stages=["1"], confirm="").text
    heartbeat.beat("worker")
    progress.note(Import.objects.get(), 1, 2)
    running = writer.get(page.request["PATH_INFO"])
    assert (messages(running), soup(running).progress["value"]) == ([], "1")

    run_import.call(*work().args_kwargs["args"])
    assert "nothing was published" in writer.get(page.request["PATH_INFO"]).text
    assert Revision.objects.filter(kind="path").last().user == Import.objects.get().user
    assert Article.objects.count() == 2


def test_a_job_that_crashes_or_is_refused_says_so_and_can_be_tried_again(writer, monkeypatch):
    monkeypatch.setattr(preview, "BIG_COUNT", 1)
    page = upload(writer, "posts.zip", posts("Rye", "Spelt"))
    send(writer, page, confirm="")
    DBTaskResult.objects.get().set_failed(RuntimeError())
    page = writer.get(page.request["PATH_INFO"])
    assert "went wrong" in messages(page)[0]

    send(writer, page, confirm="")
    waiting.discard_file(Import.objects.get())
    work()
    assert "no longer here" in messages(writer.get(page.request["PATH_INFO"]))[0]


def test_old_uploads_are_pruned(writer):
    paste(writer)
    Import.objects.update(updated_at=timezone.now() - datetime.timedelta(days=2))
    recent = paste(writer).context["upload"]
    UploadPart.objects.update(kept_at=timezone.now() - datetime.timedelta(days=2))
    waiting.discard_old_uploads()
    assert list(Import.objects.all()) == [recent]
    assert [part.name for part in UploadPart.objects.all()] == [str(recent.pk)]


@pytest.mark.parametrize("data", [b"", b"1234", b"\0\xff3456789"])
def test_an_upload_comes_back_whole_however_it_was_split(db, monkeypatch, data):
    monkeypatch.setattr(shelf, "PART_BYTES", 4)
    shelf.put("file", b"an earlier and longer one")
    shelf.put("file", data)
    assert shelf.get("file") == data


def test_a_path_downloads_in_each_format_that_it_offers(writer):
    draft, live = make_path("Draft", slug="хлеб"), make_path(live=True)
    of_draft = {"json", "csv", "zip"}
    for path, suffixes in ((draft, of_draft), (live, {*of_draft, "md", "epub"})):
        links = soup(writer.get(reverse("admin:path_outline", args=[path.pk])))
        files = [writer.get(link["href"]) for link in links.select(".export-menu a")]
        assert {f["Content-Disposition"].strip('"').split(".")[-1] for f in files} == suffixes

    url = reverse("admin:path_export", args=[draft.pk])
    assert writer.get(url)["Content-Disposition"].endswith("''%D1%85%D0%BB%D0%B5%D0%B1.json")
    assert json.loads(writer.get(url).content)["slug"] == "хлеб"
    assert "not live" in messages(writer.get(url, {"format": "epub"}, follow=True))[0]
    assert writer.get(url, {"format": "exe"}).status_code == 404


def test_the_stages_of_documents_and_tables_can_be_unticked_too(writer):
    path = import_source(SYSTEM, from_bytes("bread.md", OUTLINE.encode()), Options()).path
    document = writer.get(reverse("admin:path_export", args=[path.pk])).content
    table = b"Stage,Title,URL\nOne,Rye,https://example.org/r\nTwo,Salt,https://example.org/s\n"
    for data in (document, table):
        page = send(writer, upload(writer, "list", data), stages=["2"])
        assert len(soup(page).select("[name=stages]")) == 2
        assert rows(page)[-1] in ("Salt Already here", "Salt New")
        assert page.context["report"]["total"] == 1


def bread():
    return import_source(SYSTEM, from_bytes("bread.md", OUTLINE.encode()), Options()).path


def add_yeast(path):
    add_step(SYSTEM, path, path.stages.last().uuid, {"article": make_article("Yeast")})


def test_an_import_asks_again_if_a_step_was_added_since_its_preview(writer):
    path = bread()
    page = paste(writer, OUTLINE.replace("- [Water](water.md)\n", ""))
    add_yeast(path)

    again = send(writer, page, confirm="")
    assert "Nothing was imported" in messages(again)[0]
    # The first tab has still not shown that.
    again = send(writer, page, confirm="")
    assert outline(path) == [["flour", "water"], ["salt", "yeast"]]
    assert "nothing was published" in send(writer, again, confirm="").text
    assert outline(path) == [["flour"], ["salt", "yeast"]]


def test_overwriting_spares_an_edit_made_since_the_preview(writer):
    send(writer, upload(writer, "posts.zip", posts("Rye")), confirm="")
    rye = update(SYSTEM, Article.objects.get(), {"body": {"en": "About dark Rye."}})
    page = upload(writer, "posts.zip", posts("Rye", words="All about"))
    page = send(writer, page, overwrite="on")
    update(SYSTEM, rye, {"body": {"en": "About light Rye."}})

    page = send(writer, page, overwrite="on", confirm="")
    assert "Nothing was imported" in messages(page)[0]
    assert Article.objects.get().texts("body") == {"en": "About light Rye."}
    send(writer, page, overwrite="on", confirm="")
    assert fresh(rye).texts("body") == {"en": "All about Rye."}


def test_a_preview_shows_differences_and_an_article_can_be_skipped(writer):
    send(writer, upload(writer, "posts.zip", posts("Oats", "Rye", "Teff")), confirm="")
    page = upload(writer, "posts.zip", posts("Oats", "Rye", words="About good"))
    assert [tag.text.strip() for tag in soup(page).select(".changes ins")] == ["good", "good"]
    # Nothing is in conflict, and a writer may not unpublish.
    assert not soup(page).select("[name=overwrite], [name=prune]")
    send(writer, page, skip=[soup(page).select_one("[name=skip]")["value"]], confirm="")
    bodies = [article.texts("body")["en"] for article in Article.objects.order_by("slug")]
    assert bodies == ["About Oats.", "About good Rye.", "About Teff."]


def test_a_job_spares_an_edit_made_while_it_waited(writer, monkeypatch):
    monkeypatch.setattr(preview, "BIG_COUNT", 1)
    path = bread()
    page = send(writer, paste(writer, OUTLINE.replace("- [Water](water.md)\n", "")), confirm="")
    add_yeast(path)
    work()
    page = writer.get(page.request["PATH_INFO"])
    assert "edits made since the preview, to: “Bread”" in messages(page)[0]
    assert outline(path)[0] == ["flour", "water"]

    send(writer, page, confirm="")
    work()
    assert outline(path) == [["flour"], ["salt", "yeast"]]


def test_an_edit_to_what_an_import_leaves_alone_does_not_hold_it_up(writer):
    bread()
    page = paste(writer, OUTLINE + "- [Yeast](https://example.org/yeast)\n")
    update(SYSTEM, Article.objects.get(slug="salt"), {"minutes": 3})
    assert "nothing was published" in send(writer, page, confirm="").text


def test_an_update_does_not_bring_back_a_path_deleted_since_its_preview(writer):
    path = bread()
    page = paste(writer)
    delete(SYSTEM, path)
    assert "Nothing was imported" in messages(send(writer, page, confirm=""))[0]
    assert not Path.objects.exists()


def test_other_options_are_previewed_before_they_change_what_is_there(writer):
    path = bread()
    page = send(writer, paste(writer), stages=["1"], confirm="")
    assert "Nothing was imported" in messages(page)[0]
    assert len(outline(path)) == 2
    send(writer, page, confirm="")
    assert len(outline(path)) == 1


def test_a_preview_that_was_stored_without_its_time_is_still_checked_and_imported(writer):
    page = paste(writer)
    waiting_import = Import.objects.get()
    del waiting_import.report["previewed_at"]
    waiting_import.save()
    send(writer, writer.get(page.request["PATH_INFO"]), confirm="")
    assert Path.objects.exists()


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_a_table_can_be_imported_as_articles(writer, name):
    table = [["Title", "URL"], ["Rye", "https://example.org/rye"]]
    data = io.BytesIO("\n".join(map(",".join, table)).encode())
    if name.endswith("xlsx"):
        book = openpyxl.Workbook()
        for row in table:
            book.active.append(row)
        book.save(data := io.BytesIO())
    page = send(writer, upload(writer, name, data.getvalue()), kind="articles")
    assert rows(page) == ["Rye New"]
    send(writer, page, confirm="")
    assert (str(Article.objects.get()), Path.objects.count()) == ("Rye", 0)


@pytest.mark.parametrize(
    ("data", "kind", "control"),
    [
        (FEED, "path", "“Import as: Articles”"),
        (b"---\ntitle: Rye\n---\nOnly words.", "path", "“Import as: Articles”"),
        (posts("Rye", "Spelt"), "path", "“Import as: Articles”"),
        (OUTLINE.encode(), "articles", "“Import as: A path”"),
    ],
    ids=["feed", "prose", "zip", "outline"],
)
def test_a_refusal_names_the_control_that_helps_and_no_command(writer, data, kind, control):
    (refusal,) = messages(send(writer, upload(writer, "file", data), kind=kind))
    assert control in refusal
    assert "import_" not in refusal


def test_a_title_that_reads_like_a_flag_stays_as_it_is_in_a_warning(writer):
    make_article("Use --title well", url={"en": "https://example.org/salt"})
    warnings = " ".join(messages(paste(writer)))
    assert "“Use --title well”" in warnings
    assert "“Update existing articles”" in warnings


def test_an_encoding_can_be_chosen_only_for_a_file_that_was_not_unicode(writer):
    table = "title,url\nCafé,https://example.org/a\n"
    assert not soup(upload(writer, "a.csv", table.encode())).select("[name=encoding]")
    page = upload(writer, "a.csv", table.encode("mac_roman"))
    assert "set “Encoding”" in soup(page).text
    page = send(writer, page, encoding="Macintosh")
    assert "Café" in rows(page)[0]
    send(writer, page, confirm="")
    assert str(Article.objects.get()) == "Café"


@pytest.mark.parametrize(("settings_file", "is_articles"), [("nav: [a.md]", False), ("", True)])
def test_a_site_with_a_navigation_is_offered_as_a_path(writer, settings_file, is_articles):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mkdocs.yml", f"site_name: Bread\n{settings_file}")
        archive.writestr("docs/a.md", "---\ndraft: true\n---\n# Rye\n\nDark.")
    page = upload(writer, "site.zip", stream.getvalue())
    assert Import.objects.get().is_articles == is_articles
    assert sum("docs/a.md" in message for message in messages(page)) == 1


def test_a_books_update_shows_its_conflicts_first_and_a_new_page_can_be_skipped(writer):
    def book(*names, words):
        stream = io.BytesIO(posts(*names, words=words))
        with zipfile.ZipFile(stream, "a") as archive:
            archive.writestr(
                "SUMMARY.md", "# Bread\n" + "".join(f"- [{n}]({n}.md)\n" for n in names)
            )
        return upload(writer, "book.zip", stream.getvalue())

    send(writer, book("Rye", words="About"), confirm="")
    update(SYSTEM, Article.objects.get(), {"body": {"en": "Ours."}})
    page = book("Oats", "Rye", words="More on")
    badges = [tag.text for tag in soup(page).select(".import-rows .badge")]
    assert badges == ["Conflict", "New", "New", "Conflict"]
    assert [tag["value"] for tag in soup(page).select("[name=skip]")] == ["Rye.md", "Oats.md"]
    send(writer, send(writer, page, skip=["Oats.md"]), skip=["Oats.md"], confirm="")
    assert Article.objects.get(slug="oats").is_placeholder
