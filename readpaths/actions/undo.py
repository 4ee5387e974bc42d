"""Takes back one action on an outline, and leaves all else be."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TypedDict

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock, lock_all
from articles.actors import Actor
from articles.errors import Refused
from articles.models import Article, Snapshot
from articles.publishing.snapshots import nodes
from articles.publishing.version import lock_site
from readpaths.actions.outline import editing
from readpaths.actions.structure import write_structure
from readpaths.models import Path


class Spot(TypedDict):
    """Where a stage or step stands. A stage's `parent` is None.

    Its neighbours are the nearest that the action left in place, so parts that stand side by side
    and move together have the same ones.
    """

    # Without a stage's steps. For a part that stayed in the path, only the fields that changed.
    node: Snapshot
    parent: str | None
    previous: str | None
    next: str | None
    position: int


# By id, a part's spot before and after a change. None stands for outside the path.
Shifts = dict[str, tuple[Spot | None, Spot | None]]
# A parent, and the two neighbours.
_Gap = tuple[str | None, str | None, str | None]


@contextmanager
def noting(actor: Actor, path: Path, ids: Collection[object]) -> Iterator[Shifts]:
    """Once the block has ended, what it yields says what the block did.

    `ids` must name the parts that move within their list: when two change places, the outcome
    does not tell which one was moved.
    """
    actor.require("change", Path)
    shifts: Shifts = {}
    with transaction.atomic():
        # Before the path's lock, as everywhere: the block may create articles.
        lock_site()
        before = lock(path).snapshot()
        yield shifts
        after = path.snapshot()
    shifts.update(_shifts(before, after, [str(each) for each in ids]))


def undo(actor: Actor, path: Path, shifts: Shifts) -> int:
    """Returns how many steps could not come back, because their articles have been deleted."""
    with editing(actor, path) as path:
        draft = path.snapshot()
        _put_fields_back(draft, shifts)
        _put_parts_back(draft, {key: pair for key, pair in shifts.items() if _is_displaced(*pair)})
        lost = _drop_deleted_articles(draft)
        write_structure(path, draft["stages"])
    return lost


@transaction.atomic
def undo_in_all(actor: Actor, shifts: Mapping[int, Shifts]) -> int:
    """By the ids of their paths: in all of them or in none. A deleted path is passed over."""
    actor.require("change", Path)
    lock_site()
    paths = lock_all(Path, Path.objects.filter(pk__in=shifts).values_list("pk", flat=True))
    return sum(undo(actor, path, shifts[path.pk]) for path in paths)


def _shifts(before: Snapshot, after: Snapshot, named: list[str]) -> Shifts:
    before, after = _without_idle_steps(before, after, set(named))

    def pairs(keys: Collection[str], loose: Collection[str]) -> Shifts:
        old, new = _spots(before, loose), _spots(after, loose)
        return {key: (old.get(key), new.get(key)) for key in keys or old | new}

    changed = [
        key
        for key, (old, new) in pairs((), ()).items()
        if not (old and new and (old["parent"], old["node"]) == (new["parent"], new["node"]))
    ]
    if not (keys := dict.fromkeys([*named, *changed])):
        return {}
    shifts = pairs(keys, {key for key, pair in pairs(keys, keys).items() if _is_displaced(*pair)})
    for old, new in shifts.values():
        if old and new:
            for name in [name for name, value in old["node"].items() if new["node"][name] == value]:
                del old["node"][name], new["node"][name]
    return shifts


def _without_idle_steps(before: Snapshot, after: Snapshot, named: set[str]) -> list[Snapshot]:
    """Both, with those stages emptied in which nothing has happened."""
    old = _lists(before)
    idle = {
        stage["id"]
        for stage in after["stages"]
        if old.get(stage["id"]) == stage["steps"]
        and named.isdisjoint([step["id"] for step in stage["steps"]])
    }
    return [
        {"stages": [s | {"steps": []} if s["id"] in idle else s for s in draft["stages"]]}
        for draft in (before, after)
    ]


def _put_fields_back(draft: Snapshot, shifts: Shifts) -> None:
    parts = {node.get("id"): node for node in nodes(draft)}
    for key, (before, after) in shifts.items():
        if not (before and after):
            continue
        for name, former in before["node"].items():
            if former == after["node"][name]:
                continue
            if key not in parts or parts[key][name] not in (former, after["node"][name]):
                raise _overtaken()
            if name == "article" and not Article.objects.filter(pk=former).exists():
                message = _("The step’s former article has been deleted, so it cannot come back.")
                raise Refused(message)
            parts[key][name] = former


def _put_parts_back(draft: Snapshot, shifts: Shifts) -> None:
    now = _spots(draft, shifts)
    parts = {node.get("id"): node for node in nodes(draft)}
    leaving = _still_to_undo(shifts, now)
    for children in _lists(draft).values():
        children[:] = [node for node in children if node["id"] not in leaving]
    runs: dict[_Gap, list[tuple[int, Snapshot]]] = defaultdict(list)
    for key, (before, after) in shifts.items():
        if before and key in leaving:
            # A move takes the part's newest text along.
            runs[_gap(before)].append((before["position"], parts[key]))
        elif before and not after and key not in now:
            node = before["node"] if before["parent"] else {"steps": [], **before["node"]}
            runs[_gap(before)].append((before["position"], node))
        elif key in leaving and parts[key].get("steps"):
            # Someone has put steps of their own into the stage that would go.
            raise _overtaken()
    # Stages first, for their steps to come back to.
    for gap in sorted(runs, key=lambda gap: gap[0] is not None):
        _insert(draft, gap, sorted(runs[gap], key=lambda each: each[0]))


def _still_to_undo(shifts: Shifts, now: dict[str, Spot]) -> set[str]:
    """The parts that must leave their place. Refuses if that would cost someone's later change."""
    leaving = set()
    positions: dict[_Gap, list[tuple[int, int]]] = defaultdict(list)
    for key, (before, after) in shifts.items():
        spot = now.get(key)
        if not (spot and after):
            continue
        if before and _same_place(spot, after):
            positions[_gap(after)].append((after["position"], spot["position"]))
        elif before and _same_place(spot, before):
            continue
        elif before or spot["node"] != _own_fields(after["node"]):
            raise _overtaken()
        leaving.add(key)
    if any(sorted(run) != sorted(run, key=lambda each: each[1]) for run in positions.values()):
        raise _overtaken()
    return leaving


