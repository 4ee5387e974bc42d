from types import SimpleNamespace

import pytest

from readpaths.api import limits
from readpaths.models import Usage

pytestmark = pytest.mark.django_db

URL = "/api/v1/languages/"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=6015, time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def test_public_reads_are_not_even_counted_by_default(client):
    assert client.get(URL).status_code == 200
    assert not Usage.objects.exists()


def test_past_the_limit_a_client_is_told_when_the_next_minute_begins(client, settings, clock):
    settings.PUBLIC_RATE_LIMIT = 2
    *allowed, refused = (client.get(URL) for _ in range(3))
    assert [response.status_code for response in allowed] == [200, 200]
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    assert refused["Content-Type"] == "application/problem+json"
    clock.now += 45
    assert client.get(URL).status_code == 200


@pytest.mark.parametrize(
    ("proxies", "first", "second", "status"),
    [
        (0, "192.0.2.1", "192.0.2.2", 429),
        (1, "192.0.2.1", "192.0.2.2", 200),
        (1, "192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1", 429),
        (2, "192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1", 200),
        (1, "2001:db8::1", "2001:db8::2", 429),
        (1, "nonsense", "", 429),
    ],
)
def test_only_what_trusted_proxies_say_tells_clients_apart(
    client, settings, clock, proxies, first, second, status
):
    settings.PUBLIC_RATE_LIMIT, settings.PROXIES = 1, proxies
    client.get(URL, headers={"X-Forwarded-For": first})
    assert client.get(URL, headers={"X-Forwarded-For": second}).status_code == status


def test_a_public_read_is_not_sent_again_while_it_is_unchanged(client):
    etag = client.get(URL)["ETag"]
    assert client.get(URL, headers={"If-None-Match": etag}).status_code == 304
