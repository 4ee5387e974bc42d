import datetime

import pytest
from django.utils import translation

from articles.actions.items import create, delete, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, InUse, Invalid, Missing
from articles.models import Article, Revision, Status
from articles.publishing.revisions import revisions_of
from articles.publishing.version import content_version
from readpaths.actions.outline import remove_step, steps_of
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_user,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("values", "source", "slug"),
    [
        ({"title": {"id": "Ragi", "en": "Yeast 1.37"}}, "en", "yeast-1-37"),
        ({"title": {"id": "Ragi", "en": ""}}, "id", "ragi"),
        ({"title": {"id": "Ragi", "en": "Yeast"}, "source_language": "id"}, "id", "ragi"),
        ({"title": {"en": "Дрожжи"}, "slug": ""}, "en", "дрожжи"),
        ({"title": {"en": "?!"}}, "en", "article"),
    ],
)
def test_a_title_is_enough_for_a_draft(values, source, slug):
    article = create(SYSTEM, Article, values)
    assert (article.source_language, article.slug, article.status) == (source, slug, Status.DRAFT)


def test_a_derived_slug_that_is_taken_gets_a_number():
    assert [make_article("Salt").slug for _ in range(3)] == ["salt", "salt-2", "salt-3"]


def test_what_is_absent_is_left_alone_and_none_clears():
    article = make_article({"en": "Salt", "id": "Garam"}, summary={"en": "Fine", "id": "Halus"})
    with translation.override("id"):
        update(SYSTEM, article, {"title": {"en": "Sea  salt\n"}, "summary": {"id": None}})
    assert fresh(article).texts("title") == {"en": "Sea salt", "id": "Garam"}
    assert fresh(article).texts("summary") == {"en": "Fine"}


def test_a_stale_copy_reverts_nothing():
    stale = make_article()
    update(SYSTEM, stale, {"minutes": 7})
    update(SYSTEM, stale, {"date": "2026-03-01"})
    assert (fresh(stale).minutes, fresh(stale).date) == (7, datetime.date(2026, 3, 1))


@pytest.mark.parametrize(
    ("values", "pointer"),
    [
        ({"title": {"en": None}}, "/title/en"),
        ({"title": {"en": "x" * 501}}, "/title/en"),
        ({"title": {"fr": "Sel"}}, "/title/fr"),
        ({"title": "Salt"}, "/title"),
        ({"source_language": "id"}, "/title/id"),
        ({"source_language": "fr"}, "/source_language"),
        ({"summary": {"en": "a\x00b"}}, "/summary/en"),
        ({"summary": {"id": "\ud800"}}, "/summary/id"),
        ({"summary": {"id": 5}}, "/summary/id"),
        ({"body": {"en": "é" * 600_000}}, "/body/en"),
        ({"url": {"en": "javascript:alert(1)"}}, "/url/en"),
        ({"slug": "two words"}, "/slug"),
        ({"slug": None}, "/slug"),
        ({"minutes": 10**30}, "/minutes"),
        ({"minutes": [1]}, "/minutes"),
        ({"date": 5}, "/date"),
        ({"category": "basics"}, "/category"),
        ({"status": "live"}, "/status"),
    ],
)
def test_a_bad_value_is_pointed_at_and_changes_nothing(values, pointer):
    article = make_article()
    with pytest.raises(Invalid) as refusal:
        update(SYSTEM, article, {"minutes": 3} | values)
    assert [problem.pointer for problem in refusal.value.problems] == [pointer]
    assert fresh(article).snapshot() == article.snapshot()


@pytest.mark.parametrize("slug", ["blog", "about", "search"])
def test_a_guide_cannot_shadow_a_page_of_the_site(slug):
    with pytest.raises(Invalid, match="own pages"):
        make_guide(slug=slug)
    assert make_guide(slug.title()).slug == f"{slug}-2"


def test_live_and_former_slugs_stay_reserved_while_the_item_is_live():
    article = make_article(slug="first", live=True)
    publish_articles(SYSTEM, [update(SYSTEM, article, {"slug": "second"})])
    update(SYSTEM, article, {"slug": "third"})
    for slug in ("first", "second", "third"):
        with pytest.raises(Invalid, match=slug):
            make_article(slug=slug)
    unpublish_article(SYSTEM, article)
    assert make_article(slug="first").slug == "first"


def test_having_no_user_grants_nothing():
    with pytest.raises(Forbidden):
        create(Actor(None), Article, {"title": {"en": "Salt"}})


def test_one_persons_run_of_edits_is_one_revision_and_anothers_is_the_next():
    article = make_article()
    first, second = Actor(make_user("change_article")), Actor(make_user("change_article"))
    for actor, minutes in ((first, 1), (first, 2), (second, 3), (first, 3)):
        update(actor, article, {"minutes": minutes})
    history = [(r.actor_name, r.content["minutes"]) for r in revisions_of(article)]
    assert history == [(second.name, 3), (first.name, 2), ("Readpaths", None)]


def test_only_writes_that_readers_can_see_change_the_content_version():
    category, unused = make_category(), make_category()
    article = make_article(category=category, live=True)
    before = content_version()
    update(SYSTEM, article, {"minutes": 3})
    update(SYSTEM, unused, {"name": {"en": "Unseen"}})
    assert content_version() == before
    update(SYSTEM, category, {"name": {"en": "Seen"}})
    assert content_version() != before


def test_what_only_a_live_revision_refers_to_is_still_in_use():
    author = make_author()
    article = make_article(author=author, live=True)
    path = make_path(stages=[[article, "Water"]], live=True)
    update(SYSTEM, article, {"author": None})
    remove_step(SYSTEM, path, steps_of(path)[0].uuid)
    with pytest.raises(InUse) as refusal:
        delete(SYSTEM, author)
    assert refusal.value.users == [article]
    with pytest.raises(InUse) as refusal:
        delete(SYSTEM, unpublish_article(SYSTEM, article))
    assert refusal.value.users == [path]


def test_a_live_item_is_deleted_only_once_unpublished_and_its_history_stays():
    article = make_article(live=True)
    with pytest.raises(InUse, match="Unpublish it first"):
        delete(SYSTEM, article)
    delete(SYSTEM, unpublish_article(SYSTEM, article))
    assert Revision.objects.latest("pk").reason == "deleted"
    with pytest.raises(Missing):
        update(SYSTEM, article, {"minutes": 3})


LONG = "Fold the dough every half hour. " * 30


@pytest.mark.parametrize(
    ("then", "is_kept"),
    [
        ("", True),
        ("N", True),
        ("Something else entirely.", True),
        (LONG[:600], True),
        (LONG[:-40], False),
        (LONG.replace("half", "full", 1), False),
        (f"First. {LONG}", False),
    ],
    ids=["emptied", "typed over", "pasted over", "cut", "shortened", "corrected", "added to"],
)
def test_text_that_is_removed_or_replaced_stays_in_a_revision(then, is_kept):
    article = make_article()
    for body in (LONG, then):
        update(SYSTEM, article, {"body": {"id": body}})
    bodies = [each.content["text"].get("body") for each in revisions_of(article)]
    assert ({"id": LONG.strip()} in bodies) == is_kept


def test_removing_what_an_earlier_revision_holds_needs_no_new_one():
    path = make_path(stages=[["Flour", "Water", "Salt"]], live=True)
    before = revisions_of(path).count()
    for step in steps_of(path):
        remove_step(SYSTEM, path, step.uuid)
    assert revisions_of(path).count() == before + 1
