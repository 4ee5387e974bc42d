import pytest
from django.urls import reverse

from tests.factories import make_article


@pytest.mark.parametrize(
    ("query", "is_found"), [("чай", True), ("(élan", True), ("GREEN", True), ("ч.й", False)]
)
def test_an_editors_search_ignores_case_in_every_script(admin_client, query, is_found):
    make_article("Green Чай (Élan)", slug="tea")
    page = admin_client.get(reverse("admin:articles_article_changelist"), {"q": query})
    assert page.context["cl"].result_count == is_found
