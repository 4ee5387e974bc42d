"""Schedules a path, with the articles that go along."""

import datetime
from collections.abc import Iterable

from django.db import transaction

from articles.actions.items import lock
from articles.actions.schedule import schedule_publish
from articles.actors import Actor
from articles.models import Article, Schedule
from articles.publishing.pointer import languages_for
from articles.publishing.version import lock_site
from readpaths.actions.publish import articles_going_along
from readpaths.models import Path


@transaction.atomic
def schedule_path(
    actor: Actor,
    path: Path,
    at: datetime.datetime,
    languages: Iterable[str] | None = None,
    articles: Iterable[Article] | None = None,
) -> Schedule:
    """With the same defaults as `publish_path`."""
    actor.require("publish", Path)
    lock_site()
    path = lock(path)
    codes = languages_for(path, languages)
    return schedule_publish(actor, path, at, codes, articles_going_along(path, codes, articles))
