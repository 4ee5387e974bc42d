"""Follows a list of references, and an image, where `test_every_field` cannot by itself."""

import io
import json

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actions.images import add_image, delete_image
from articles.actions.items import delete, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM, Actor
from articles.errors import InUse, Invalid
from articles.models import Article, Image, Revision, Schedule, Status, Tag, Todo
from articles.publishing.revisions import revisions_of
from articles.publishing.schedules import edited_since
from readpaths import live
from readpaths.actions.deleted import bring_back
from readpaths.actions.paths import duplicate_path
from readpaths.actions.restore import restore
from readpaths.actions.site import update_site
from readpaths.exchange.article_export import article_files
from readpaths.exchange.articles import import_articles
from readpaths.exchange.catalogues.export import export_catalogue
from readpaths.exchange.export import item_document, path_document
from readpaths.exchange.options import Options
from readpaths.exchange.table_export import path_table
from readpaths.formats.sources import Source, from_bytes
from readpaths.formats.table_values import join_list, split_list
from readpaths.history.compare import unpublished_changes
from tests.editing import admin_url, client_as, inputs, listed, soup, submit
from tests.factories import fresh, make_article, make_category, make_path, make_tag, make_user
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers
from tests.readpaths.exchange.files import bring
from tests.scheduling import day, reach

pytestmark = pytest.mark.django_db

BODY = {"en": "Text."}


def names(article):
    return [str(tag) for tag in fresh(article).listed("tags")]


def cover(file_format="PNG"):
    return add_image(SYSTEM, upload(file_format=file_format)).url


def import_files(files, **options):
    source = Source("site", None, tuple(files), files.get)
    return import_articles(SYSTEM, source, Options(**options))


def test_a_name_finds_a_tag_in_any_case_or_language_and_else_makes_one():
    make_tag({"en": "GPU"}), make_tag({"en": "Queues", "id": "Antréan"}), make_tag("C++")
    article = make_article({"id": "Tepung"}, tags=["ANTRÉAN", "gpu", "C#", "GPU"])
    assert names(article) == ["Queues", "GPU", "C#"]
    assert Tag.objects.get(slug="c-2").texts("name") == {"id": "C#"}


@pytest.mark.parametrize("tags", [["x" * 501], [" "], ["a\0"], [7], "a", [*map(str, range(101))]])
def test_bad_tags_are_refused_and_none_is_made(tags):
    with pytest.raises(Invalid) as refusal:
        update(SYSTEM, make_article(), {"tags": ["Fine", *tags] if tags != "a" else tags})
    assert [each.pointer for each in refusal.value.problems] == ["/tags"]
    assert not Tag.objects.exists()


def test_someone_who_may_not_add_tags_can_use_those_that_exist():
    actor, article = Actor(make_user("change_article")), make_article()
    make_tag("Yeast")
    assert names(update(actor, article, {"tags": ["yeast"]})) == ["Yeast"]
    with pytest.raises(Invalid, match="There is no tag “Rye”"):
        update(actor, article, {"tags": ["Rye"]})


def test_a_writer_types_tags_and_a_name_with_a_comma_survives():
    client, article = client_as("Writer"), make_article(tags=[make_tag("Food, drink")])
    url = admin_url(article)
    submit(client, url, {"tags": inputs(client.get(url))["tags"] + ",Rye\u3001 Oats,"})
    assert names(article) == ["Food, drink", "Rye", "Oats"]
    make_article("Water")
    page = soup(client.get(admin_url(Tag, "changelist")))
    link = page.find("a", string="1 article")["href"]
    assert listed(client.get(link)) == ["Flour"]


def test_a_colleagues_tags_are_shown_by_name_before_they_are_replaced(admin_client):
    article = make_article(tags=["Rye"])
    url = admin_url(article)
    form = inputs(admin_client.get(url)) | {"tags": "Rye, Mine"}
    update(SYSTEM, article, {"tags": ["Theirs"]})
    page = soup(admin_client.post(url, form))
    assert [each.text for each in page.select(".clash textarea")] == ["Rye, Mine", "Theirs"]
    assert not Tag.objects.filter(slug="mine").exists()
    admin_client.post(url, form | {"keep_mine": page.select_one("[name=keep_mine]")["value"]})
    assert names(article) == ["Rye", "Mine"]


