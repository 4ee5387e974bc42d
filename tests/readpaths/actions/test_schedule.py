import pytest
from django.utils import timezone

from articles.actions.items import delete, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import cancel_schedule, fire, schedule_publish, schedule_unpublish
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, InUse, Invalid, Missing, Refused
from articles.models import Reason, Schedule, Status
from articles.publishing.revisions import live_content, revisions_of
from articles.publishing.schedules import cancellations
from articles.publishing.version import content_version
from readpaths.actions.outline import add_step, remove_step, steps_of
from readpaths.actions.paths import articles_only_in
from readpaths.actions.publish import mark_reviewed, publish_path, unpublish_path
from readpaths.actions.schedule import schedule_path
from readpaths.exchange.export import path_document
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_user,
)
from tests.readpaths.exchange.files import bring
from tests.scheduling import day, reach

pytestmark = pytest.mark.django_db


def retitle(item, **titles):
    return update(SYSTEM, item, {"title": titles})


def live_titles(item):
    return live_content(fresh(item))["text"]["title"]


def test_what_goes_live_is_what_was_there_when_the_schedule_was_set():
    flour = make_article("Flour")
    path = make_path(stages=[[flour]])
    version = content_version()
    schedule_path(SYSTEM, path, day(2))
    retitle(path, en="Later")
    retitle(flour, en="Later")
    remove_step(SYSTEM, path, steps_of(path).get().uuid)
    reach(day(1))
    assert (fresh(path).is_live, fresh(flour).is_live, content_version()) == (False, False, version)
    reach(day(2))
    assert (live_titles(path), live_titles(flour)) == ({"en": "Bread"}, {"en": "Flour"})
    assert (fresh(path).live.article_ids, fresh(path).status) == ([flour.pk], Status.CHANGED)
    assert content_version() != version
    assert not Schedule.objects.exists()


def test_other_languages_stay_as_they_are_live_when_it_fires():
    path = retitle(make_path(live=True), id="Roti")
    schedule_path(SYSTEM, path, day(1), ["id"])
    publish_path(SYSTEM, retitle(path, en="Loaves", id="Nanti"), ["en"])
    reach(day(1))
    assert live_titles(path) == {"en": "Loaves", "id": "Roti"}


def test_a_draft_can_have_one_language_after_another_and_then_an_unpublish():
    path = make_path({"en": "Bread", "id": "Roti"})
    schedule_path(SYSTEM, path, day(1), ["en"])
    schedule_path(SYSTEM, path, day(2), ["id"])
    schedule_unpublish(SYSTEM, path, day(3))
    reach(day(1))
    assert live_titles(path) == {"en": "Bread"}
    reach(day(2))
    assert live_titles(path) == {"en": "Bread", "id": "Roti"}
    reach(day(3))
    assert fresh(path).was_unpublished


def test_a_translation_does_not_bring_a_cancelled_source_language_live():
    path = make_path({"en": "Bread", "id": "Roti"})
    english = schedule_path(SYSTEM, path, day(1), ["en"])
    schedule_path(SYSTEM, path, day(2), ["id"])
    cancel_schedule(SYSTEM, path, english.pk)
    reach(day(2))
    assert not fresh(path).is_live
    assert not fresh(steps_of(path)[0].article).is_live
    assert "has to be live first" in Schedule.objects.get().problem


@pytest.mark.parametrize(
    "later",
    [
        lambda path: publish_path(SYSTEM, path, ["id"]),
        lambda path: unpublish_path(SYSTEM, path),
        lambda path: schedule_path(SYSTEM, path, day(5), ["id"]),
    ],
)
def test_a_later_publish_unpublish_or_schedule_cancels_it_and_says_so(later):
    path = retitle(make_path(live=True), en="Loaves")
    first = schedule_path(SYSTEM, path, day(1))
    with cancellations() as notices:
        later(path)
    assert notices == [f"Cancelled for “Loaves”: {first}."]
    assert not Schedule.objects.filter(pk=first.pk).exists()
    recorded = revisions_of(path).filter(due_at=day(1)).values_list("reason", flat=True)
    assert list(recorded) == [Reason.UNSCHEDULED, Reason.SCHEDULED]


def test_a_publish_leaves_a_scheduled_unpublish_standing():
    article = make_article(live=True)
    schedule_unpublish(SYSTEM, article, day(1))
    publish_articles(SYSTEM, [retitle(article, en="Rye")])
    reach(day(1))
    assert not fresh(article).is_live


def test_a_refused_schedule_leaves_the_former_one_standing():
    path = make_path()
    first = schedule_path(SYSTEM, path, day(1))
    with pytest.raises(Refused, match="at least one step"):
        schedule_path(SYSTEM, path, day(2), articles=[])
    assert Schedule.objects.get() == first


@pytest.mark.parametrize("at", [day(-1), day(1).replace(tzinfo=None), day(50_000)])
def test_a_time_that_is_past_vague_or_far_off_is_refused(at):
    with pytest.raises(Invalid):
        schedule_publish(SYSTEM, make_article(), at)