def _gap(spot: Spot) -> _Gap:
    return spot["parent"], spot["previous"], spot["next"]


def _is_displaced(before: Spot | None, after: Spot | None) -> bool:
    return not (before and after and _gap(before) == _gap(after))


def _same_place(one: Spot, other: Spot) -> bool:
    """A part that is moved changes both neighbours; one changes when a neighbour comes or goes."""
    has_neighbour = one["previous"] == other["previous"] or one["next"] == other["next"]
    return one["parent"] == other["parent"] and has_neighbour


def _insert(draft: Snapshot, gap: _Gap, run: list[tuple[int, Snapshot]]) -> None:
    """`run` holds parts that stood side by side, each with the position that it had."""
    parent, previous, following = gap
    siblings = _children(draft, parent)
    ids = [each["id"] for each in siblings]
    if previous in ids:
        index = ids.index(previous) + 1
    else:
        index = ids.index(following) if following in ids else run[0][0]
    siblings[index:index] = [node for _position, node in run]


def _children(draft: Snapshot, parent: str | None) -> list[Snapshot]:
    if (children := _lists(draft).get(parent)) is None:
        raise _overtaken()
    return children


def _lists(draft: Snapshot) -> dict[str | None, list[Snapshot]]:
    return {None: draft["stages"], **{stage["id"]: stage["steps"] for stage in draft["stages"]}}


def _spots(draft: Snapshot, loose: Collection[str]) -> dict[str, Spot]:
    """The parts in `loose` are nobody's neighbours."""
    spots = {}
    for parent, children in _lists(draft).items():
        fixed = [None, *(node["id"] for node in children if node["id"] not in loose), None]
        passed = 0
        for n, node in enumerate(children):
            previous = fixed[passed]
            if node["id"] not in loose:
                passed += 1
            spots[node["id"]] = Spot(
                node=_own_fields(node),
                parent=parent,
                previous=previous,
                next=fixed[passed + 1],
                position=n,
            )
    return spots


def _own_fields(node: Snapshot) -> Snapshot:
    return {name: value for name, value in node.items() if name != "steps"}


def _drop_deleted_articles(draft: Snapshot) -> int:
    wanted = [node["article"] for node in nodes(draft) if "article" in node]
    existing = set(Article.objects.filter(pk__in=wanted).values_list("pk", flat=True))
    for stage in draft["stages"]:
        stage["steps"] = [step for step in stage["steps"] if step["article"] in existing]
    return sum(pk not in existing for pk in wanted)


def _overtaken() -> Refused:
    return Refused(_("Someone else has changed this since, so it was not undone."))