def test_a_tag_cannot_be_deleted_while_a_draft_a_live_article_or_a_schedule_has_it():
    tag = make_tag()
    article = make_article(tags=[tag])

    def users():
        with pytest.raises(InUse) as refusal:
            delete(SYSTEM, tag)
        return list(refusal.value.users)

    assert users() == [article]
    schedule_publish(SYSTEM, article, day(1))
    update(SYSTEM, article, {"tags": None})
    assert users() == [article]
    reach(day(2))
    assert users() == [article]
    publish_articles(SYSTEM, [article])
    delete(SYSTEM, tag)


@pytest.mark.parametrize("make", [make_article, make_path])
def test_a_cover_cannot_be_deleted_while_a_draft_or_what_is_live_has_it(make):
    item = make(cover=cover())
    with pytest.raises(InUse):
        delete_image(SYSTEM, Image.objects.get())
    update(SYSTEM, item, {"cover": None})
    make("Live", cover=cover(), live=True)
    update(SYSTEM, type(item).objects.get(slug="live"), {"cover": None})
    with pytest.raises(InUse, match="Live"):
        delete_image(SYSTEM, Image.objects.get())


def test_a_restore_reports_a_deleted_tag_and_cover_and_brings_back_the_rest():
    article = make_article(tags=["Rye", "Oats"], cover=cover())
    update(SYSTEM, article, {"tags": [], "cover": None})
    delete(SYSTEM, Tag.objects.get(slug="rye"))
    delete_image(SYSTEM, Image.objects.get())
    tag_warning, cover_warning = restore(SYSTEM, article, 1).warnings
    assert "tag “Rye” has been deleted" in tag_warning
    assert "cover “/media/" in cover_warning
    assert (names(article), fresh(article).cover) == (["Oats"], "")
    delete(SYSTEM, article)
    back = bring_back(SYSTEM, Article, article.pk).item
    assert Article.objects.get(taggings__tag__slug="oats") == back


def test_history_names_tags_and_the_covers_file():
    article = make_article(tags=["Rye"], live=True)
    article = update(SYSTEM, article, {"tags": ["Oats", "Rye"], "cover": cover()})
    assert [*map(str, unpublished_changes(article))] == [
        "Changed tags from “Rye” to “Oats, Rye”",
        "Set cover to “picture.png”",
    ]


def test_what_was_stored_before_these_fields_has_not_changed():
    article, planned = make_article(live=True), make_article("Water")
    schedule_publish(SYSTEM, planned, day(1))
    for model, field in ((Revision, "content"), (Schedule, "draft")):
        for row in model.objects.all():
            for name in ("tags", "cover", "updated_on"):
                del getattr(row, field)[name]
            row.save()
    count = revisions_of(article).count()
    assert update(SYSTEM, article, {"title": {"en": "Flour"}}).status == Status.LIVE
    assert publish_articles(SYSTEM, [article]) == []
    assert revisions_of(article).count() == count
    assert edited_since(Schedule.objects.get()) == []
    reach(day(2))
    assert fresh(planned).status == Status.LIVE


def test_a_copy_of_a_path_has_its_cover():
    path = make_path(cover=cover(), reviewed_on="2026-01-01")
    copy = duplicate_path(SYSTEM, path)
    assert (copy.cover, copy.reviewed_on) == (path.cover, None)


def test_a_tags_name_is_left_to_translate_and_is_then_searched(admin_client):
    make_article(tags=["Yeast"], live=True)
    assert Todo.objects.filter(kind="tag", language="id").exists()
    assert "Yeast" in [entry.source for entry in export_catalogue(SYSTEM, "id").entries]
    assert "Yeast" in admin_client.get(reverse("admin:site_translate"), {"language": "id"}).text
    assert live.search("yeast", "id").count() == 1
    update(SYSTEM, Tag.objects.get(), {"name": {"id": "Ragi"}})
    assert [live.search(word, "id").count() for word in ("ragi", "yeast")] == [1, 0]


