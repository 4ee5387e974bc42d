"""Takes back one move, addition, removal or replacement in an outline, and leaves all else be."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypedDict

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Refused
from articles.models import Article, Snapshot
from articles.publishing.snapshots import nodes
from articles.publishing.version import lock_site
from readpaths.actions.outline import editing
from readpaths.actions.structure import write_structure
from readpaths.models import Path


class Spot(TypedDict):
    """Where a stage or step stands. A stage's `parent` is None."""

    node: Snapshot
    parent: str | None
    previous: str | None
    next: str | None
    position: int


# By id, a part's spot before and after a change. None stands for outside the path.
Shifts = dict[str, tuple[Spot | None, Spot | None]]


@contextmanager
def noting(actor: Actor, path: Path, ids: Collection[object]) -> Iterator[Shifts]:
    """Once the block has ended, what it yields says what the block did to these parts."""
    actor.require("change", Path)
    shifts: Shifts = {}
    with transaction.atomic():
        # Before the path's lock, as everywhere: the block may create articles.
        lock_site()
        before = _spots(lock(path).snapshot())
        yield shifts
        after = _spots(path.snapshot())
    shifts.update({key: (before.get(key), after.get(key)) for key in map(str, ids)})


def undo(actor: Actor, path: Path, shifts: Shifts) -> int:
    """Returns how many steps could not come back, because their articles have been deleted."""
    with editing(actor, path) as path:
        draft = path.snapshot()
        for key, (before, after) in reversed(shifts.items()):
            _reverse(draft, key, before, after)
        lost = _drop_deleted_articles(draft)
        write_structure(path, draft["stages"])
    return lost


def _reverse(draft: Snapshot, key: str, before: Spot | None, after: Spot | None) -> None:
    now = _spots(draft).get(key)
    if before and after and before["node"].get("article") != after["node"].get("article"):
        _put_article_back(now, before["node"]["article"], after["node"]["article"])
    elif now is None:
        if before and not after:
            _insert(draft, before["node"], before)
    elif after and not (before and _same_place(now, before)):
        # A move takes the part's newest text along; taking back an addition would destroy it.
        if not (_same_place(now, after) if before else now["node"] == after["node"]):
            raise _overtaken()
        del _children(draft, now["parent"])[now["position"]]
        if before:
            _insert(draft, now["node"], before)


def _put_article_back(now: Spot | None, former: int, replacement: int) -> None:
    if now is None or now["node"]["article"] not in (former, replacement):
        raise _overtaken()
    if not Article.objects.filter(pk=former).exists():
        raise Refused(_("The step’s former article has been deleted, so it cannot come back."))
    now["node"]["article"] = former


def _same_place(one: Spot, other: Spot) -> bool:
    """A part that is moved changes both neighbours; one changes when a neighbour comes or goes."""
    has_neighbour = one["previous"] == other["previous"] or one["next"] == other["next"]
    return one["parent"] == other["parent"] and has_neighbour


def _insert(draft: Snapshot, node: Snapshot, spot: Spot) -> None:
    siblings = _children(draft, spot["parent"])
    ids = [each["id"] for each in siblings]
    if spot["previous"] in ids:
        siblings.insert(ids.index(spot["previous"]) + 1, node)
    else:
        siblings.insert(ids.index(spot["next"]) if spot["next"] in ids else spot["position"], node)


def _children(draft: Snapshot, parent: str | None) -> list[Snapshot]:
    if (children := _lists(draft).get(parent)) is None:
        raise _overtaken()
    return children


def _lists(draft: Snapshot) -> dict[str | None, list[Snapshot]]:
    return {None: draft["stages"], **{stage["id"]: stage["steps"] for stage in draft["stages"]}}


def _spots(draft: Snapshot) -> dict[str, Spot]:
    spots = {}
    for parent, children in _lists(draft).items():
        ids = [None, *(node["id"] for node in children), None]
        for n, node in enumerate(children):
            spot = Spot(node=node, parent=parent, previous=ids[n], next=ids[n + 2], position=n)
            spots[node["id"]] = spot
    return spots


def _drop_deleted_articles(draft: Snapshot) -> int:
    wanted = [node["article"] for node in nodes(draft) if "article" in node]
    existing = set(Article.objects.filter(pk__in=wanted).values_list("pk", flat=True))
    for stage in draft["stages"]:
        stage["steps"] = [step for step in stage["steps"] if step["article"] in existing]
    return sum(pk not in existing for pk in wanted)


def _overtaken() -> Refused:
    return Refused(_("Someone else has changed this since, so it was not undone."))
