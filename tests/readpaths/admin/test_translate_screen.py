import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.actions.outline import add_stage, steps_of, update_step
from readpaths.admin.outline.languages import translation_state
from readpaths.models import Path, Site
from tests.editing import client_as, soup
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_translator,
)
from tests.needs import sample
from tests.readpaths.exchange.files import bring

pytestmark = pytest.mark.django_db


def screen(item):
    return reverse(f"admin:{item.kind()}_translate", args=[item.pk])


def shown(client, url, **query):
    """Each visible entry's label, source and state."""
    return [
        (entry.label.text, entry.select_one("[data-source]").text, entry["data-state"])
        for entry in soup(client.get(url, query)).select(".entry:not([hidden])")
    ]


def save(client, item, field, text, **more):
    data = {"kind": item.kind(), "item": item.pk or "", "language": "id", "field": field}
    source = item.texts(field).get("en", "") if field in item.translated_fields else ""
    data |= {"text": text, "source": source, **more}
    return client.post(reverse("admin:save_translation"), data)


def test_a_path_is_shown_in_reading_order_with_each_article_once(admin_client):
    flour, ragi = make_article("Flour"), make_article({"id": "Ragi"})
    path = make_path(stages=[[flour, ragi], [flour]])
    assert shown(admin_client, screen(path), language="id") == [
        ("Title", "Bread", "missing"),
        ("Title", "Part 1", "current"),
        ("Step 1 · Article title", "Flour", "missing"),
        ("Step 1 · Why this step", "Why flour", "current"),
        ("Step 2 · Why this step", "Why ragi", "current"),
        ("Title", "Part 2", "current"),
        ("Step 3 · Why this step", "Why flour", "current"),
    ]
    into_english = shown(admin_client, screen(path), language="en")
    assert into_english == [("Step 2 · Article title", "Ragi", "missing")]
    assert admin_client.get(screen(path), {"language": "xx"}).status_code == 404


def test_editing_one_note_of_the_reference_path_flags_exactly_that_note(admin_client):
    bring(sample("reference/path.json").read_bytes())
    path = Path.objects.get()
    before = shown(admin_client, screen(path), language="id", left=1)
    step = steps_of(path)[8]
    update_step(SYSTEM, path, step.uuid, {"note": {"en": "Read it twice."}})
    after = shown(admin_client, screen(path), language="id", left=1)
    flagged = ("Step 9 · Why this step", "Read it twice.", "outdated")
    assert sorted(after) == sorted([*before, flagged])
    marks = admin_client.get(reverse("admin:outline_state", args=[path.pk])).json()["marks"]
    assert [part for part in marks if marks[part][0]["label"] == "ID outdated"] == [str(step.uuid)]


def test_the_outline_marks_rows_once_a_language_has_been_begun(admin_client):
    path = make_path(stages=[])
    stage = add_stage(SYSTEM, path, {"title": {"en": "Dough"}})
    url = reverse("admin:outline_state", args=[path.pk])
    state = admin_client.get(url).json()
    assert (state["marks"], "2 to do" in state["languages"]) == ({}, True)
    save(admin_client, path, "title", "Roti")
    assert admin_client.get(url).json()["marks"] == {
        str(stage.uuid): [{"label": "ID missing", "tone": "warning", "url": ""}]
    }


def test_a_source_that_changed_meanwhile_leaves_the_text_outdated(admin_client):
    article = make_article("White flour")
    update(SYSTEM, article, {"title": {"en": "Rye <flour>"}})
    reply = save(admin_client, article, "title", "Tepung  putih ").json()
    assert reply["state"] == "outdated"
    assert "Rye &lt;flour&gt;" in reply["source"]
    assert "White" in soup(admin_client.get(screen(article))).select_one("del").text
    confirmed = save(admin_client, fresh(article), "title", "Tepung putih", seen="Tepung  putih ")
    assert confirmed.json()["state"] == "current"


def test_bad_saves_are_refused_and_change_nothing(admin_client):
    article = make_article({"en": "Flour", "id": "Tepung"})
    clash = save(admin_client, article, "title", "Terigu", seen="")
    assert (clash.status_code, clash.json()["theirs"]) == (409, "Tepung")
    assert save(admin_client, article, "title", "x" * 999, seen="Tepung").status_code == 400
    assert save(admin_client, article, "slug", "x").status_code == 404
    assert save(admin_client, article, "title", "x", language="en").status_code == 404
    assert fresh(article).texts("title") == {"en": "Flour", "id": "Tepung"}


def test_a_translator_lands_on_the_screen_and_has_only_their_languages():
    path, client = make_path(stages=[[make_article({"id": "Ragi"})]]), Client()
    client.force_login(make_translator("id"))
    landing = client.get(reverse("admin:path_outline", args=[path.pk]), follow=True)
    assert landing.redirect_chain == [(screen(path), 302)]
    assert [link["lang"] for link in soup(landing).select(".language-switch bdi")] == ["id"]
    assert client.get(soup(landing).select_one(".tabs a")["href"]).status_code == 200
    assert client.get(screen(path), {"language": "en"}).status_code == 403
    assert save(client, path, "title", "Loaf", language="en").status_code == 403
    assert save(client, path, "title", "Roti").json()["state"] == "current"