def test_an_unpublish_needs_something_live_before_it():
    article = make_article()
    schedule_publish(SYSTEM, article, day(2))
    for at in (day(1), day(2)):
        with pytest.raises(Invalid):
            schedule_unpublish(SYSTEM, article, at)


def test_an_article_published_anew_keeps_that_text_and_its_other_language_still_goes():
    flour = retitle(make_article(live=True), en="Frozen", id="Beku")
    schedule_path(SYSTEM, make_path(stages=[[flour]]), day(1))
    with cancellations() as notices:
        publish_articles(SYSTEM, [retitle(flour, en="Newer")], ["en"])
    reach(day(1))
    assert live_titles(flour) == {"en": "Newer", "id": "Beku"}
    assert notices == ["“Newer” no longer goes along when “Bread” is published (English)."]


def test_an_article_unpublished_on_purpose_is_not_brought_back():
    flour = retitle(make_article(live=True), en="Frozen")
    path = make_path(stages=[[flour, "Water"]])
    schedule_path(SYSTEM, path, day(1))
    unpublish_article(SYSTEM, flour)
    reach(day(1))
    assert (fresh(path).is_live, fresh(flour).is_live) == (True, False)


@pytest.mark.parametrize("days", [(1, 2), (2, 1)])
def test_of_two_frozen_copies_of_an_article_the_newer_stays_live(days):
    flour = make_article("Older")
    schedule_path(SYSTEM, make_path(stages=[[flour]]), day(days[0]))
    schedule_publish(SYSTEM, retitle(flour, en="Newer"), day(days[1]))
    reach(day(2))
    assert live_titles(flour) == {"en": "Newer"}


def test_a_review_needs_only_the_right_to_publish_and_outlasts_a_schedule():
    path = retitle(make_path(live=True), en="Loaves")
    schedule_path(SYSTEM, path, day(1))
    mark_reviewed(Actor(make_user("publish_path")), path)
    reach(day(1))
    assert live_titles(path) == {"en": "Loaves"}
    assert fresh(path).live.reviewed_on == timezone.localdate()


def test_scheduled_slugs_stay_reserved():
    flour = make_article("Flour")
    path = make_path(stages=[[flour]])
    schedule_path(SYSTEM, path, day(1))
    for item, make in ((path, make_path), (flour, make_article)):
        update(SYSTEM, item, {"slug": "renamed"})
        with pytest.raises(Invalid, match="scheduled publish"):
            make("Other", slug=item.slug)


def test_nothing_that_a_schedule_refers_to_can_be_deleted():
    guide, author, category = make_guide(), make_author(), make_category()
    flour = make_article(category=category)
    path = make_path(stages=[[flour]], guide=guide, author=author)
    schedule = schedule_path(SYSTEM, path, day(1))
    assert not articles_only_in(path).exists()
    update(SYSTEM, path, {"guide": None, "author": None})
    update(SYSTEM, flour, {"category": None})
    remove_step(SYSTEM, path, steps_of(path).get().uuid)
    for item in (guide, author, category, flour):
        with pytest.raises(InUse) as refusal:
            delete(SYSTEM, item)
        assert refusal.value.users == [path]
    with pytest.raises(InUse, match="is scheduled"):
        delete(SYSTEM, path)
    cancel_schedule(SYSTEM, path, schedule.pk)
    for item in (guide, author, category, flour, path):
        delete(SYSTEM, item)


def test_a_schedule_that_is_not_due_or_was_cancelled_does_not_fire():
    article = make_article()
    schedule = schedule_publish(SYSTEM, article, day(1))
    fire(SYSTEM, schedule)
    Schedule.objects.update(at=day(-1))
    cancel_schedule(SYSTEM, article, schedule.pk)
    fire(SYSTEM, schedule)
    assert not fresh(article).is_live


def test_scheduling_needs_the_right_to_publish_all_that_it_takes_along():
    path, other = make_path(), make_path("Cake")
    with pytest.raises(Forbidden):
        schedule_path(Actor(make_user("publish_path")), path, day(1))
    schedule = schedule_path(SYSTEM, path, day(1))
    with pytest.raises(Forbidden):
        cancel_schedule(Actor(make_user("change_path")), path, schedule.pk)
    with pytest.raises(Missing):
        cancel_schedule(SYSTEM, other, schedule.pk)


def test_an_article_only_in_the_draft_stays_behind_when_the_structure_does():
    path, salt = make_path(live=True), make_article("Salt")
    add_step(SYSTEM, path, path.stages.get().uuid, {"article": salt})
    publish_path(SYSTEM, path, ["id"])
    assert not fresh(salt).is_live


def test_an_import_that_publishes_warns_of_the_schedule_it_cancels():
    path = make_path()
    schedule = schedule_path(SYSTEM, path, day(1))
    warnings = bring(path_document(path), publish=True).warnings
    assert warnings == [f"Cancelled for “Bread”: {schedule}."]
