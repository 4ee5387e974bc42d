import pytest
from django.db import connection

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from articles.models import Article, ContentVersion
from readpaths.actions.deleted import bring_back
from readpaths.actions.languages import follow_languages
from readpaths.library.finding import IN_NO_PATH, find, matching
from readpaths.live.search import search
from readpaths.models import DraftWords
from readpaths.search import engines
from tests.factories import make_article, make_category, make_path, make_tag

pytestmark = pytest.mark.django_db


def found(query="", **filters):
    return [article.slug for article in find(query, language="en", **filters)]


def test_drafts_are_found_by_any_form_of_a_word_in_any_language_and_never_by_readers():
    make_article("Queues", body={"en": "On [Tokio](/x/hidden/) and kube-proxy.", "id": "Membaca"})
    make_article("Other", body={"en": "It was queued, queued and queued. 日本語の本"})
    make_article("Linked", url={"en": "https://example.org/zebra"})

    assert found("queue") == ["queues", "other"]
    for query in ("tokio", "TOK", "baca", "kube-pro", '"and kube"', "queue tokio"):
        assert found(query) == ["queues"], query
        assert [a.slug for a in Article.objects.filter(matching(query))] == ["queues"], query
        assert search(query, "en").count() == 0
    make_article("Many", body={"en": "Rust traits, Rust traits."})
    make_article("A trait", body={"en": "One of the longer texts that have to do with Rust."})
    make_article("Traits in Rust")
    assert found("traits rust") == ["traits-in-rust", "a-trait", "many"]
    assert (found("日本"), found("zebra")) == (["other"], ["linked"])
    for query in ("hidden", '"kube and"', "%s '\" * \0", "?", "x" * 500):
        assert found(query) == [] == list(Article.objects.filter(matching(query))), query
    assert Article.objects.filter(matching(" ")).count() == 6


@pytest.mark.parametrize("most_ranked", [500, 2])
def test_filters_and_pages_hold_for_few_matches_and_for_many(monkeypatch, most_ranked):
    monkeypatch.setattr(engines, "MOST_RANKED", most_ranked)
    tag, category = make_tag(), make_category()
    used = make_article("Rye one", tags=[tag], live=True)
    make_article("Two", body={"en": "rye"}, tags=[tag], category=category)
    make_article("Rye three", category=category)
    make_article("Four", body={"en": "rye"})
    make_path(stages=[[used]])

    for query in ("", "rye"):
        assert {*found(query, tag=tag.pk)} == {"rye-one", "two"}
        assert {*found(query, category=category.pk)} == {"two", "rye-three"}
        assert found(query, category=category.pk + 1) == []
        assert found(query, status="live") == ["rye-one"]
        assert found(query, tag=tag.pk, in_no_path=True) == ["two"]
        pages = [slug for offset in range(5) for slug in found(query, offset=offset, limit=1)]
        assert pages == found(query)
        assert len(pages) == 4
    assert {*found("rye")[:2]} == {"rye-one", "rye-three"}
    assert found()[0] == "four"
    assert Article.objects.filter(IN_NO_PATH).count() == 3


def test_the_index_follows_edits_tags_deletions_and_upgrades():
    tag = make_tag("Yeast")
    article = make_article("Loaf", body={"en": "barley"}, tags=[tag])
    update(SYSTEM, article, {"body": {"en": "spelt"}})
    update(SYSTEM, tag, {"name": {"en": "Leaven"}})
    assert [found(word) for word in ("barley", "yeast")] == [[], []]
    assert found("spelt leaven") == ["loaf"]

    rows = list(DraftWords.objects.values_list("pk"))
    update(SYSTEM, article, {"minutes": 3})
    assert list(DraftWords.objects.values_list("pk")) == rows

    delete(SYSTEM, article)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {engines.DRAFT_TERMS} WHERE rowid = %s", [article.pk])
        assert cursor.fetchall() == []
    bring_back(SYSTEM, Article, article.pk)
    assert found("spelt") == ["loaf"]

    engines.forget([article.pk], engines.DRAFT_TERMS)
    ContentVersion.objects.update(languages="")
    follow_languages()
    assert found("spelt") == ["loaf"]
