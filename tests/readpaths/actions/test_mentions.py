import pytest
from django.conf import settings

from articles.actions.items import delete, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from readpaths.actions.outline import remove_step, steps_of, update_step
from readpaths.models import Mention
from tests.factories import make_article, make_path

pytestmark = pytest.mark.django_db


def urls(item, *, live=False):
    return sorted(item.mentions.filter(is_live=live).values_list("url", flat=True))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[a](https://a.test/x?q=1&r=2#part)", ["https://a.test/x?q=1&r=2"]),
        ("[a][one]\n\n[one]: https://a.test/", ["https://a.test/"]),
        (
            "<https://a.test/> ![](https://a.test/i.png)",
            ["https://a.test/", "https://a.test/i.png"],
        ),
        ('<p><a href="http://a.test/raw">a</a></p>', ["http://a.test/raw"]),
        ("Note[^1]\n\n[^1]: [a](https://a.test/note)", ["https://a.test/note"]),
        (f"[a](/en/about/) [b]({settings.BASE_URL}/id/)", ["/en/about/", "/id/"]),
        ("[a](../water/)", ["/en/blog/water/"]),
        ("[a](//a.test/x)", ["http://a.test/x"]),
        ("`[a](https://a.test/)`\n\n```\n<a href='https://a.test/'>\n```", []),
        ("[a](#top) [b](mailto:a@a.test) <!-- <a href='https://a.test/'> -->", []),
    ],
)
def test_a_body_mentions_the_links_that_readers_can_follow(body, expected):
    assert urls(make_article(body={"en": body})) == expected


def test_a_link_counts_in_each_language_that_has_no_body():
    article = make_article(
        body={"en": "Text"}, url={"en": "https://a.test/en", "id": "https://a.test/id"}
    )
    assert urls(article) == ["https://a.test/id"]


def test_the_draft_and_what_is_live_each_have_their_own_links():
    article = make_article(url={"en": "https://a.test/old"}, live=True)
    update(SYSTEM, article, {"url": {"en": "https://a.test/new"}})
    assert (urls(article), urls(article, live=True)) == (
        ["https://a.test/new"],
        ["https://a.test/old"],
    )
    publish_articles(SYSTEM, [article])
    assert urls(article, live=True) == ["https://a.test/new"]
    unpublish_article(SYSTEM, article)
    assert urls(article, live=True) == []
    delete(SYSTEM, article)
    assert not Mention.objects.exists()


def test_a_link_in_a_note_comes_and_goes_with_its_step():
    path = make_path(intro={"id": "[a](https://a.test/intro)"})
    step = steps_of(path).first()
    update_step(SYSTEM, path, step.uuid, {"note": {"en": "[a](https://a.test/note)"}})
    assert set(path.mentions.values_list("part", "field", "language")) == {
        ("", "intro", "id"),
        (str(step.uuid), "note", "en"),
    }
    remove_step(SYSTEM, path, step.uuid)
    assert urls(path) == ["https://a.test/intro"]
