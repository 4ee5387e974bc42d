import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actions.schedule import schedule_publish, schedule_unpublish
from articles.actions.withdraw import withdraw_language
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden
from articles.models import Schedule
from readpaths.actions.publish import mark_reviewed, publish_path, unpublish_path
from readpaths.actions.webhooks import add_webhook, rotate_secret, set_enabled
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import from_bytes
from readpaths.jobs.schedules import fire_next
from readpaths.models import Delivery
from readpaths.models.webhooks import Event
from tests.factories import fresh, make_article, make_guide, make_member, make_path
from tests.scheduling import day

pytestmark = pytest.mark.django_db

URL = "http://127.0.0.1/hook"


def queued():
    """The payloads since the last call."""
    payloads = [delivery.payload for delivery in Delivery.objects.order_by("pk")]
    Delivery.objects.all().delete()
    return payloads


def events():
    return [(p["type"], p["data"]["languages"], p["data"]["live_languages"]) for p in queued()]


def test_each_change_that_readers_see_makes_one_event():
    add_webhook(SYSTEM, URL, Event.values)
    path, both = make_path({"en": "Bread", "id": "Roti"}, [["Flour"]], live=True), ["en", "id"]
    assert events() == [("article.published", ["en"], ["en"]), ("path.published", both, both)]
    publish_path(SYSTEM, path)
    assert events() == []
    mark_reviewed(SYSTEM, path)
    mark_reviewed(SYSTEM, path)
    assert events() == [("path.published", [], both)]
    withdraw_language(SYSTEM, path, "id")
    assert events() == [("path.unpublished", ["id"], ["en"])]
    unpublish_path(SYSTEM, path)
    unpublish_path(SYSTEM, path)
    assert events() == [("path.unpublished", ["en"], [])]


def test_a_schedule_makes_its_event_when_it_fires():
    add_webhook(SYSTEM, URL, Event.values)
    article = make_article()
    for schedule, verb in ((schedule_publish, "published"), (schedule_unpublish, "unpublished")):
        schedule(SYSTEM, fresh(article), day(1))
        assert events() == []
        Schedule.objects.update(at=day(-1))
        fire_next()
        assert [event[0] for event in events()] == [f"article.{verb}"]


def test_an_import_makes_events_unless_it_is_a_dry_run():
    add_webhook(SYSTEM, URL, Event.values)
    outline = b"# Bread\n\n1. [Flour](https://example.org/flour)\n"
    for dry_run, expected in ((True, []), (False, ["article.published", "path.published"])):
        options = Options(guide="baking", publish=True, dry_run=dry_run)
        import_source(SYSTEM, from_bytes("bread.md", outline), options)
        assert [event[0] for event in events()] == expected


def test_a_payload_leads_to_the_live_item_and_holds_nothing_of_the_draft(client, settings):
    path = make_path("Bread", live=True)
    add_webhook(SYSTEM, URL, Event.values)
    draft = {"slug": "hush", "title": {"en": "Hush", "id": "Roti"}, "guide": make_guide("Hush")}
    update(SYSTEM, path, draft)
    publish_path(SYSTEM, path, ["id"])
    data = queued()[0]["data"]
    assert data == {
        "slug": "bread",
        "revision": fresh(path).live.revision.number,
        "languages": ["id"],
        "live_languages": ["en", "id"],
        "url": f"{settings.BASE_URL}/en/baking/bread/",
        "api_url": f"{settings.BASE_URL}/api/v1/paths/bread/",
    }
    assert [client.get(data[key]).status_code for key in ("url", "api_url")] == [200, 200]
    unpublish_path(SYSTEM, path)
    assert queued()[0]["data"]["url"] == data["url"]


def test_only_enabled_webhooks_that_asked_hear_of_what_was_committed():
    wanted = add_webhook(SYSTEM, URL, ["article.unpublished"])
    set_enabled(SYSTEM, add_webhook(SYSTEM, URL, Event.values), is_enabled=False)
    article = make_article(live=True)
    with transaction.atomic():
        unpublish_article(SYSTEM, article)
        transaction.set_rollback(True)
    assert not Delivery.objects.exists()
    unpublish_article(SYSTEM, article)
    assert Delivery.objects.get().webhook == wanted


def test_without_a_webhook_publishing_an_item_costs_one_query():
    article = make_article()
    with CaptureQueriesContext(connection) as queries:
        publish_articles(SYSTEM, [article])
    assert sum("webhook" in query["sql"] for query in queries) == 1


def test_an_editor_may_not_manage_webhooks():
    editor = Actor(make_member("Editor"))
    with pytest.raises(Forbidden):
        add_webhook(editor, URL, Event.values)
    with pytest.raises(Forbidden):
        rotate_secret(editor, add_webhook(SYSTEM, URL, Event.values))
