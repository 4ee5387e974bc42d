import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid, Refused
from articles.publishing.shown import Shown, Unseen
from readpaths.actions.access import assign_languages
from readpaths.actions.publish import publish, unpublish
from readpaths.models import Guide
from tests.factories import fresh, make_article, make_path, make_translator, make_user

pytestmark = pytest.mark.django_db
either_kind = pytest.mark.parametrize("make", [make_article, make_path])


def tomorrow():
    return timezone.now() + datetime.timedelta(days=1)


@either_kind
def test_either_kind_is_published_and_unpublished_now_or_later(make):
    item = make()
    assert publish(SYSTEM, item, at=tomorrow()).action == "publish"
    assert not fresh(item).is_live
    assert publish(SYSTEM, item) is None
    assert fresh(item).is_live
    assert unpublish(SYSTEM, item, tomorrow()).action == "unpublish"
    assert fresh(item).is_live
    assert unpublish(SYSTEM, item) is None
    assert not fresh(item).is_live
    assert not fresh(item).schedules


@either_kind
def test_a_version_that_was_not_shown_is_not_published(make):
    item = make()
    shown = Shown.of([item])
    update(SYSTEM, item, {"title": {"en": "Another title"}})
    with pytest.raises(Unseen):
        publish(SYSTEM, item, shown=shown)
    assert not fresh(item).is_live


def test_a_new_guide_stays_only_if_its_path_is_published():
    path = make_path(guide=None)
    with pytest.raises(Refused, match="at least one step"):
        publish(SYSTEM, path, articles=[], guide="Cooking")
    assert not Guide.objects.filter(slug="cooking").exists()
    publish(SYSTEM, path, guide="Cooking")
    assert fresh(path).live.guide.slug == "cooking"


def test_an_article_takes_no_articles_along():
    with pytest.raises(Invalid):
        publish(SYSTEM, make_article(), articles=[make_article("Salt")])


def test_publishing_many_articles_asks_for_schedules_once():
    articles = [make_article(title) for title in ("Flour", "Salt", "Water")]
    with CaptureQueriesContext(connection) as queries:
        publish_articles(SYSTEM, articles)
    assert sum('FROM "articles_schedule"' in query["sql"] for query in queries) == 1


def test_only_those_who_manage_users_assign_languages():
    translator = make_translator()
    with pytest.raises(Forbidden):
        assign_languages(Actor(make_user(username="other")), translator, ["id"])
    assign_languages(SYSTEM, translator, ["id"])
    with pytest.raises(Invalid):
        assign_languages(SYSTEM, translator, ["xx"])
    assert [each.language for each in translator.assignments.all()] == ["id"]
