import pytest
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article
from tests.editing import soup
from tests.factories import make_path


def test_a_row_shows_that_its_article_has_unpublished_changes(admin_client):
    path = make_path(stages=[["Flour", "Water"]], live=True)
    update(SYSTEM, Article.objects.get(slug="water"), {"title": {"en": "Warm water"}})
    page = soup(admin_client.get(reverse("admin:path_outline", args=[path.pk])))
    assert [facts.text for facts in page.select("li .row-facts")] == ["", "Live, with changes"]


@pytest.mark.parametrize("tab", ["path_outline", "readpaths_path_change", "path_history"])
def test_every_tab_words_the_paths_status_alike(admin_client, tab):
    path = update(SYSTEM, make_path(live=True), {"summary": {"en": "New."}})
    page = soup(admin_client.get(reverse(f"admin:{tab}", args=[path.pk])))
    badge = page.select_one("[data-status]")
    assert badge.text == "Live, with 1 unpublished change"
