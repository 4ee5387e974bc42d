"""What the first screen shows. Each part holds only the kinds of item that its editor may open."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef

from articles.actors import Actor
from articles.admin.filters import StatusFilter
from articles.languages import site_languages
from articles.models import Article, Item, Publishable, Revision, Schedule
from readpaths.admin import overview
from readpaths.admin.review.dead import dead_articles_for
from readpaths.admin.review.queue import most_urgent
from readpaths.history.labels import path_standing
from readpaths.history.names import name_in
from readpaths.jobs import heartbeat
from readpaths.models import Path
from readpaths.upkeep.todo import work_of

SHOWN = 8
# A publish or an import records each of its articles too, and they must not crowd out the paths.
ACTIVITY_OF_EACH_KIND = 6

Kinds = Sequence[type[Publishable]]


class Activity(NamedTuple):
    revision: Revision
    title: str
    # None once it has been deleted.
    item: Item | None


def dashboard(actor: Actor) -> dict[str, Any]:
    kinds = [m for m in (Path, Article) if actor.may_see(m)]
    return {
        "is_empty": not Path.objects.exists(),
        "has_worker": heartbeat.has_worker(),
        "last_beat": heartbeat.last_beat(),
        "ready": _ready([model for model in kinds if actor.may("publish", model)]),
        "sent_back": _sent_back(
            [m for m in kinds if actor.may("change", m) and not actor.may("publish", m)]
        ),
        "dead_articles": dead_articles_for(actor, SHOWN),
        # Not for a translator, who can do nothing about it.
        "due": most_urgent() if actor.may("change", Path) else None,
        "unpublished": [_unpublished(model) for model in kinds],
        "scheduled": _scheduled(kinds),
        "translations": _translations(actor),
        "activity": _activity(kinds),
    }


def _translations(actor: Actor) -> dict[str, Any] | None:
    if len(site_languages()) == 1 or not overview.may_open(actor):
        return None
    totals = overview.named_totals(work_of(actor))
    count = sum(sum(left) for _code, _name, left in totals)
    return {"totals": totals, "count": count}


def _ready(kinds: Kinds) -> list[Publishable]:
    """The longest waiting first."""
    # Ordered, or SQLite would read every row and not the index.
    ready = (
        model.for_lists().filter(ready_at__isnull=False).order_by("ready_at") for model in kinds
    )
    items = [item for rows in ready for item in rows]
    return sorted(items, key=lambda item: item.ready_at)


def _sent_back(kinds: Kinds) -> list[Publishable]:
    waiting = (model.for_lists().filter(ready_at=None).exclude(ready_by="") for model in kinds)
    return [item for rows in waiting for item in rows.order_by("-updated_at")]


def _unpublished(model: type[Publishable]) -> dict[str, Any]:
    standing = path_standing() if model is Path else F("status")
    rows = model.for_lists().annotate(standing=standing).filter(standing__in=StatusFilter.WAITING)
    recent = rows.order_by("-updated_at", "-id")[:SHOWN]
    return {"opts": model._meta, "recent": recent, "count": rows.count()}


def _scheduled(kinds: Kinds) -> list[Schedule]:
    schedules = list(Schedule.objects.filter(kind__in=[m.kind() for m in kinds]).defer("draft"))
    for model in kinds:
        own = [schedule for schedule in schedules if schedule.kind == model.kind()]
        items = model.for_lists().in_bulk([schedule.item_id for schedule in own])
        for schedule in own:
            schedule.item = items[schedule.item_id]
    return schedules


def _activity(kinds: Kinds) -> list[Activity]:
    found = [each for model in kinds for each in _activity_of(model)]
    return sorted(found, key=lambda each: each.revision.updated_at, reverse=True)


def _activity_of(model: type[Publishable]) -> list[Activity]:
    """Each item once, with the last thing that happened to it."""
    own = Revision.objects.filter(kind=model.kind())
    later = own.filter(item_id=OuterRef("item_id"), number__gt=OuterRef("number"))
    recent = own.filter(~Exists(later)).order_by("-updated_at").defer("content")
    revisions = list(recent[:ACTIVITY_OF_EACH_KIND])
    items = model.for_lists().in_bulk([revision.item_id for revision in revisions])
    return [
        Activity(revision, str(item) if item else name_in(model, revision.content), item)
        for revision, item in ((revision, items.get(revision.item_id)) for revision in revisions)
    ]
