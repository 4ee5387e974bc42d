import pytest

from readpaths import live
from tests.factories import make_article

pytestmark = pytest.mark.django_db

EN, ID = "https://example.org/en", "https://example.org/id"


@pytest.mark.parametrize(
    ("values", "body", "link"),
    [
        ({"body": {"en": "Text", "id": "Teks"}, "url": {"id": ID}}, "Teks", ""),
        ({"body": {"en": "Text"}, "url": {"id": ID}}, "", ID),
        ({"body": {"en": "Text"}, "url": {"en": EN}}, "Text", ""),
        ({"url": {"en": EN}}, "", EN),
    ],
)
def test_body_and_link_resolve_together(values, body, link):
    article = live.find_article(make_article(live=True, **values).slug, "id")
    assert (live.article_body(article).value, article.link) == (body, link)


def test_minutes_are_counted_in_each_language_unless_set():
    bodies = {"en": "word " * 440, "id": "kata " * 660}
    counted = make_article(body=bodies, live=True).slug
    given = make_article(body=bodies, minutes=9, live=True).slug
    minutes = [live.find_article(s, code).minutes for s in (counted, given) for code in bodies]
    assert minutes == [2, 3, 9, 9]
