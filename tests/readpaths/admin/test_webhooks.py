import pytest

from readpaths.jobs.webhooks import send_next
from readpaths.models import Delivery, Webhook
from tests.editing import client_as, messages, soup
from tests.factories import make_article

pytestmark = pytest.mark.django_db

INDEX = "/admin/webhooks/"
EVENTS = ["article.published"]


def test_an_administrator_looks_after_a_webhook_from_adding_to_deleting(website):
    client, url = client_as("Administrator"), website.page("/hook", "<b>Moved</b>", status=410)
    screen = client.post(INDEX, {"url": url, "events": EVENTS}).url
    first = soup(client.get(screen)).select_one("#secret")["value"]
    second = soup(client.post(f"{screen}rotate/", follow=True)).select_one("#secret")["value"]
    assert first != second == Webhook.objects.get().secret
    assert second.startswith("whsec_")

    make_article(live=True)
    send_next()
    response, again = client.get(screen), f"{screen}send/{Delivery.objects.get().pk}/"
    assert soup(response).select_one("details pre").text == "<b>Moved</b>"
    assert "410 Gone" in messages(response)[0]
    assert "Disabled" in soup(client.get(INDEX)).select_one(".rows").text
    assert "Enable the webhook first." in messages(client.post(again, follow=True))

    client.post(screen, {"url": website.page("/new"), "events": EVENTS})
    client.post(f"{screen}switch/", {"enable": ""})
    for _ in range(2):
        Webhook.objects.update(free_at=Delivery.objects.get().created_at)
        client.post(again)
        send_next()
    badges = [tag.text for tag in soup(client.get(screen)).select("details .badge")]
    assert badges == ["Delivered", "HTTP 200", "HTTP 200", "HTTP 410"]

    client.post(f"{screen}delete/")
    assert not Webhook.objects.exists()


def test_bad_input_is_refused_beside_its_field(admin_client):
    urls = ["", "a.test", "javascript:alert(1)", "http://", "http://a b/", "http://a:b@a.test/"]
    urls += ["http://a.test:99999/", "http://[", "http://a.test/\0", "http://a.test/" + "x" * 2000]
    cases = [("url", url, EVENTS) for url in urls]
    cases += [("events", "http://a.test/", events) for events in ([], ["other"])]
    for field, url, events in cases:
        response = admin_client.post(INDEX, {"url": url, "events": events})
        assert list(response.context["form"].errors) == [field], url
    assert not Webhook.objects.exists()
