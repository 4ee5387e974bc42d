"""Calls every MCP tool as every role with every scope. An unlisted tool fails the walk."""

import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from readpaths.actions.outline import steps_of
from tests.agents import Agent, every_tool
from tests.factories import make_article, make_member, make_path, make_translator, make_user

pytestmark = pytest.mark.django_db

ROLES = ["visitor", "staff", "Translator", "Writer", "Editor", "Administrator"]
SCOPES = ["read", "write", "publish"]


def calls():
    """By tool: the least role and scope, and arguments with which it does its work."""
    make_path("Open", [[make_article("Open")]], live=True)
    path = make_path("Hush", [["Hush one", "Hush two"]])
    editor, step = Agent(make_member("Editor")), str(steps_of(path)[0].uuid)
    draft, slug = editor.on_draft("hush"), {"slug": "hush"}
    unit = editor.call("translate", slug="hush", language="id")["to_translate"][0]["id"]
    texts = {"language": "id", "texts": [{"id": unit, "text": "Sst"}]}
    link = {"url": "https://example.org/new", "title": "New"}
    return {
        "search": ("visitor", "read", {"query": "open"}),
        "list_paths": ("visitor", "read", {}),
        "get_path": ("visitor", "read", {"slug": "open"}),
        "get_article": ("visitor", "read", {"slug": "open"}),
        "search_library": ("Translator", "read", {}),
        "suggest_articles": ("Translator", "read", slug),
        "get_draft": ("Translator", "read", slug),
        "review_changes": ("Translator", "read", slug),
        "translate": ("Translator", "write", slug | texts),
        "create_path": ("Writer", "write", {"title": "New", "new_guide": "New"}),
        "add_steps": ("Writer", "write", draft | {"steps": [link]}),
        "move_steps": ("Writer", "write", draft | {"steps": [step]}),
        "edit_path": ("Writer", "write", draft | {"remove": [step]}),
        "preview_link": ("Writer", "write", slug),
        "publish": ("Editor", "publish", editor.reviewed("hush")),
    }


def attempt(agent, name, arguments):
    """The result, and whether it wrote more than the record of its own use. All is undone."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        result = agent.result(name, **arguments)
        writes = [q["sql"] for q in queries if re.match(r"\s*(INSERT|UPDATE|DELETE)", q["sql"])]
        transaction.set_rollback(True)
    return result, any(not re.search("readpaths_(usage|token)", sql) for sql in writes)


def test_every_tool_is_listed():
    assert set(calls()) == every_tool()


@pytest.mark.parametrize("role", ROLES)
def test_a_caller_is_offered_and_can_use_just_what_its_user_and_its_scope_allow(role):
    makers = {
        "visitor": lambda: None,
        "staff": make_user,
        "Translator": lambda: make_translator("id"),
    }
    user, table = makers.get(role, lambda: make_member(role))(), calls()
    for scope in SCOPES if user else SCOPES[:1]:
        agent = Agent(user, scope)
        offered = agent.tools()
        for name, (least_role, least_scope, arguments) in table.items():
            may = ROLES.index(role) >= ROLES.index(least_role)
            may &= SCOPES.index(scope) >= SCOPES.index(least_scope)
            result, wrote = attempt(agent, name, arguments)
            assert (name in offered, not result["isError"]) == (may, may), (scope, name, result)
            if may:
                assert wrote == (least_scope != "read"), name
                assert offered[name]["annotations"]["readOnlyHint"] != wrote
            else:
                # The refusal comes first, so it cannot tell what exists.
                assert result == attempt(agent, name, arguments | {"slug": "absent"})[0]
                assert not wrote
                assert "hush" not in str(result).lower()


def test_an_administrators_login_is_no_token(admin_user):
    agent = Agent()
    agent.client.force_login(admin_user)
    assert set(agent.tools()) == {"search", "list_paths", "get_path", "get_article"}


def test_a_tool_for_two_kinds_checks_the_one_that_is_named():
    table = calls()
    agent = Agent(make_user("view_article", "change_article", "publish_article"))
    for name in ("get_draft", "review_changes", "translate", "preview_link", "publish"):
        assert name in agent.tools()
        assert agent.refusal(name, **table[name][2]) == "You do not have permission to view paths."
    for kind in ("path", "guide"):
        assert "permission" in agent.refusal("search_library", kind=kind)


def test_a_translator_keeps_to_their_languages():
    make_path({"id": "Roti"})
    assert "permission" in Agent(make_translator("id")).refusal(
        "translate", slug="roti", language="en"
    )
