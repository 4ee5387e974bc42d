"""The rules of HTTP, on every editing route that the OpenAPI document lists."""

import json
from types import SimpleNamespace

import httpx
import pytest
from django.test import Client

from readpaths.api import limits
from tests.factories import make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers
from tests.readpaths.api.operations import furnish, nowhere, operations

pytestmark = pytest.mark.django_db

JSON = "application/json"
HOSTILE = {
    b'{"title": {"en": "a\\u0000"}}': "/title/en",
    b'{"title": {"en": "\\ud800"}}': "/title/en",
    b'{"title": {"\\u0000": "a"}}': "/title",
    b'{"\\udc00": 1}': "",
    b'{"a/b~": [0, 1e999]}': "/a~1b~0/1",
    b'{"position": NaN}': "/position",
    b'{"position": %s}' % (b"9" * 5000): "/position",
    b"[" * 30 + b"]" * 30: "/0" * 21,
    b"[" * 100_000: "",
    b'{"title": ': "",
    b'{"title": "\xff"}': "",
    b"null": "",
    b"7": "",
}


@pytest.fixture
def routes(api):
    """(method, URL of something that exists, description) for each editing operation."""
    fill = furnish(api.user)
    return [
        (method, route.format(**fill(route)), described)
        for method, route, described in operations()
        if route.startswith(DRAFTS)
    ]


@pytest.fixture
def api():
    return TokenClient(make_user(is_superuser=True))


def send(client, method, url, body=b"", content_type=JSON, **headers):
    return client.generic(method, url, body, content_type, headers={"If-Match": "*"} | headers)


def status_of(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code


def taking_json(routes):
    found = [
        (m, url) for m, url, op in routes if JSON in op.get("requestBody", {}).get("content", ())
    ]
    assert found
    return found


def test_a_stranger_learns_only_that_a_token_is_needed(client):
    for method, route, _described in operations():
        if route.startswith(DRAFTS):
            url = route.format(**nowhere(route))
            for headers in ({}, {"Authorization": "Bearer rp_wrong", "If-Match": '"0-0"'}):
                response = client.generic(method, url, b"{", JSON, headers=headers)
                assert (status_of(response), response["WWW-Authenticate"]) == (401, "Bearer"), url


def test_a_token_that_may_not_write_learns_nothing_from_trying():
    reader = TokenClient(scope="read")
    for method, route, _described in operations():
        if method != "GET":
            url = route.format(**nowhere(route))
            assert status_of(reader.generic(method, url, b"{", JSON)) == 403, (method, url)


def test_another_method_is_told_which_are_allowed(routes, api):
    for url in {url for _method, url, _described in routes}:
        documented = {method for method, other, _described in routes if other == url}
        for method in {"GET", "POST", "PUT", "PATCH", "DELETE", "TRACE"} - documented:
            response = send(api, method, url)
            assert status_of(response) == 405, (method, url)
            assert set(response["Allow"].split(", ")) - {"HEAD", "OPTIONS"} == documented
        assert api.options(url).status_code == 204, url


def test_a_write_without_the_final_slash_is_redirected_as_a_write(api):
    response = api.post(f"{DRAFTS}paths", {"title": {"en": "Bread"}})
    assert (response.status_code, response["Location"]) == (308, f"{DRAFTS}paths/")


def test_a_body_that_is_too_large_or_not_json_is_refused(routes, api, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    for method, url in taking_json(routes):
        assert status_of(send(api, method, url, b"{}".ljust(101))) == 413, (method, url)
        for media_type in ("text/plain", "application/x-www-form-urlencoded"):
            assert status_of(send(api, method, url, b"a=1", media_type)) == 415, (method, url)


def test_json_that_cannot_be_stored_is_pointed_at(routes, api):
    for method, url in taking_json(routes):
        for body, pointer in HOSTILE.items():
            assert pointers(send(api, method, url, body)) == [pointer], (method, url, body[:40])


def test_a_stale_etag_stops_each_write_that_takes_one(routes, api):
    for method, url, described in routes:
        if "412" in described["responses"]:
            response = send(api, method, url, b"{}", **{"If-Match": '"0-0"'})
            assert status_of(response) == 412, (method, url)
        if method == "PUT" and "428" in described["responses"]:
            assert status_of(api.put(url, {})) == 428, url


def test_if_none_match_stops_a_write_to_what_exists(routes, api):
    for method, url, described in routes:
        if "412" in described["responses"]:
            response = send(api, method, url, b"{}", **{"If-None-Match": "*"})
            assert status_of(response) == 412, (method, url)
    url = f"{DRAFTS}site/"
    for tag, status in ((api.get(url)["ETag"], 412), ('"0-0"', 200)):
        assert api.patch(url, {}, headers={"If-None-Match": tag}).status_code == status


def test_if_unmodified_since_is_ignored_where_there_is_no_date(api):
    since = {"If-Unmodified-Since": "Sat, 01 Jan 2000 00:00:00 GMT"}
    for url in ("/en/", "/api/v1/paths/", f"{DRAFTS}paths/"):
        assert api.get(url, headers=since).status_code == 200, url


def test_what_has_not_changed_is_not_sent_again_nor_kept_by_a_shared_cache(routes, api):
    for method, url, _described in routes:
        if method == "GET":
            first = api.get(url)
            assert (first.status_code, "private" in first["Cache-Control"]) == (200, True), url
            again = api.get(url, headers={"If-None-Match": first["ETag"]})
            assert (again.status_code, again.content) == (304, b""), url


def test_a_users_tokens_share_a_rate_limit_that_spares_other_users(api, settings, monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 6015))
    settings.RATE_LIMIT = 1
    assert api.get(f"{DRAFTS}paths/").status_code == 200
    refused = TokenClient(api.user).post(f"{DRAFTS}articles/", {})
    assert (status_of(refused), refused["Retry-After"]) == (429, "45")
    assert TokenClient().get(f"{DRAFTS}paths/").status_code == 200


def test_a_page_on_another_origin_can_edit_with_a_token_but_not_with_a_cookie(api):
    origin = {"Origin": "https://app.example"}
    asking = origin | {"Access-Control-Request-Method": "PUT"}
    allowed = Client().options(f"{DRAFTS}paths/bread/", headers=asking)
    assert "PUT" in allowed["Access-Control-Allow-Methods"]
    assert "If-Match" in allowed["Access-Control-Allow-Headers"]
    assert "ETag" in api.get(f"{DRAFTS}paths/", headers=origin)["Access-Control-Expose-Headers"]
    signed_in = Client()
    signed_in.force_login(api.user)
    assert status_of(signed_in.get(f"{DRAFTS}paths/")) == 401


def test_a_body_of_unknown_length_is_refused_by_a_server_that_cannot_read_it(api):
    response = send(api, "POST", f"{DRAFTS}authors/", **{"Transfer-Encoding": "chunked"})
    assert status_of(response) == 411


@pytest.mark.any_database
@pytest.mark.prepared
def test_the_real_server_reads_a_body_of_unknown_length(installation):
    name = json.dumps({"name": "Sent in pieces"}).encode()
    with installation.serve() as server:
        token = installation.run("create_token", "admin", "--scope=write").stdout.strip()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": JSON}
        with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as api:
            made = api.post(f"{DRAFTS}authors/", content=iter([name[:5], b"", name[5:]]))
            large = api.post(f"{DRAFTS}authors/", content=iter([b" " * 2**20] * 11))
    assert "Content-Length" not in made.request.headers
    assert (made.status_code, made.json()["name"]) == (201, "Sent in pieces")
    assert large.status_code == 413
