import pytest

from articles.actors import SYSTEM
from readpaths.actions.publish import publish_path
from tests.factories import make_article, make_author, make_category, make_guide, make_path


@pytest.fixture
def bread(db):
    """A live path with a hosted article in both languages and an English link, beside another."""
    author = make_author()
    flour = make_article(
        {"en": "Flour", "id": "Tepung"},
        body={"en": "**Sift** it. <script>alert(1)</script>", "id": "**Ayak** dulu."},
        category=make_category({"en": "Basics", "id": "Dasar"}),
        tags=["Yeast"],
        author=author,
        date="2024-03-01",
    )
    water = make_article("Water", url={"en": "https://example.org/water"}, date="2024-04-01")
    path = make_path(
        {"en": "Bread", "id": "Roti"},
        [[flour], [water, flour]],
        guide=make_guide({"en": "Baking", "id": "Memanggang"}),
        author=author,
        intro={"en": "Start here."},
        reviewed_on="2024-05-01",
    )
    path = publish_path(SYSTEM, path)
    make_path("Cake", [[water]], live=True)
    return path


@pytest.fixture
def get(client, db):
    return lambda route, **options: client.get(f"/api/v1/{route}", **options)
