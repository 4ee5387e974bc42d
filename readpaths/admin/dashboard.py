"""What the first screen shows. Each part holds only the kinds of item that its editor may open."""

import datetime
import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Q
from django.utils.translation import ngettext

from articles.actors import Actor
from articles.admin.filters import StatusFilter
from articles.languages import site_languages
from articles.models import Article, Item, Publishable, Reason, Revision, Schedule, Status
from readpaths.admin import overview
from readpaths.admin.comments import waiting_threads
from readpaths.admin.review.dead import dead_articles_for
from readpaths.admin.review.queue import most_urgent
from readpaths.admin.review.wording import Standing
from readpaths.history.labels import path_standing
from readpaths.history.names import name_in
from readpaths.jobs import heartbeat
from readpaths.models import Path, Step
from readpaths.upkeep.review import reviews_of
from readpaths.upkeep.todo import left_in, titles_left, work_of

SHOWN = 8
_OWN_PATHS = 4
# So that work on articles does not crowd out the paths.
ACTIVITY_OF_EACH_KIND = 6
# Nothing says which revisions one action wrote, but they follow each other more closely than this.
_PAUSE = datetime.timedelta(seconds=3)
# The articles of a path are indexed before the path is recorded.
_PAUSE_BEFORE_A_PATH = datetime.timedelta(minutes=1)
_REVISIONS_READ = 1000

Kinds = Sequence[type[Publishable]]


class _Activity(NamedTuple):
    revision: Revision
    title: str
    # None once it has been deleted.
    item: Item | None


class Activity(_Activity):
    # Such as "with 24 articles".
    along = ""


@dataclass
class _Burst:
    """What one publish, import or other action recorded, as rows of the table of revisions."""

    newest: Any
    oldest: Any
    items: set[tuple[str, int]]
    # True if it may go on beyond the revisions that were read.
    is_cut: bool = False


def dashboard(actor: Actor) -> dict[str, Any]:
    kinds = [m for m in (Path, Article) if actor.may_see(m)]
    own_paths = _own_paths(actor) if Path in kinds else []
    shown = {Path: [each["path"].pk for each in own_paths], Article: []}
    return {
        "may_see_any": bool(kinds),
        "own_paths": own_paths,
        "is_empty": not Path.objects.exists(),
        "has_worker": heartbeat.has_worker(),
        "last_beat": heartbeat.last_beat(),
        "ready": _ready([model for model in kinds if actor.may("publish", model)]),
        "sent_back": _sent_back(
            [m for m in kinds if actor.may("change", m) and not actor.may("publish", m)]
        ),
        "comments": waiting_threads(actor, SHOWN),
        "dead_articles": dead_articles_for(actor, SHOWN),
        # These two are not for a translator, who can do nothing about them.
        "due": most_urgent() if actor.may("change", Path) else None,
        "unpublished": [
            _unpublished(model, shown[model])
            for model in kinds
            if actor.may("change", model) or not actor.languages(model)
        ],
        "scheduled": _scheduled(kinds),
        "translations": _translations(actor),
        "activity": _activity(kinds),
    }


def _own_paths(actor: Actor) -> list[dict[str, Any]]:
    """Those that this editor last worked on, each with what it needs."""
    own = Revision.objects.filter(
        kind=Path.kind(), user=actor.user_id, item_id__in=Path.objects.values("pk")
    )
    latest = own.values_list("item_id").annotate(at=Max("updated_at")).order_by("-at")
    times = dict(latest[:_OWN_PATHS])
    ids = list(times)
    paths = Path.for_lists().annotate(standing=path_standing()).in_bulk(ids)
    steps = Step.objects.filter(stage__path__in=ids).order_by().values("stage__path")
    drafts = Count("article", filter=Q(article__status=Status.DRAFT), distinct=True)
    counts = {row["stage__path"]: row for row in steps.annotate(steps=Count("pk"), drafts=drafts)}
    reviews = reviews_of(ids) if actor.may("change", Path) else {}
    left, codes = left_in(Path, ids), actor.languages(Path)
    own_left = {pk: [left[pk][code] for code in codes if code in left[pk]] for pk in ids}
    titles = titles_left(list(paths.values()))
    return [
        counts.get(pk, {"steps": 0})
        | {
            "path": path,
            "at": at,
            "reasons": Standing(reviews[pk]).reasons if pk in reviews else [],
            "texts_left": sum(each.missing + each.outdated for each in own_left[pk])
            + sum(titles[pk, code] for code in codes),
            "unchecked": sum(each.machine for each in own_left[pk]),
        }
        for pk, at in times.items()
        if (path := paths.get(pk))
    ]


