import json
import re
import shlex
from string import Template

import pytest

from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient
from tests.readpaths.api.test_manual import shortened

EXAMPLE = re.compile(r"^```sh\napi ([^`]+)```\n\n```json\n([^`]+)```", re.M)
ROUTE = re.compile(r"^\| `([^`]+/)` \| ([A-Z, ]+) \|", re.M)


@pytest.fixture
def manual(settings):
    return (settings.ROOT_DIR / "docs/editing-api.md").read_text("utf-8")


def run(api, command, variables):
    """Does what the manual's shell function would."""
    words = [
        Template(word).substitute(variables) for word in shlex.split(command.replace("\\\n", ""))
    ]
    method, route, *rest = words
    options = dict(zip(rest[::2], rest[1::2], strict=True))
    headers = dict([options["-H"].split(": ")]) if "-H" in options else {}
    body = options.get("-d", "")
    return api.generic(method, DRAFTS + route, body, "application/json", headers=headers)


def expanded(route):
    """`{a,b}/` as `a/` and `b/`."""
    if not (choice := re.search(r"\{(\w+(?:,\w+)+)\}", route)):
        return [route]
    names = choice[1].split(",")
    return [each for name in names for each in expanded(route.replace(choice[0], name, 1))]


def test_the_walk_gives_the_answers_shown_and_ends_with_a_live_path(db, client, manual):
    api, variables, examples = TokenClient(), {}, EXAMPLE.findall(manual)
    assert len(examples) == manual.count("\napi ") > 0
    for command, shown in examples:
        response, expected = run(api, command, variables), json.loads(shown)
        assert shortened(response.json(), expected) == expected, command
        variables["ETAG"] = response.get("ETag")
        if response.status_code == 201:
            [stage] = response.json()["stages"]
            variables |= {"STAGE": stage["id"], "STEP": stage["steps"][1]["id"]}
    [stage] = client.get("/api/v1/paths/bread/").json()["stages"]
    assert [step["article"]["slug"] for step in stage["steps"]] == ["water", "flour"]


def test_the_tables_list_every_route_with_its_methods(db, client, manual, settings):
    manual += (settings.ROOT_DIR / "docs/comments.md").read_text("utf-8")
    listed = {
        DRAFTS + each: set(methods.lower().split(", "))
        for route, methods in ROUTE.findall(manual)
        for each in expanded(route)
    }
    routes = client.get("/openapi.json").json()["paths"]
    assert listed == {url: set(routes[url]) for url in routes if url.startswith(DRAFTS)}
