import datetime

import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from articles.admin import fields
from articles.models import Article, Author, Category
from articles.publishing.revisions import revisions_of
from tests.editing import admin_url, inputs, messages, soup, submit
from tests.factories import fresh, make_article, make_author, make_category

pytestmark = pytest.mark.django_db


def test_a_title_is_enough_and_decides_slug_and_source_language(admin_client):
    submit(admin_client, admin_url(Article, "add"), {"title-id": "Ragi alami"})
    article = Article.objects.get()
    assert (article.slug, article.source_language) == ("ragi-alami", "id")
    assert article.texts("title") == {"id": "Ragi alami"}


@pytest.mark.parametrize(
    ("model", "field"), [(Article, "title-en"), (Category, "name-en"), (Author, "name")]
)
def test_a_missing_name_is_marked_on_its_input(admin_client, model, field):
    response = submit(admin_client, admin_url(model, "add"), {})
    assert list(response.context["form"].errors) == [field]
    assert not model.objects.exists()


def test_inputs_name_their_language_in_full_and_carry_it(admin_client):
    page = soup(admin_client.get(admin_url(make_article())))
    assert page.select_one("[for=id_title-id]").text == "Title (Bahasa Indonesia)"
    assert page.select_one("[name=body-id][lang=id][dir=ltr]")


def test_the_form_opens_on_the_source_language(admin_client):
    page = soup(admin_client.get(admin_url(make_article({"id": "Ragi"}))))
    assert page.select_one("language-tabs")["open"] == "id"


def test_saving_keeps_what_someone_else_changed_meanwhile(admin_client):
    article = make_article(body={"en": "One\n\nTwo"}, date=datetime.date(2026, 1, 2), minutes=3)
    data = inputs(admin_client.get(admin_url(article)))
    theirs = {"body": {"en": "New"}, "title": {"id": "Tepung"}, "date": None, "minutes": 9}
    expected = update(SYSTEM, article, {**theirs, "category": make_category()}).snapshot()
    admin_client.post(admin_url(article), data | {"title-en": "Rye"})
    expected["text"]["title"]["en"] = "Rye"
    assert fresh(article).snapshot() == expected


def test_a_second_try_after_an_error_still_sends_just_the_editors_changes(admin_client):
    article = make_article()
    refused = submit(admin_client, admin_url(article), {"title-en": "Rye", "slug": "no good"})
    update(SYSTEM, article, {"summary": {"en": "Theirs"}})
    admin_client.post(admin_url(article), inputs(refused) | {"slug": "rye"})
    article = fresh(article)
    assert (str(article), article.slug) == ("Rye", "rye")
    assert article.texts("summary") == {"en": "Theirs"}


def test_saving_an_untouched_form_writes_nothing(admin_client):
    article = make_article(body={"en": "  code\n\nText"}, author=make_author())
    submit(admin_client, admin_url(article), {})
    assert revisions_of(article).count() == 1


def test_emptying_an_input_clears_that_language_only(admin_client):
    article = make_article(summary={"en": "Fine", "id": "Halus"})
    submit(admin_client, admin_url(article), {"summary-id": ""})
    assert fresh(article).texts("summary") == {"en": "Fine"}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("url-id", "javascript:alert(1)"),
        ("title-en", ""),
        ("title-id", "x" * 501),
        ("summary-id", "a\x00b"),
        ("slug", "taken"),
        ("slug", ""),
        ("minutes", "0"),
        ("minutes", "9" * 30),
        ("date", "soon"),
        ("category", "999"),
        ("source_language", "xx"),
    ],
)
def test_bad_input_is_marked_on_its_field_and_typed_text_stays(admin_client, field, value):
    make_article("Taken")
    article = make_article()
    response = submit(admin_client, admin_url(article), {"body-en": "Typed <b>", field: value})
    assert [tag["name"] for tag in soup(response).select("[aria-invalid]")] == [field]
    assert soup(response).select_one("language-tabs")["open"] == (field.partition("-")[2] or "en")
    assert inputs(response)["body-en"] == "Typed <b>"
    assert fresh(article).snapshot() == article.snapshot()


def test_typed_text_stays_when_the_item_was_deleted_meanwhile(admin_client):
    article = make_article()
    data = inputs(admin_client.get(admin_url(article)))
    delete(SYSTEM, article)
    response = admin_client.post(admin_url(article), data | {"body-en": "An hour of work"})
    assert "deleted" in messages(response)[0]
    assert inputs(response)["body-en"] == "An hour of work"


def test_a_long_list_of_choices_becomes_a_search(admin_client, monkeypatch):
    monkeypatch.setattr(fields, "LONGEST_MENU", 1)
    make_author("Other")
    page = soup(admin_client.get(admin_url(make_article(author=make_author("Chosen")))))
    assert [tag.text for tag in page.select("[name=author] option") if tag.text] == ["Chosen"]


def test_a_retired_source_language_is_not_replaced_unasked(admin_client, settings):
    article = make_article({"id": "Ragi"})
    settings.LANGUAGES = [("en", "English")]
    response = submit(admin_client, admin_url(article), {"title-en": "Yeast"})
    assert list(response.context["form"].errors) == ["source_language"]
    assert fresh(article).source_language == "id"
