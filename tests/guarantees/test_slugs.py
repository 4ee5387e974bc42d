from urllib.parse import quote

import pytest

from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from articles.errors import Invalid
from articles.models import Article
from tests.factories import make_article

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("हिन्दी सीखें", "हिन्दी-सीखें"),
        ("เรียนภาษาไทย", "เรียนภาษาไทย"),
        ("İstanbul", "istanbul"),
        ("Cafe\u0301 & tea, v1.2", "café-tea-v1-2"),
        ("I \u2764\ufe0f bread", "i-bread"),
    ],
)
def test_a_slug_made_from_a_title_keeps_its_words_whole(title, slug):
    assert make_article(title).slug == slug


def test_a_slug_with_combining_marks_can_be_typed_and_redirected_to(client):
    article = make_article("Hindi", body={"en": "Text."}, live=True)
    typed = Article._meta.get_field("slug").formfield().clean("हिन्दी")
    publish_articles(SYSTEM, [update(SYSTEM, article, {"slug": typed})])

    response = client.get("/en/blog/hindi/", follow=True)

    assert response.redirect_chain == [(quote("/en/blog/हिन्दी/"), 301)]
    assert response.status_code == 200


@pytest.mark.parametrize("slug", ["a b", "a/b", "a.b", "a?b", "\u0301a", "a\u202eb"])
def test_a_slug_holds_nothing_but_words(slug):
    with pytest.raises(Invalid, match="only letters"):
        make_article(slug=slug)
