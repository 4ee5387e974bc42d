import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from readpaths.actions.outline import add_step, remove_step, steps_of
from readpaths.actions.publish import mark_reviewed, publish_path
from readpaths.actions.site import update_site
from readpaths.upkeep.review import queue, review_of
from tests.factories import make_article, make_path
from tests.links import found

pytestmark = pytest.mark.django_db

DEAD = "https://a.test/dead"


def days_ago(days):
    return timezone.localdate() - datetime.timedelta(days=days)


def republish(article, summary="Rewritten"):
    publish_articles(SYSTEM, [update(SYSTEM, article, {"summary": {"en": summary}})])


def path_with(*articles, **values):
    return make_path(stages=[[*articles, "Water"]], live=True, **values)


def test_a_path_that_was_just_published_is_not_due_and_a_draft_has_no_review():
    assert not review_of(path_with()).is_due
    assert review_of(make_path()) is None
    assert queue() == []


def test_the_queue_puts_what_readers_stumble_over_first():
    dead, down, changed = make_article(url={"en": DEAD}), make_article(), make_article()
    old, older = path_with(reviewed_on=days_ago(181)), path_with(reviewed_on=days_ago(400))
    outdated = path_with(title={"en": "Bread", "id": "Roti"})
    with_changed, with_down, with_dead = path_with(changed), path_with(down), path_with(dead)
    path_with(reviewed_on=days_ago(180))
    update(SYSTEM, outdated, {"title": {"en": "Cake"}})
    republish(changed)
    unpublish_article(SYSTEM, down)
    found(DEAD)
    expected = [with_dead, with_down, with_changed, outdated, older, old]
    assert [review.path_id for review in queue()] == [path.pk for path in expected]


def test_the_site_sets_the_interval():
    path = path_with(reviewed_on=days_ago(31))
    update_site(SYSTEM, {"review_days": 30})
    assert review_of(path).is_overdue


def test_each_review_covers_what_came_before_it_even_on_one_day():
    article = make_article()
    path = path_with(article)
    for summary in ("First", "Second"):
        republish(article, summary)
        assert review_of(path).republished == {article.pk}
        mark_reviewed(SYSTEM, path)
        assert not review_of(path).is_due


def test_publishing_a_path_is_no_review():
    article = make_article()
    path = path_with(article, reviewed_on=days_ago(0))
    unpublish_article(SYSTEM, article)
    publish_path(SYSTEM, update(SYSTEM, path, {"topic": {"en": "Food"}}))
    assert review_of(path).withdrawn == {article.pk}


def test_a_step_added_after_the_review_brings_no_old_changes():
    path, article = path_with(reviewed_on=days_ago(10)), make_article(live=True)
    republish(article)
    add_step(SYSTEM, path, path.stages.get().uuid, {"article": article})
    assert not review_of(publish_path(SYSTEM, path)).is_due


def test_a_dead_link_keeps_a_path_due_until_readers_are_rid_of_it():
    path = path_with(make_article(url={"en": DEAD}))
    found(DEAD)
    mark_reviewed(SYSTEM, path)
    assert review_of(path).gone_links == {DEAD}
    found(DEAD)
    remove_step(SYSTEM, path, steps_of(path).first().uuid)
    assert review_of(path).gone_links == {DEAD}
    mark_reviewed(SYSTEM, path)
    assert [review.mended_links for review in queue()] == [{DEAD}]
    assert not review_of(publish_path(SYSTEM, path)).is_due


@pytest.mark.parametrize(
    "finding", [{"status": "unknown"}, {"status": "moved"}, {"dismissed_at": timezone.now()}]
)
def test_only_a_link_that_is_gone_and_not_dismissed_is_a_reason(finding):
    path = path_with(intro={"id": f"[a]({DEAD})"})
    found(DEAD)
    assert review_of(path).gone_links == {DEAD}
    found(DEAD, **finding)
    assert not review_of(path).is_due


def test_more_paths_take_no_more_queries():
    counts = []
    for _round in range(2):
        for _path in range(3):
            path_with(make_article(url={"en": DEAD}))
        found(DEAD)
        with CaptureQueriesContext(connection) as queries:
            queue()
        counts.append(len(queries))
    assert counts[0] == counts[1]
