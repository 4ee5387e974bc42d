import datetime
import socket

import pytest
from django.utils import timezone
from django.utils.http import http_date

from readpaths.linkcheck import hosts
from readpaths.linkcheck.records import forget_links
from readpaths.models import Link, QuietHost
from tests.links import checked, found, linking
from tests.website import running_website

LOST = "https://lost.invalid/page"


def asked(website):
    return [f"{each.command} {each.path}" for each in website.requests]


def test_each_answer_gets_its_status(website, impatient):
    def redirect(path, status, to):
        return website.page(path, status=status, location=to)

    end, hop = website.page("/end"), redirect("/hop", 302, "/end")
    website.page("/login?next=a")
    redirect("/members", 302, "/login?next=a")
    expected = {
        end: ("ok", "answered", ""),
        hop: ("ok", "answered", ""),
        website.endless("/endless"): ("ok", "answered", ""),
        redirect("/301", 301, "/308"): ("moved", "moved", end),
        redirect("/308", 308, "/end"): ("moved", "moved", end),
        redirect("/to-hop", 301, "/hop"): ("moved", "moved", hop),
        redirect("/307", 307, "/308"): ("ok", "answered", ""),
        redirect("/to-404", 301, "/404"): ("gone", "missing", ""),
        redirect("/to-login", 301, "/members"): ("unknown", "login", ""),
        redirect("/loop", 301, "/loop"): ("unknown", "loop", ""),
        redirect("/to-mail", 301, "mailto:a@example.com"): ("unknown", "invalid", ""),
        website.stall("/stall"): ("unknown", "timeout", ""),
        website.route("/drop", lambda handler: None): ("unknown", "connection", ""),
        LOST: ("unknown", "no_host", ""),
    }
    for code, cause in {401: "barred", 403: "barred", 429: "busy", 500: "faulty"}.items():
        expected[website.page(f"/{code}", status=code)] = ("unknown", cause, "")
    for code in (404, 410):
        expected[website.page(f"/{code}", status=code)] = ("gone", "missing", "")
    linking(*expected)
    links = checked(*expected)
    assert {link.url: (link.status, link.cause, link.moved_to) for link in links} == expected
    assert links[-1].explanation == "The site says that there is no such page (410)."


def test_a_site_without_working_tls_is_unknown(website):
    # The server waits for the end of a line, which a TLS greeting need not have.
    website.finish_request = lambda connection, _address: connection.sendall(
        b"HTTP/1.0 400 Bad request\r\n\r\n"[: len(connection.recv(4096))]
    )
    linking(url := f"https://{website.host}/")
    assert [(link.status, link.cause) for link in checked(url)] == [("unknown", "tls")]


def test_a_private_address_is_not_asked(website, settings):
    settings.ALLOW_PRIVATE_HOSTS = []
    linking(url := website.page("/"))
    assert (checked(url)[0].cause, website.requests) == ("private", [])


def test_a_url_is_asked_for_once_wherever_it_stands(website):
    url = website.page("/a")
    linking(url, f"{url}#part", live=True)
    linking(url, title="Another")
    checked()
    assert asked(website) == ["HEAD /a"]


@pytest.mark.parametrize("code", [403, 404, 405, 501, None])
def test_get_overrules_head(website, code):
    def answer(handler):
        if status := 200 if handler.command == "GET" else code:
            handler.reply(status)

    linking(url := website.route("/a", answer))
    assert (checked(url)[0].status, asked(website)) == ("ok", ["HEAD /a", "GET /a"])


def test_a_short_retry_after_is_waited_out(website):
    def answer(handler):
        times.append(timezone.now())
        is_early = times[-1] - times[0] < datetime.timedelta(seconds=1)
        handler.reply(429 if is_early else 200, retry_after=1)

    times = []
    linking(url := website.route("/a", answer))
    assert (checked(url)[0].status, len(times)) == ("ok", 2)


@pytest.mark.parametrize("wait", ["3600", "9" * 400, http_date(4_000_000_000)], ids=len)
def test_a_long_retry_after_leaves_the_host_alone_in_later_checks_too(website, wait):
    urls = website.page("/a", status=429, retry_after=wait), website.page("/b")
    linking(*urls)
    for _ in range(2):
        assert [link.cause for link in checked(*urls)] == ["busy", "busy"]
    assert asked(website) == ["HEAD /a"]
    QuietHost.objects.update(until=timezone.now())
    website.page("/a")
    assert [link.status for link in checked(*urls)] == ["ok", "ok"]


def test_a_stalling_host_is_given_up_and_holds_up_no_other(website, settings, impatient):
    with running_website() as other:
        settings.ALLOW_PRIVATE_HOSTS = [website.host, other.host]
        stalls = [website.stall(f"/{number}") for number in range(hosts.STALLS_IN_A_ROW)]
        urls = [website.page("/fine"), gone := website.page("/gone", status=404), other.page("/")]
        found(gone)
        linking(*stalls, *urls)
        assert [link.status for link in checked(*urls)] == ["unknown", "gone", "ok"]
        assert "HEAD /fine" not in asked(website)
        assert [link.status for link in checked(*urls)] == ["ok", "gone", "ok"]


def test_a_dismissal_outlasts_unknown_but_not_a_change(website):
    def after(status, **headers):
        return checked(website.page("/a", status=status, **headers))[0]

    linking(website.page("/a"))
    website.page("/b"), website.page("/c")
    since = after(404).since
    Link.objects.update(dismissed_at=timezone.now())
    assert after(503).status == "unknown"
    assert ((link := after(410)).since, bool(link.dismissed_at)) == (since, True)
    assert (link := after(301, location="/b")).since > since
    assert link.dismissed_at is None
    Link.objects.update(dismissed_at=timezone.now())
    assert after(301, location="/c").dismissed_at is None
    after(503)
    Link.objects.update(dismissed_at=timezone.now())
    assert after(301, location="/c").dismissed_at is None


def status_next_day():
    Link.objects.exclude(unresolved_on=None).update(unresolved_on=datetime.date(2020, 1, 1))
    return checked(LOST)[0].status


def test_a_host_is_gone_once_it_has_not_been_found_on_three_days(website):
    linking(LOST, website.page("/"))
    assert [checked(LOST)[0].status for _ in range(3)] == ["unknown"] * 3
    assert [status_next_day() for _ in range(3)] == ["unknown", "gone", "gone"]


def test_days_on_which_every_host_failed_do_not_count():
    linking(LOST, "https://other.invalid/", "/en/")
    assert [status_next_day() for _ in range(4)] == ["unknown"] * 4


def test_a_fault_of_the_resolver_does_not_count(website, names):
    names["lost.invalid"] = socket.EAI_AGAIN
    linking(LOST, website.page("/"))
    assert [status_next_day() for _ in range(4)] == ["unknown"] * 4


def test_links_that_nothing_mentions_are_forgotten():
    linking(LOST)
    found(LOST), found("https://other.invalid/")
    forget_links()
    assert [link.url for link in Link.objects.all()] == [LOST]
