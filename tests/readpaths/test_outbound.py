import pytest

from readpaths.outbound import MAX_REDIRECTS, Unreachable, is_public, request
from tests.website import running_website

PRIVATE = [
    "127.0.0.1",
    "127.9.9.9",
    "0.0.0.0",
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.169.254",
    "100.64.0.1",
    "224.0.0.1",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::1",
    "fe80::1%eth0",
    "fec0::1",
    "fd00::1",
    "ff02::1",
    "::ffff:10.0.0.1",
    "::10.0.0.1",
    "64:ff9b::7f00:1",
    "2002:c0a8:101::1",
    "2001::1",
]
PUBLIC = ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]


def test_only_addresses_on_the_open_internet_are_public():
    assert [address for address in PRIVATE + PUBLIC if is_public(address)] == PUBLIC


def test_redirects_are_followed_and_reported(website):
    end = website.page("/caf%C3%A9?a=1", "Here")
    website.page("/second", status=302, location="caf%C3%A9?a=1")
    reply = request("GET", website.page("/first", status=301, location="/second"))
    assert (reply.status, reply.body, reply.url, reply.redirects) == (200, b"Here", end, (301, 302))


def test_a_post_is_never_sent_on_elsewhere(website):
    reply = request("POST", website.page("/hook", status=307, location="/other"), body=b"secret")
    assert reply.status == 307
    assert [(seen.path, seen.body) for seen in website.requests] == [("/hook", b"secret")]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_a_private_address_is_not_asked_however_it_is_spelt(website, settings, host):
    settings.ALLOW_PRIVATE_HOSTS = []
    with pytest.raises(Unreachable, match="private address"):
        request("GET", f"http://{host}:{website.server_port}/")
    assert website.requests == []


def test_a_redirect_cannot_lead_to_a_private_address(website):
    with running_website() as inner:
        with pytest.raises(Unreachable, match="private address"):
            request("GET", website.page("/", status=302, location=inner.page("/")))
        assert inner.requests == []


@pytest.mark.parametrize("target", ["file:///nothing", "ftp://{host}/", "http://[", "http://:0"])
def test_only_web_addresses_are_asked_at_any_hop(website, target):
    target = target.format(host=website.host)
    for url in (target, website.page("/", status=302, location=target)):
        with pytest.raises(Unreachable, match="not a valid web address"):
            request("GET", url)


def test_a_redirect_loop_ends(website):
    with pytest.raises(Unreachable, match="too many times"):
        request("GET", website.page("/", status=302, location="/"))
    assert len(website.requests) == MAX_REDIRECTS + 1


def test_an_endless_body_is_cut_off(website):
    assert len(request("GET", website.endless("/"), max_bytes=100_000).body) == 100_000


def test_neither_silence_nor_a_trickle_outlasts_the_time_limit(website):
    for url in (website.stall("/silent"), website.endless("/trickle", b"x", pause=0.02)):
        with pytest.raises(Unreachable, match="too long"):
            request("GET", url, seconds=0.2)


def test_a_server_that_hangs_up_or_has_no_tls_is_unreachable(website):
    url = website.route("/", lambda handler: None)
    for each in (url, url.replace("http:", "https:")):
        with pytest.raises(Unreachable, match="connection failed"):
            request("GET", each)
