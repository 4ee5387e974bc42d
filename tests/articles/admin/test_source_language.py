import pytest

from articles.actors import SYSTEM
from readpaths.actions.outline import steps_of, update_step
from tests.editing import admin_url, inputs, soup, submit
from tests.factories import fresh, make_article, make_path

pytestmark = pytest.mark.django_db

TITLE = {"en": "Bread", "id": "Roti"}


def test_a_form_without_scripts_asks_too_and_counts_the_notes_of_steps(admin_client):
    path = make_path(TITLE)
    update_step(SYSTEM, path, steps_of(path).first().uuid, {"note": {"id": None}})
    page = submit(admin_client, admin_url(path), {"source_language": "id"})
    assert "1 text is not translated" in page.text
    assert fresh(path).source_language == "en"
    answer = soup(page).select_one("[name=keep_mine]")["value"]
    admin_client.post(admin_url(path), inputs(page) | {"keep_mine": answer})
    assert fresh(path).source_language == "id"


@pytest.mark.parametrize("along", [{"body-id": "Uleni"}, {"url-id": "https://a.test/uleni"}])
def test_nothing_is_asked_if_nothing_would_be_hidden(admin_client, along):
    article = make_article(TITLE, body={"en": "Knead"})
    submit(admin_client, admin_url(article), {"source_language": "id", **along})
    assert fresh(article).source_language == "id"
