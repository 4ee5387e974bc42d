"""Walks every editing route as every role with every scope. An unlisted route fails the walk."""

import datetime
import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.test import APIClient

from articles.actions.images import add_image
from articles.actions.items import delete
from articles.actions.schedule import schedule_unpublish
from articles.actors import SYSTEM
from readpaths.actions.comments import start_thread
from readpaths.actions.outline import steps_of
from readpaths.actions.redirects import add_redirect
from readpaths.actions.sharing import share
from readpaths.api.drafts.urls import urlpatterns
from readpaths.models import Import
from tests.factories import (
    make_article,
    make_author,
    make_category,
    make_guide,
    make_member,
    make_path,
    make_tag,
    make_translator,
    make_user,
)
from tests.links import found
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db

ROLES = ["staff", "Translator", "Writer", "Editor", "Administrator"]
SCOPES = ["read", "write", "publish"]
DRAFTED, SHARED = "paths articles", "guides categories tags authors"
PARTS = "paths/{slug}/stages paths/{slug}/steps"
UNITS = "translations/{kind}/{slug}/{language}/"

# The least role and scope, the methods, what the routes are under, and the rest of each route.
TABLE = [
    ("Translator", "read", "GET", DRAFTED, "/ /{slug}/ /{slug}/status/ /{slug}/schedule/"),
    ("Translator", "read", "GET", DRAFTED, "/{slug}/revisions/ /{slug}/revisions/{number}/"),
    ("Translator", "read", "GET", DRAFTED, "/{slug}/revisions/{number}/document/"),
    ("Translator", "read", "GET", "paths", "/{slug}/suggestions/ /{slug}/readers/"),
    ("Translator", "read", "GET", "reviews", "/ /{slug}/"),
    ("Translator", "read", "GET", PARTS, "/{id}/"),
    ("Translator", "read", "GET", "", f"translations/ {UNITS}"),
    ("Translator", "write", "PATCH", "", UNITS),
    ("Translator", "read", "GET", UNITS, "machine/"),
    ("Translator", "write", "POST DELETE", UNITS, "machine/"),
    ("Translator", "read", "GET", "glossaries", "/{language}/"),
    ("Translator", "write", "PATCH", "glossaries", "/{language}/"),
    ("Translator", "read", "GET", "comments", "/ /{id}/"),
    ("Translator", "write", "POST", "comments", "/ /{id}/reply/ /{id}/resolve/ /{id}/reopen/"),
    ("Translator", "write", "DELETE", "comments", "/{id}/ /{id}/comments/{comment}/"),
    ("Writer", "write", "GET POST", DRAFTED, "/{slug}/share-links/"),
    ("Writer", "write", "DELETE", DRAFTED, "/{slug}/share-links/{id}/"),
    ("Writer", "read", "GET", SHARED, "/ /{slug}/"),
    ("Writer", "read", "GET", "", "images/ images/{id}/ guides/{slug}/paths/"),
    ("Writer", "write", "POST", f"{DRAFTED} {SHARED} {PARTS} images", "/"),
    ("Writer", "write", "PUT PATCH", DRAFTED, "/{slug}/"),
    ("Writer", "write", "POST", DRAFTED, "/{slug}/discard/ /{slug}/revisions/{number}/restore/"),
    ("Writer", "write", "POST DELETE", DRAFTED, "/{slug}/ready/"),
    ("Writer", "write", "POST", "paths", "/{slug}/duplicate/"),
    ("Writer", "write", "PATCH DELETE", PARTS, "/{id}/"),
    ("Writer", "write", "POST", PARTS, "/{id}/move/"),
    ("Writer", "write", "POST", "paths/{slug}/stages", "/{id}/split/ /{id}/merge/"),
    ("Writer", "write", "POST", "paths/{slug}/steps", "/add/ /move/ /gather/ /optional/"),
    ("Writer", "write", "POST", "paths/{slug}/steps", "/copy/ /remove/"),
    ("Writer", "write", "POST", "imports", "/"),
    ("Translator", "read", "GET", "imports", "/{id}/"),
    ("Writer", "read", "GET", "links", "/ /check/"),
    ("Writer", "write", "POST", "links", "/check/ /{id}/adopt/"),
    ("Writer", "write", "POST DELETE", "links", "/{id}/dismiss/"),
    ("Editor", "read", "GET", "deleted-paths deleted-articles site", "/"),
    ("Editor", "write", "POST", "deleted-paths deleted-articles", "/{id}/restore/"),
    ("Editor", "write", "DELETE", f"{DRAFTED} {SHARED}", "/{slug}/"),
    ("Editor", "write", "DELETE", "images", "/{id}/"),
    ("Editor", "read", "GET", "redirects", "/ /{id}/"),
    ("Editor", "write", "POST", "redirects", "/ /import/"),
    ("Editor", "write", "PATCH DELETE", "redirects", "/{id}/"),
    ("Editor", "write", "PUT PATCH", SHARED, "/{slug}/"),
    ("Editor", "write", "POST", "guides", "/{slug}/move/ /{slug}/paths/{path}/move/"),
    ("Editor", "publish", "POST", DRAFTED, "/{slug}/publish/ /{slug}/unpublish/"),
    ("Editor", "publish", "POST", "paths", "/{slug}/reviewed/"),
    ("Editor", "publish", "DELETE", DRAFTED, "/{slug}/schedule/ /{slug}/schedule/{id}/"),
    ("Administrator", "write", "PUT PATCH", "site", "/"),
]
NEEDS = {
    (method, start + rest): (ROLES.index(role), SCOPES.index(scope))
    for role, scope, methods, starts, rests in TABLE
    for method in methods.split()
    for start in starts.split() or [""]
    for rest in rests.split()
}


