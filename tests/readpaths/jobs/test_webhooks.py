import datetime
import threading

import pytest
import standardwebhooks
from django.db import connection
from django.utils import timezone

from articles.actors import SYSTEM
from readpaths.actions.webhooks import (
    add_webhook,
    change_webhook,
    delete_webhook,
    rotate_secret,
    send_again,
    set_enabled,
)
from readpaths.jobs import housekeeping, webhooks, worker
from readpaths.models import Attempt, Delivery, Webhook
from tests.factories import fresh, make_article
from tests.installation import wait_until
from tests.scheduling import day

pytestmark = pytest.mark.django_db


def hook(url):
    return add_webhook(SYSTEM, url, ["article.published"])


def send_without_waiting():
    Webhook.objects.update(free_at=day(-1))
    Delivery.objects.exclude(due_at=None).update(due_at=day(-1))
    return webhooks.send_next()


def verify(secret, request):
    return standardwebhooks.Webhook(secret).verify(request.body, dict(request.headers))


def test_standardwebhooks_verifies_deliveries_across_a_rotation(website):
    webhook = hook(website.page("/hook", status=204))
    article = make_article("Мука", live=True)
    rotate_secret(SYSTEM, webhook)
    assert [webhooks.send_next() for _ in range(2)] == [True, False]
    Webhook.objects.update(rotated_at=day(-2))
    send_again(SYSTEM, Delivery.objects.get())
    webhooks.send_next()
    (early, late), old, new = website.requests, webhook.secret, fresh(webhook).secret
    assert verify(old, early) == verify(new, early) == verify(new, late)
    assert verify(new, late)["data"]["slug"] == article.slug
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        verify(old, late)


def test_a_failure_is_retried_over_days_under_one_id_and_then_given_up(website, monkeypatch):
    hook(website.page("/hook", b"\0\xff" * 900, status=307, location=website.page("/elsewhere")))
    make_article(live=True)
    waits = []
    while send_without_waiting() and (due_at := Delivery.objects.get().due_at):
        waits.append(due_at - timezone.now())
        monkeypatch.setattr(webhooks.time, "time", lambda: 1_800_000_000 + len(waits))
    assert sum(waits, datetime.timedelta()) > datetime.timedelta(days=2)
    assert not send_without_waiting()
    assert not Delivery.objects.get().has_arrived
    assert [request.path for request in website.requests] == ["/hook"] * 11
    assert len({request.headers["webhook-id"] for request in website.requests}) == 1
    assert len({request.headers["webhook-timestamp"] for request in website.requests}) == 11
    assert {len(attempt.text) for attempt in Attempt.objects.all()} == {1000}


def test_gone_disables_the_webhook_and_enabling_sends_what_waited(website):
    webhook = hook(website.page("/hook", status=410))
    make_article(live=True)
    assert [send_without_waiting() for _ in range(2)] == [True, False]
    assert fresh(webhook).is_gone
    website.page("/hook")
    set_enabled(SYSTEM, webhook, is_enabled=True)
    send_without_waiting()
    assert Delivery.objects.get().has_arrived


@pytest.mark.parametrize(
    ("status", "headers", "minutes"),
    [
        (429, {"retry_after": 3600}, 60),
        (503, {"retry_after": "Fri, 01 Jan 2100 00:00:00 GMT"}, 24 * 60),
        (429, {"retry_after": "soon"}, 1),
        (502, {}, 1),
    ],
)
def test_a_receiver_that_asks_for_a_pause_gets_nothing_meanwhile(website, status, headers, minutes):
    webhook = hook(website.page("/hook", status=status, **headers))
    pause = datetime.timedelta(minutes=minutes)
    for _ in range(2):
        make_article(live=True)
    before = timezone.now()
    assert [webhooks.send_next() for _ in range(2)] == [True, False]
    assert before + pause <= fresh(webhook).free_at <= timezone.now() + pause
    assert {each.next_attempt_at for each in Delivery.objects.all()} == {fresh(webhook).free_at}


def test_sending_again_or_a_new_address_ends_a_pause(website):
    webhook = hook(website.page("/hook", status=429, retry_after=3600))
    for _ in range(2):
        make_article(live=True)
    webhooks.send_next()
    send_again(SYSTEM, Delivery.objects.first())
    assert [webhooks.send_next() for _ in range(2)] == [True, False]
    make_article(live=True)
    change_webhook(SYSTEM, webhook, website.page("/new"), webhook.events)
    assert webhooks.send_next()
    assert [request.path for request in website.requests] == ["/hook", "/hook", "/new"]


def test_a_receiver_has_the_time_that_standard_webhooks_asks_for(monkeypatch):
    allowed = []

    def request(*args, seconds, **options):
        allowed.append(seconds)
        raise webhooks.outbound.TimedOut

    monkeypatch.setattr(webhooks.outbound, "request", request)
    hook("http://127.0.0.1/hook")
    make_article(live=True)
    webhooks.send_next()
    assert 15 <= allowed[0] <= 30


def test_a_private_receiver_that_is_not_allowed_is_not_asked(website, settings):
    settings.ALLOW_PRIVATE_HOSTS = []
    hook(website.page("/hook"))
    make_article(live=True)
    webhooks.send_next()
    assert "private address" in Attempt.objects.get().text
    assert website.requests == []


def test_a_killed_workers_delivery_is_sent_once_its_claim_runs_out(website):
    hook(website.page("/hook"))
    make_article(live=True)
    assert webhooks.claim()
    assert not webhooks.send_next()
    send_without_waiting()
    assert Delivery.objects.get().has_arrived


@pytest.mark.django_db(transaction=True)
def test_a_webhook_can_be_deleted_while_it_is_being_sent_to(website):
    def answer(handler):
        delete_webhook(SYSTEM, webhook)
        connection.close()
        handler.reply(200)

    webhook = hook(website.route("/hook", answer))
    make_article(live=True)
    assert webhooks.send_next()
    assert not Attempt.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_delivery_once_while_another_receiver_stalls(website, monkeypatch):
    monkeypatch.setattr(webhooks, "ANSWER_SECONDS", 50)
    hook(website.stall("/stalls"))
    sound, stopping = hook(website.page("/sound")), threading.Event()
    workers = [threading.Thread(target=worker.work, args=[stopping]) for _ in range(2)]
    for each in workers:
        each.start()
    try:
        for _ in range(8):
            make_article(live=True)
        wait_until(lambda: not sound.deliveries.filter(has_arrived=False).exists())
        wait_until(lambda: len(website.requests) > 8)
        assert sorted(r.path for r in website.requests) == ["/sound"] * 8 + ["/stalls"]
    finally:
        stopping.set()
        website.closing.set()
        for each in workers:
            each.join()


def test_housekeeping_prunes_old_deliveries_but_not_those_still_in_hand():
    deliveries = hook("http://127.0.0.1/hook").deliveries
    _old, waiting, resent, recent = (
        deliveries.create(payload={}, created_at=day(age), due_at=due_at)
        for age, due_at in ((-40, None), (-40, day(1)), (-40, None), (-1, None))
    )
    resent.attempts.create(status=200)
    housekeeping.keep_house.call()
    assert set(deliveries.all()) == {waiting, resent, recent}
