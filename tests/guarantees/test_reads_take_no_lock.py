"""Every GET of the admin and the editing API, while another connection is in a long write."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.api.drafts import etags
from readpaths.faults import patience
from readpaths.models import Import
from tests.factories import fresh, make_article, make_path
from tests.guarantees.test_access import QUERY, World, admin_routes
from tests.guarantees.test_api_access import NEEDS, SCOPES, make_site, url_of
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db(transaction=True)

# A request is counted in these, by a statement of its own that no long write holds up.
COUNTERS = {"readpaths_usage", "readpaths_token"}


@contextlib.contextmanager
def locked_out(monkeypatch):
    """Whatever asks for a lock fails at once."""
    monkeypatch.setattr(patience, "_line", patience.Line())
    other = connections.create_connection("default")
    with contextlib.closing(other), other.cursor() as writer, connection.cursor() as reader:
        if connection.vendor == "sqlite":
            writer.execute("BEGIN IMMEDIATE")
            reader.execute("PRAGMA busy_timeout = 0")
        else:
            tables = set(connection.introspection.table_names()) - COUNTERS
            writer.execute(f"BEGIN; LOCK {', '.join(tables)} IN EXCLUSIVE MODE")
            reader.execute("SET lock_timeout = 1")
        try:
            yield
        finally:
            connection.connection.close()
            connection.connection = None


@pytest.mark.slow
def test_every_read_is_answered(admin_user, admin_client, monkeypatch):
    ids, world = make_site(admin_user), World()
    apis = [TokenClient(admin_user, scope) for scope in SCOPES]
    Import.objects.update(user=admin_user)
    reads = [
        (apis[least_scope], url_of(route, ids), {})
        for (method, route), (_role, least_scope) in NEEDS.items()
        if method == "GET"
    ]
    for name, wanted in admin_routes():
        url = reverse(f"admin:{name}", kwargs=world.arguments(name, wanted))
        reads.append((admin_client, url, QUERY if name == "autocomplete" else {}))
    for client in (admin_client, *apis):
        client.raise_request_exception = False

    with locked_out(monkeypatch):
        answers = {url: client.get(url, query) for client, url, query in reads}
        statuses = {url: each.status_code for url, each in answers.items() if each.getvalue()}

    assert {url: status for url, status in statuses.items() if status >= 500} == {}
    assert {status for url, status in statuses.items() if url.startswith(DRAFTS)} == {200}
    assert list(statuses.values()).count(200) > len(reads) / 2


@pytest.mark.parametrize("route", ["paths/rye/", "paths/rye/status/", "translations/path/rye/id/"])
def test_a_write_during_a_read_is_in_neither_its_body_nor_its_etag(route, admin_user, monkeypatch):
    article = make_article("Flour")
    path, api = make_path("Rye", [[article]]), TokenClient(admin_user, "read")
    before = api.get(DRAFTS + route)

    def write():
        with contextlib.closing(connections["default"]):
            update(SYSTEM, fresh(article), {"title": {"en": "Meal"}})
            path.stages.update(title_en="Renamed")

    def interrupted(*arguments, etag=etags.etag):
        with ThreadPoolExecutor() as pool:
            pool.submit(write).result()
        return etag(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(etags, "etag", interrupted)
        during = api.get(DRAFTS + route)

    assert (during.content, during["ETag"]) == (before.content, before["ETag"])
    assert api.get(DRAFTS + route)["ETag"] != before["ETag"]
