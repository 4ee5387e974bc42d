import json
import sqlite3

import pytest
from bs4 import BeautifulSoup
from django.db import OperationalError

from readpaths import live
from readpaths.api import limits
from readpaths.models import Token
from tests.agents import Agent
from tests.factories import make_member, make_path

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("version", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
def test_an_older_client_gets_its_own_version_in_json_and_no_session(version):
    response = Agent().handshake(version)
    assert response.json()["result"]["protocolVersion"] == version
    assert "languages are en, id" in response.json()["result"]["instructions"]
    assert "Mcp-Session-Id" not in response
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("header", ["Bearer rp_wrong", "Bearer", "Basic YTpi", ""])
def test_bad_credentials_do_not_pass_for_none(header):
    response = Agent().post("tools/list", Authorization=header)
    assert response.status_code == 401
    assert response["WWW-Authenticate"].startswith("Bearer")
    assert "token" in response.json()["error"]["message"]


def test_a_revoked_token_stops_at_once():
    agent = Agent(make_member("Editor"))
    assert "publish" in agent.tools()
    Token.objects.all().delete()
    assert agent.post("tools/list").status_code == 401


@pytest.mark.parametrize(
    ("origin", "status"),
    [("https://example.org", 403), ("null", 403), ("http://127.0.0.1:9", 403), ("own", 200)],
)
def test_only_the_sites_own_pages_may_call_from_a_browser(settings, origin, status):
    response = Agent().post("tools/list", Origin=settings.BASE_URL if origin == "own" else origin)
    assert response.status_code == status
    assert ("result" in response.json()) == (status == 200)
    # Other pages can read the refusal, and never an answer.
    assert ("Access-Control-Allow-Origin" in response) == (status == 403)


@pytest.mark.parametrize("method", ["GET", "DELETE"])
@pytest.mark.parametrize("url", ["/mcp", "/mcp/"])
def test_there_is_no_stream_to_open_and_no_session_to_end(client, method, url):
    response = client.generic(method, url)
    assert (response.status_code, response["Allow"]) == (405, "POST")


@pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28", "1999-01-01"])
@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"7", b"\xff", b"[" * 5000, b'{"id": 1}'])
def test_what_is_no_message_is_refused_and_logs_nothing(version, body, caplog):
    headers = {"MCP-Protocol-Version": version}
    response = Agent().client.generic("POST", "/mcp", body, "application/json", headers=headers)
    assert response.status_code == 400
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_request_to_listen_ends_at_once():
    meta = {"protocolVersion": "2026-07-28", "clientCapabilities": {}}
    params = {"_meta": {f"io.modelcontextprotocol/{key}": each for key, each in meta.items()}}
    headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "subscriptions/listen"}
    params["notifications"] = {"toolsListChanged": True}
    assert Agent().post("subscriptions/listen", params, **headers).json()["error"]["code"] == -32601


def test_an_unknown_tool_is_an_error_of_the_protocol():
    assert Agent().post("tools/call", {"name": "bake"}).json()["error"]["code"] == -32602


def test_a_body_has_the_limit_of_the_api(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 500
    response = Agent().post("tools/call", {"name": "search", "arguments": {"query": "a" * 500}})
    assert response.status_code == 413
    assert "at most" in response.json()["error"]["message"]


@pytest.mark.parametrize("role", ["Editor", None])
def test_calls_count_towards_the_rate_limit_of_the_api(settings, monkeypatch, role):
    monkeypatch.setattr(limits, "time", type("Clock", (), {"time": lambda: 6015}))
    settings.RATE_LIMIT = settings.PUBLIC_RATE_LIMIT = 2
    agent = Agent(role and make_member(role))
    assert agent.client.get("/api/v1/drafts/paths/" if role else "/api/v1/").status_code == 200
    assert agent.post("ping").status_code == 200
    refused = agent.post("ping")
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")


def test_an_outage_inside_a_tool_is_a_503_that_a_client_can_read(monkeypatch):
    def busy(language):
        cause = sqlite3.OperationalError()
        cause.sqlite_errorname = "SQLITE_BUSY"
        raise OperationalError from cause

    monkeypatch.setattr(live, "paths", busy)
    agent = Agent()
    agent.client.raise_request_exception = False
    response = agent.post("tools/call", {"name": "list_paths"})
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "Try again" in response.json()["error"]["message"]


def test_schemas_are_plain_enough_for_any_client():
    for tool in Agent(make_member("Editor")).tools().values():
        assert len(tool["description"]) > 60
        assert not any(word in str(tool["inputSchema"]) for word in ("$ref", "$defs", "anyOf"))
        assert tool["inputSchema"]["additionalProperties"] is False


def test_llms_txt_names_the_endpoint_unless_the_site_is_static(client, settings):
    make_path(live=True)
    assert f"`{settings.BASE_URL}/mcp`" in client.get("/llms.txt").text
    settings.STATIC_BUILD = True
    assert "/mcp" not in client.get("/llms.txt").text


def test_a_new_token_comes_with_settings_for_a_client(admin_client, settings):
    made = admin_client.post("/admin/tokens/", {"name": "Agent", "scope": "write", "days": 1})
    shown = BeautifulSoup(made.text, "html.parser").select_one("details[open] pre").text
    server = json.loads(shown)["mcpServers"]["readpaths"]
    assert server["url"] == f"{settings.BASE_URL}/mcp"
    assert "create_path" in Agent().post("tools/list", **server["headers"]).text
