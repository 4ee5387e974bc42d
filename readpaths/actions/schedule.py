"""Schedules a path, with the articles that go along."""

import datetime
from collections.abc import Iterable
from typing import cast

from articles.actors import Actor
from articles.models import Article, Schedule
from readpaths.actions.publish import publish
from readpaths.models import Path


def schedule_path(
    actor: Actor,
    path: Path,
    at: datetime.datetime,
    languages: Iterable[str] | None = None,
    articles: Iterable[Article] | None = None,
) -> Schedule:
    return cast("Schedule", publish(actor, path, languages, articles, at=at))
