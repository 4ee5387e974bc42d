"""The content version, which tells every worker that its cached pages are out of date."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from articles.models import ContentVersion, Item
from articles.signals import listen, public_changed

Listener = Callable[[Sequence[Item]], None]


def lock_site() -> None:
    """Queues the writes that touch what items share: slugs, the order of items, what is live.

    The order of locks is this one, then a path, then articles by id. Edits inside an outline
    start at the path, so they do not wait for work elsewhere.
    """
    ContentVersion.objects.select_for_update().get_or_create(pk=1)


def content_version() -> str:
    """Straight from the driver: for a cached page, even Django's cursor would be half the work."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        return read_version(database.connection)


def read_version(driver_connection: Any) -> str:
    rows = driver_connection.execute("SELECT token FROM articles_contentversion").fetchall()
    return str(rows[0][0]) if rows else ""


def on_public_change(listener: Listener) -> None:
    listen(public_changed, listener)


def announce(items: Sequence[Item]) -> None:
    """Says that readers now see `items` differently. The caller holds the site's lock."""
    if items:
        renew_version()
        public_changed.send(ContentVersion, items=items)


def renew_version() -> None:
    """Called by itself, it is for a change that readers can see and that is no item's."""
    # Random, not counted: a restored backup must not repeat a version that workers know.
    ContentVersion.objects.update(token=uuid.uuid4().hex)
