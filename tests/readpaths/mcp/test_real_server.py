"""The SDK's own client, against `readpaths serve`."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.prepared

ERAS = {"legacy": "2025-11-25", "auto": "2026-07-28"}
START = """
import io, sys
from django.core.management import call_command
from django.test import Client
import config.asgi, config.wsgi

call_command("check", stdout=io.StringIO())
client = Client(headers={"Host": "localhost"})
print([client.get(url).status_code for url in ("/en/", "/llms.txt", "/openapi.json", "/mcp")])
loaded = lambda: sorted({"mcp", "mcp_types", "pydantic", "starlette"} & set(sys.modules))
print(loaded())
client.post("/mcp", {}, "application/json")
print("mcp" in loaded())
"""


def test_a_site_that_never_calls_it_does_not_import_the_sdk(installation):
    assert installation.python(START).splitlines() == ["[200, 200, 200, 405]", "[]", "True"]


async def curate(url, token, mode):
    import httpx2
    from mcp import Client, MCPError
    from mcp.client.streamable_http import streamable_http_client

    async def call(tool, **arguments):
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content or result.content[0].text

    async with (
        httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60
        ) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        assert client.protocol_version == ERAS[mode]
        assert "publish" in [tool.name for tool in (await client.list_tools()).tools]
        flour, salt = (
            {"url": f"https://example.org/{mode}/{n}", "title": n} for n in ("Flour", "Salt")
        )
        stages = [{"title": "Dough", "steps": [flour]}]
        draft = await call("create_path", title=mode, new_guide="Baking", stages=stages)
        added = await call("add_steps", slug=mode, version=draft["version"], steps=[salt])
        step, before = added["steps"][0]["id"], draft["parts"][-1]["id"]
        moved = await call(
            "move_steps", slug=mode, version=added["version"], steps=[step], before=before
        )
        await call(
            "edit_path",
            slug=mode,
            version=moved["version"],
            parts=[{"id": step, "note": "A pinch"}],
        )
        rows = (await call("translate", slug=mode, language="id"))["to_translate"]
        texts = [{"id": row["id"], "text": row["source"].upper()} for row in rows]
        assert (await call("translate", slug=mode, language="id", texts=texts))["left"] == 0
        await call("publish", slug=mode, review=(await call("review_changes", slug=mode))["review"])

        del http.headers["Authorization"]
        assert len((await client.list_tools()).tools) == 4
        text = await call("get_path", slug=mode, language="id")
        assert f"1. [SALT]({salt['url']}): A PINCH\n2. [FLOUR]" in text

        http.headers["Authorization"] = "Bearer rp_wrong"
        with pytest.raises(MCPError, match="This token is unknown"):
            await client.list_tools()


def test_clients_of_both_eras_build_translate_and_publish_a_path(installation):
    installation.python("User.objects.create_superuser('curator')")
    token = installation.run("create_token", "curator").stdout.strip()
    # In a thread, since Playwright may have left an event loop in this one.
    with installation.serve() as server, ThreadPoolExecutor(1) as thread:
        for mode in ERAS:
            thread.submit(asyncio.run, curate(f"{server.url}/mcp", token, mode)).result()
            assert "A PINCH" in server.get(f"/id/baking/{mode}/")
        assert "Traceback" not in server.log.read_text()