def routes():
    for each in urlpatterns:
        route = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"{\1}", str(each.pattern)).strip("^$")
        yield from ((m.upper(), route) for m in each.callback.actions if m != "head")


def make_site(user=None):
    """One of everything, all called "hush". Returns the id that follows each part of a route."""
    article = make_article("hush", author=make_author("hush"), category=make_category("hush"))
    make_tag("hush")
    path = make_path("hush", [[article]], guide=make_guide("hush"), live=True)
    ids = {"stages": path.stages.get().uuid, "steps": steps_of(path).get().uuid}
    ids["images"] = add_image(SYSTEM, upload(), "hush").token
    ids["redirects"] = add_redirect(SYSTEM, "/hush/", article).pk
    ids["imports"] = Import.objects.create(user=user or make_user(), is_unattended=True).pk
    ids["links"] = found(article.texts("url")["en"]).key
    thread = start_thread(SYSTEM, path, "hush")
    thread.comments.update(user=user)
    ids |= {"comments": thread.pk, "comment": thread.comments.get().pk}
    for item, gone in ((path, make_path("hush", [])), (article, make_article("hush"))):
        schedule = schedule_unpublish(SYSTEM, item, timezone.now() + datetime.timedelta(days=1))
        ids |= {
            f"{item.kind()}s/{{slug}}/schedule": schedule.pk,
            f"{item.kind()}s/{{slug}}/share-links": share(SYSTEM, item).pk,
            f"deleted-{item.kind()}s": gone.pk,
        }
        delete(SYSTEM, gone)
    return ids


def url_of(route, ids, slug="hush"):
    own_id = next((value for part, value in ids.items() if f"/{part}/{{id}}" in f"/{route}"), None)
    return DRAFTS + route.format(
        slug=slug,
        path=slug,
        kind="path",
        language="id",
        number=1,
        id=own_id,
        comment=ids["comment"],
    )


def attempt(client, method, url):
    """The response, and whether it wrote more than the record of its own use. All is undone."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        body = "" if method == "GET" else "{}"
        response = client.generic(method, url, body, "application/json", HTTP_IF_MATCH="*")
        writes = [q["sql"] for q in queries if re.match(r"\s*(INSERT|UPDATE|DELETE)", q["sql"])]
        transaction.set_rollback(True)
    return response, any(not re.search("readpaths_(usage|token)", sql) for sql in writes)


def test_every_editing_route_is_listed():
    assert sorted(routes()) == sorted(NEEDS)


def test_without_a_token_even_an_administrators_login_opens_nothing(admin_user):
    ids, client = make_site(), APIClient()
    client.force_login(admin_user)
    answers = {attempt(client, m, url_of(route, ids))[0].status_code for m, route in NEEDS}
    assert answers == {401}


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_a_token_can_do_what_both_its_user_and_its_scope_allow(role):
    makers = {"staff": make_user, "Translator": lambda: make_translator("id")}
    user = makers.get(role, lambda: make_member(role))()
    ids, faults = make_site(user), []
    for scope in SCOPES:
        client = TokenClient(user, scope)
        for (method, route), (least_role, least_scope) in NEEDS.items():
            response, wrote = attempt(client, method, url_of(route, ids))
            if ROLES.index(role) >= least_role and SCOPES.index(scope) >= least_scope:
                is_right = response.status_code not in {401, 403, 404, 405}
                is_right &= not (wrote and method == "GET")
            else:
                # The refusal comes first, so it cannot tell what exists.
                absent, _wrote = attempt(client, method, url_of(route, ids, "absent"))
                is_right = response.status_code == absent.status_code == 403
                is_right &= not wrote and b"hush" not in response.content
            if not is_right:
                faults.append((scope, method, route, response.status_code))
    assert faults == []