def _translations(actor: Actor) -> dict[str, Any] | None:
    if len(site_languages()) == 1 or not overview.may_open(actor):
        return None
    totals = overview.named_totals(work_of(actor))
    count = sum(left.missing + left.outdated for _code, _name, left in totals)
    unchecked = sum(left.machine for _code, _name, left in totals)
    return {"totals": totals, "count": count, "unchecked": unchecked}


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


def _unpublished(model: type[Publishable], shown_above: Sequence[int]) -> dict[str, Any]:
    standing = path_standing() if model is Path else F("status")
    rows = model.for_lists().annotate(standing=standing).filter(standing__in=StatusFilter.WAITING)
    recent = rows.exclude(pk__in=shown_above).order_by("-updated_at", "-id")[:SHOWN]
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
    """The newest first. An item that has a line gets another only for an action on many."""
    bursts, seen, lines = [], set[tuple[str, int]](), Counter[str]()
    for burst in _bursts(kinds):
        is_news = len(burst.items) > 1 or not burst.items <= seen
        seen |= burst.items
        if is_news and lines[burst.newest.kind] < ACTIVITY_OF_EACH_KIND:
            lines[burst.newest.kind] += 1
            bursts.append(burst)
    revisions = Revision.objects.defer("content").in_bulk([burst.newest.pk for burst in bursts])
    models = {model.kind(): model for model in kinds}
    items = {
        kind: model.for_lists().in_bulk([r.item_id for r in revisions.values() if r.kind == kind])
        for kind, model in models.items()
    }
    activity = []
    for burst in bursts:
        revision = revisions[burst.newest.pk]
        item = items[revision.kind].get(revision.item_id)
        title = str(item) if item else name_in(models[revision.kind], revision.content)
        activity.append(Activity(revision, title, item))
        activity[-1].along = _along(burst)
    return activity


def _bursts(kinds: Kinds) -> list[_Burst]:
    """The newest first. A path is recorded after the articles that go along, so it leads them."""
    rows = [_latest_revisions(model) for model in kinds]
    last_read = [own[-1] for own in rows if len(own) == _REVISIONS_READ]
    bursts: list[_Burst] = []
    for row in heapq.merge(*rows, key=lambda row: (row.updated_at, row.pk), reverse=True):
        if not (bursts and _belongs(row, bursts[-1])):
            bursts.append(_Burst(row, row, set()))
        burst = bursts[-1]
        burst.oldest = row
        burst.items.add((row.kind, row.item_id))
        burst.is_cut |= row in last_read
    return bursts


def _latest_revisions(model: type[Publishable]) -> list[Any]:
    own = Revision.objects.filter(kind=model.kind()).order_by("-updated_at")
    fields = ("pk", "kind", "item_id", "reason", "actor_name", "updated_at")
    return list(own.values_list(*fields, named=True)[:_REVISIONS_READ])


def _belongs(row: Any, burst: _Burst) -> bool:
    if row.actor_name != burst.newest.actor_name:
        return False
    goes_along = row.kind == Article.kind() and row.reason == burst.newest.reason
    waited = burst.oldest.kind == Path.kind() and burst.oldest.reason != Reason.EDITED
    pause = _PAUSE_BEFORE_A_PATH if waited else _PAUSE
    is_close = burst.oldest.updated_at - row.updated_at < pause
    return bool(is_close and (goes_along or (row.kind, row.item_id) in burst.items))


def _along(burst: _Burst) -> str:
    count = len(burst.items) - 1
    if burst.newest.kind == Path.kind():
        words = ngettext("with %(count)s article", "with %(count)s articles", count)
    else:
        words = ngettext("with %(count)s other article", "with %(count)s other articles", count)
    return words % {"count": f"{count}+" if burst.is_cut else count} if count else ""