def test_a_tags_page_lists_live_articles_and_follows_a_rename(client, tmp_path):
    flour = make_article(tags=["Yeast"], live=True)
    make_article("Tag", body=BODY, live=True), make_article("Salt", tags=["Yeast", "Unseen"])
    update(SYSTEM, Tag.objects.get(slug="yeast"), {"slug": "leaven", "name": {"id": "<Ragi>"}})
    page = soup(client.get("/id/blog/tag/leaven/"))
    assert [each.text for each in page.select("h1, .card h3")] == ["<Ragi>", "Flour"]
    assert "[Flour]" in client.get("/en/blog/tag/leaven/index.md").text
    for url in ("/en/blog/tag/yeast/", "/en/blog/?tag=yeast"):
        assert client.get(url)["Location"] == "/en/blog/tag/leaven/"
    assert "Text." in client.get("/en/blog/tag/").text
    assert "/id/blog/tag/leaven/" in client.get("/sitemap.xml").text
    assert client.get("/en/blog/tag/unseen/").status_code == 404
    call_command("build_static", tmp_path, stdout=io.StringIO(), stderr=io.StringIO())
    built = {each.parent.name for each in tmp_path.glob("en/blog/tag/**/index.html")}
    assert built == {"tag", "yeast", "leaven"}
    unpublish_article(SYSTEM, flour)
    assert client.get("/en/blog/tag/leaven/").status_code == 404


def test_related_articles_share_most_tags_and_then_the_category():
    basics = make_category()
    make_article("Own", tags=["a", "b"], category=basics, live=True)
    make_article("Both", tags=["b", "a"], category=basics, live=True)
    make_article("One", tags=["a"], live=True)
    for title in ("Older", "Filed"):
        make_article(title, category=basics, live=True)
    make_article("Draft", tags=["a", "b"]), make_article("Other", live=True)

    def related(slug):
        return [each.slug for each in live.related_articles(live.find_article(slug, "en"))]

    assert (related("own"), related("other")) == (["both", "one", "filed"], [])


def test_a_shared_page_shows_its_cover_else_its_paths_else_the_logo(client):
    def shared(url):
        tags = soup(client.get(url)).select("[property='og:image'], [name='twitter:card']")
        return [tag["content"].removeprefix("http://testserver") for tag in tags]

    own, paths = cover(), cover("JPEG")
    articles = [make_article("Flour", body=BODY, cover=own), make_article("Salt", body=BODY)]
    make_path("Bread", [articles], cover=paths, live=True)
    assert shared("/en/baking/bread/flour/") == [own, "summary_large_image"]
    for url in ("/en/baking/bread/", "/en/baking/bread/salt/", "/en/blog/salt/"):
        assert shared(url) == [paths, "summary_large_image"]
    assert shared("/en/baking/") == []
    logo = Image.objects.first()
    update_site(SYSTEM, {"logo": logo})
    assert shared("/en/baking/") == [logo.thumbnail_url, "summary"]
    for url, shown in (("/en/baking/bread/", [paths]), ("/en/blog/", [own])):
        assert [each["src"] for each in soup(client.get(url)).select("img.cover")] == shown


def test_a_cover_costs_a_path_no_query_and_all_of_its_tags_one():
    def queries(title, **values):
        make_path(title, [[make_article(each, **values) for each in "ab"]], live=True)
        with CaptureQueriesContext(connection) as captured:
            live.find_path(title, "en")
        return len(captured)

    plain = queries("plain")
    assert (queries("covered", cover=cover()), queries("tagged", tags=["x", "y"])) == (
        plain,
        plain + 1,
    )


