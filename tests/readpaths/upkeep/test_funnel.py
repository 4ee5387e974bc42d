import datetime

import pytest
from django.utils import timezone

from articles.actors import SYSTEM
from articles.models import Revision
from readpaths.actions.deleted import bring_back, purge_deleted
from readpaths.actions.outline import add_step, update_step
from readpaths.actions.paths import delete_path
from readpaths.actions.publish import mark_reviewed, publish_path, unpublish
from readpaths.models import LivePath, Path, ReaderCount, ReviewCount
from readpaths.upkeep.funnel import funnel_of, republished_on, sharp_drops, site_day
from readpaths.upkeep.review import queue
from tests.factories import fresh, make_article, make_path
from tests.readers import step_ids, store

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path(stages=[["Flour", "Water"], ["Salt", "Yeast"]], live=True)


def queued():
    return [(each.drop.after.number, each.drop.lost) for each in queue()]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([20, 20, 10, 10], [(2, 10)]),
        ([20, 20, 11, 11], []),
        ([19, 19, 0, 0], []),
        # The largest drop is not the sharp one.
        ([100, 60, 25, 25], [(2, 35)]),
        # Readers who pass a step by, skip it, or do not tick it have not stopped.
        ([40, 2, 38, 38], []),
        ([40, 40, 40, (10, 10, 30)], []),
        ([40, 40, 40, (15, 0, 15)], []),
        ([40, (40, 0, 40), 40, 40], []),
        # Nor have those who tried Skip, and then read the step after all.
        ([(40, 40, 40), 40, 40, 40], []),
        ([40, (40, 0, 0), (40, 0, 0), (40, 0, 0)], []),
    ],
)
def test_a_sharp_drop_with_enough_readers_queues_the_path(path, steps, expected):
    store(path, steps)
    assert queued() == expected


def test_an_optional_step_is_no_drop_and_hides_none(path):
    for number in (1, 3):
        update_step(SYSTEM, path, step_ids(path)[number], {"optional": True})
    publish_path(SYSTEM, path)
    store(path, [40, 2, 40, 0])
    assert queued() == []
    store(path, [60, 90, 0, 0], language="id")
    assert queued() == [(1, 60)]


def test_the_second_place_of_an_article_is_no_drop():
    flour = make_article()
    path = make_path(stages=[[flour, "Water", "Salt", flour, "Yeast"]], live=True)
    store(path, [60, 40, 25, (5, 60, 0), 20])
    assert queued() == []


@pytest.mark.parametrize(("days_ago", "later_readers"), [(0, 0), (5, 3)])
def test_a_step_that_came_after_the_readers_is_no_drop(path, days_ago, later_readers):
    store(path, [40, 40, 40, 40], days_ago=days_ago)
    add_step(SYSTEM, path, path.stages.last().uuid, {"article": make_article("Oven")})
    publish_path(SYSTEM, path)
    store(path, [later_readers] * 5, language="id")
    assert [step.added_on for step in funnel_of(fresh(path)).steps] == [None] * 4 + [site_day()]
    assert queued() == []


def test_a_review_settles_a_drop_until_later_readers_stop_too(path):
    store(path, [400, 10, 10, 10])
    mark_reviewed(SYSTEM, path)
    assert queued() == []
    store(path, [40, 40, 10, 10])
    assert queued() == [(2, 30)]


def test_publishing_again_is_no_review(path):
    store(path, [40, 10, 10, 10])
    update_step(SYSTEM, path, step_ids(path)[3], {"optional": True})
    publish_path(SYSTEM, path)
    assert queued() == [(1, 30)]


def test_the_queue_reads_one_row_a_step_however_many_days_were_counted(path):
    for days_ago in (100, 2, 1, 0):
        store(path, [10, 2, 2, 2], days_ago=days_ago)
        store(path, [5, 1, 1, 1], days_ago=days_ago, language="id")
    ReaderCount.objects.all().delete()
    assert ReviewCount.objects.count() == 1 + 4
    assert queued() == [(1, 48)]


def test_one_paths_review_adds_up_no_other_path(path):
    other = make_path(live=True)
    store(path, [40, 10, 10, 10])
    store(other, [40, 10])
    assert list(sharp_drops(LivePath.objects.filter(pk=path.pk))) == [path.pk]


def test_neither_the_first_publish_nor_a_review_is_a_republish(path):
    mark_reviewed(SYSTEM, path)
    assert republished_on(path) == set()
    update_step(SYSTEM, path, step_ids(path)[0], {"optional": True})
    publish_path(SYSTEM, path)
    assert republished_on(path) == {site_day()}


def test_counts_come_back_with_a_deleted_path_and_go_when_it_is_purged():
    path = make_path(live=True)
    store(path, [3, 2])
    unpublish(SYSTEM, fresh(path))
    delete_path(SYSTEM, fresh(path))
    back = bring_back(SYSTEM, Path, path.pk).item
    assert [step.read for step in funnel_of(back).steps] == [3, 2]
    delete_path(SYSTEM, back)
    Revision.objects.update(updated_at=timezone.now() - datetime.timedelta(1000))
    purge_deleted()
    assert not ReaderCount.objects.exists()
    assert not ReviewCount.objects.exists()