def test_the_site_screen_has_what_has_no_draft_and_may_be_changed(admin_client):
    category, url = make_category("Basics"), reverse("admin:site_translate")
    site = update(SYSTEM, Site.stored(), {"name": {"en": "Bakery"}})
    assert "no drafts" in admin_client.get(url).text
    assert shown(client_as("Editor"), url) == [("Name", "Basics", "missing")]
    save(admin_client, site, "name", "Toko roti")
    save(admin_client, category, "name", "Dasar")
    assert {("Name", "Bakery", "current"), ("Name", "Basics", "current")} <= set(
        shown(admin_client, url)
    )


def test_queries_do_not_grow_with_the_steps(admin_client):
    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(screen(path)).status_code == 200
            assert save(admin_client, path, "title", "Roti").status_code == 200
        return len(queries)

    paths = [make_path(stages=stages) for stages in (["a"], ["b"], ["cde", "fgh"])]
    _warming, short, long = map(count, paths)
    assert short == long


def test_a_translator_opens_an_article_on_its_translate_tab(client, admin_client):
    article, url = make_article(), reverse("admin:articles_article_changelist")
    client.force_login(make_translator("id"))
    tab = reverse("admin:article_translate", args=[article.pk])
    assert soup(client.get(url)).select_one("a.item")["href"] == tab
    assert soup(admin_client.get(url)).select_one("a.item")["href"].endswith("/change/")


def test_an_articles_screen_links_to_the_files_of_its_language(admin_client):
    page = soup(admin_client.get(reverse("admin:article_translate", args=[make_article().pk])))
    link = page.select_one(".translate-tools > a:last-child")
    assert link["href"] == reverse("admin:translation_files") + "?language=id"


@pytest.mark.parametrize(
    ("make", "field"),
    [
        (make_category, "name"),
        (make_guide, "title"),
        (make_author, "bio"),
        (Site.stored, "about"),
    ],
)
def test_text_stays_the_source_of_its_translation_into_the_default_language(
    admin_client, make, field
):
    item = update(SYSTEM, make(), {field: {"en": "", "id": "Tradisi"}})
    for seen, text in (("", "Tradi"), ("Tradi", "Tradition")):
        reply = save(admin_client, item, field, text, language="en", source="Tradisi", seen=seen)
        assert reply.json()["state"] == "current"
    assert fresh(item).texts(field) == {"en": "Tradition", "id": "Tradisi"}

    update(SYSTEM, item, {field: {"id": "Adat"}})
    entries = shown(admin_client, reverse("admin:site_translate"), language="en")
    assert [entry[1:] for entry in entries] == [("Adat", "outdated")]


def test_a_body_is_one_box_by_choice_or_when_its_structure_differs(admin_client):
    body = "Mix.\n\n```\nmix()\n```\n\nBake."
    article = make_article("Dough", body={"en": body})
    assert shown(admin_client, screen(article))[1:] == [
        ("Paragraph 1", "Mix.", "missing"),
        ("Paragraph 2", "```\nmix()\n```", "current"),
        ("Paragraph 3", "Bake.", "missing"),
    ]
    assert shown(admin_client, screen(article), whole=1)[1:] == [("Body", body, "missing")]
    save(admin_client, article, "body", "Campur, lalu panggang.")
    assert shown(admin_client, screen(article))[1:] == [("Body", body, "current")]
    assert "do not pair up" in admin_client.get(screen(article)).text


def test_machine_texts_are_counted_and_accepted_only_as_they_were_shown(admin_client):
    article = make_article("Dough", summary={"en": "Soft"}, body={"en": ""})
    for field, text in (("title", "ADONAN"), ("summary", "LEMBUT")):
        assert save(admin_client, article, field, text, machine="true").json()["state"] == "machine"
    overview = admin_client.get(reverse("admin:translations"), {"state": "machine"})
    assert soup(overview).select_one("tbody .badge").text == "2 to check"
    assert "2 machine translations to check" in admin_client.get(reverse("admin:index")).text

    marks, _card = translation_state(SYSTEM, make_path(stages=[[article]]))
    assert [mark["label"] for each in marks.values() for mark in each] == ["ID to check"]

    place = {"kind": "article", "item": article.pk}
    texts = [
        place | {"field": "title", "text": "ADONAN", "source": "Dough"},
        place | {"field": "summary", "text": "LUNAK", "source": "Soft"},
    ]
    url = reverse("admin:accept_translations")
    assert admin_client.post(url, {"language": "id", "shown": "[1]"}).status_code == 400
    reply = admin_client.post(url, {"language": "id", "shown": json.dumps(texts)})
    assert reply.json()["message"].startswith("1 text has changed")
    assert [state for *_texts, state in shown(admin_client, screen(article))] == [
        "current",
        "machine",
    ]