def test_programs_write_and_read_them(client):
    api, url = TokenClient(), cover()
    assert api.post(f"{DRAFTS}tags/", {"name": {"en": "GPU"}}).status_code == 201
    route, tags = (
        f"{DRAFTS}articles/{make_article().slug}/",
        [{"slug": "gpu"}, {"name": {"en": "Rye"}}],
    )
    sent = {"tags": tags, "cover": f"http://testserver{url}", "updated_on": "2026-11-10"}
    stored = api.patch(route, sent).json()
    assert ([tag["slug"] for tag in stored["tags"]], stored["cover"]) == (["gpu", "rye"], url)
    assert pointers(api.patch(route, {"tags": [tags[0], {"slug": "no"}]})) == ["/tags/1/slug"]
    assert pointers(api.patch(route, {"tags": ["gpu"], "cover": 7})) == ["/tags/0", "/cover"]
    assert pointers(api.patch(route, {"cover": "https://example.org/a.png"})) == ["/cover"]
    assert api.delete(f"{DRAFTS}tags/gpu/").status_code == 409
    api.post(f"{route}publish/", {})
    make_article("Water", live=True)
    assert api.get(f"{DRAFTS}articles/?tag=rye").json()["count"] == 1
    [shown] = client.get("/api/v1/articles/?tag=rye").json()["results"]
    assert (shown["cover"], shown["updated_on"]) == (sent["cover"], "2026-11-10")
    assert shown["tags"][0] == {
        "slug": "gpu",
        "name": "GPU",
        "url": "http://testserver/en/blog/tag/gpu/",
    }
    assert client.get("/api/v1/articles/water/").json()["cover"] is None
    assert [tag["slug"] for tag in client.get("/api/v1/tags/").json()["results"]] == ["gpu", "rye"]


@pytest.mark.parametrize("export", [path_document, path_table])
def test_a_path_takes_its_tags_to_another_site_and_says_that_its_cover_stayed(export):
    with transaction.atomic():
        tags = [
            make_tag({"id": "Ragi"}),
            make_tag({"en": '[A], "b"; c'}),
            make_tag("Rye", slug="r"),
        ]
        article = make_article(tags=tags)
        path = make_path(stages=[[article]], cover=cover())
        exported, document = export(path), item_document(article)
        transaction.set_rollback(True)
    [warning] = bring(exported).warnings
    assert path.cover in warning
    assert item_document(Article.objects.get()) == document


@pytest.mark.parametrize("values", [["a"], ["", "b", ""], ['"', "[x]", "a|b", "c, d"]])
def test_a_cell_keeps_each_value_in_its_place(values):
    assert split_list(join_list(values)) == values


@pytest.mark.parametrize("cell", ["rye, oats", "rye|oats", '["rye","oats"]', "rye\noats;"])
def test_a_table_of_bookmarks_gives_tags(cell):
    table = 'title,url,tags\nFlour,https://example.org/a,"{}"\n'.format(cell.replace('"', '""'))
    import_articles(SYSTEM, from_bytes("list.csv", table.encode()), Options())
    assert names(Article.objects.get()) == ["rye", "oats"]


@pytest.mark.parametrize(
    "fields",
    [
        {"tags": ["gpu", "Queues"], "image": "/img/a.png", "lastmod": "2026-01-10T09:00:00Z"},
        {
            "tags": "gpu Queues",
            "cover": {"image": "../static/img/a.png"},
            "updated": "Jan 10, 2026",
        },
    ],
)
def test_front_matter_gives_them_and_a_second_import_changes_nothing(fields):
    make_tag("GPU")
    head = "".join(f"{name}: {json.dumps(value)}\n" for name, value in fields.items())
    files = {
        "content/a.md": f"---\n{head}---\n# A\nText".encode(),
        "static/img/a.png": upload().read(),
    }
    assert import_files(files, dry_run=True).warnings == import_files(files).warnings == []
    article = Article.objects.get()
    assert (names(article), str(article.updated_on)) == (["GPU", "Queues"], "2026-01-10")
    assert article.cover == Image.objects.get().url
    assert import_files(files).changed == []


def test_a_missing_cover_and_an_unreadable_date_are_reported():
    imported = import_files({"a.md": b"---\nimage: /gone.png\nlastmod: soon\n---\n# A\nText"})
    assert [word in " ".join(imported.warnings) for word in ("/gone.png", "soon")] == [True, True]
    assert Article.objects.get().cover == ""


def test_a_markdown_export_takes_the_covers_file_along():
    with transaction.atomic():
        make_article(cover=cover())
        files = dict(article_files())
        transaction.set_rollback(True)
    import_files(files)
    assert Article.objects.get().cover == Image.objects.get().url
