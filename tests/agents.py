"""Calls /mcp as a client of the older protocol does, which needs no handshake."""

import json

from django.test import Client

from articles.actors import SYSTEM
from readpaths.actions.tokens import create_token


def every_tool():
    from readpaths.mcp.tools import TOOLS

    return set(TOOLS)


class Agent:
    def __init__(self, user=None, scope="publish"):
        """Without a user, it has no token."""
        self.user, headers = user, {"Accept": "application/json, text/event-stream"}
        if user:
            headers["Authorization"] = f"Bearer {create_token(SYSTEM, user, scope, 'Tests')}"
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def post(self, method, params=None, **headers):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
        return self.client.post("/mcp", message, "application/json", headers=headers)

    def handshake(self, version="2025-06-18"):
        own = {"capabilities": {}, "clientInfo": {"name": "tests", "version": "1"}}
        return self.post("initialize", {"protocolVersion": version, **own})

    def tools(self):
        return {tool["name"]: tool for tool in self.post("tools/list").json()["result"]["tools"]}

    def result(self, tool, /, **arguments):
        return self.post("tools/call", {"name": tool, "arguments": arguments}).json()["result"]

    def call(self, tool, /, **arguments):
        """The object that it answers with, or else its Markdown."""
        result = self.result(tool, **arguments)
        text = result["content"][0]["text"]
        assert not result["isError"], text
        if "structuredContent" in result:
            assert json.loads(text) == result["structuredContent"]
        return result.get("structuredContent", text)

    def refusal(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result["isError"], result
        return result["content"][0]["text"]

    def on_draft(self, slug="bread"):
        return {"slug": slug, "version": self.call("get_draft", slug=slug)["version"]}

    def reviewed(self, slug="bread", **arguments):
        review = self.call("review_changes", slug=slug, **arguments)["review"]
        return {"slug": slug, "review": review, **arguments}
