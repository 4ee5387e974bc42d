"""The three-way rule, as pure functions.

`base` is what the file said at its last import, `ours` is the draft, and `theirs` is what the file
says today. What only the file changed is taken, what only an editor changed stays, and what both
changed is a conflict: it stays too, and so does its base, so that it is found again.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Any

from articles.models import Snapshot

# Single values by name, as in {"title/en": "Rye", "minutes": 3}. A file may leave any out.
Facts = dict[str, Any]
# The facts of the item under ITEM, and those of each stage and step under its id.
Parts = dict[str, Facts]

ITEM = "item"
# A structure is facts too: which part a stage or step is in, and the order of a part's children.
HOME, ORDER = "in", "order"


def fact_name(name: str, language: str | None) -> str:
    return f"{name}/{language}" if language else name


def language_of(fact: str) -> str:
    """Empty for what all languages share."""
    return fact.partition("/")[2]


def is_same(one: object, other: object) -> bool:
    return (one or None) == (other or None)


def parts_of(node: Snapshot, home: str = "") -> Parts:
    key = node.get("id", ITEM)
    facts = {n: value for n, value in node.items() if n not in ("id", "text", "stages", "steps")}
    for name, texts in node["text"].items():
        facts |= {fact_name(name, code): text for code, text in texts.items()}
    parts = {key: facts | ({HOME: home} if home else {})}
    if (children := node.get("stages", node.get("steps"))) is not None:
        parts[key][ORDER] = [child["id"] for child in children]
        for child in children:
            parts |= parts_of(child, key)
    return parts


def differences(old: Parts, new: Parts) -> list[tuple[str, str]]:
    """The part and the name of each fact that differs."""
    return [
        (key, name)
        for key in old | new
        for before, after in [(old.get(key, {}), new.get(key, {}))]
        for name in before | after
        if not is_same(before.get(name), after.get(name))
    ]


@dataclass
class Merge:
    """The draft as it is to be, the base for the next import, and where both sides changed."""

    draft: Parts = field(default_factory=dict)
    base: Parts = field(default_factory=dict)
    conflicts: list[tuple[str, str]] = field(default_factory=list)


def merged(base: Parts, ours: Parts, theirs: Parts, *, overwrite: bool = False) -> Merge:
    """With `overwrite`, the file wins each conflict."""
    merge = Merge()
    for key in ours | theirs:
        if key in ours and key in theirs:
            _merge_facts(merge, key, base.get(key, {}), ours[key], theirs[key], overwrite)
        elif key in ours:
            _merge_ours_only(merge, key, base.get(key), ours, overwrite)
        else:
            _merge_theirs_only(merge, key, base.get(key), theirs[key], overwrite)
    # A stage that one side removed is still needed for the steps that the other put in it.
    for home in {facts.get(HOME, ITEM) for facts in merge.draft.values()} - merge.draft.keys():
        merge.draft[home] = dict(ours.get(home) or theirs[home])
    children = defaultdict(list)
    for key, facts in merge.draft.items():
        children[facts.get(HOME)].append(key)
    for key, facts in merge.draft.items():
        if ORDER in facts:
            orders = [side.get(key, {}).get(ORDER, []) for side in (base, ours, theirs)]
            _merge_order(merge, key, children[key], orders, overwrite)
    return merge


def _merge_facts(
    merge: Merge, key: str, base: Facts, ours: Facts, theirs: Facts, overwrite: bool
) -> None:
    merge.draft[key], merge.base[key] = dict(ours), base | theirs
    for name, new in theirs.items():
        old, own = base.get(name), ours.get(name)
        if name == ORDER or is_same(new, old) or is_same(new, own):
            continue
        if overwrite or is_same(own, old):
            merge.draft[key][name] = new
        else:
            merge.conflicts.append((key, name))
            merge.base[key][name] = old


def _merge_ours_only(
    merge: Merge, key: str, base: Facts | None, ours: Parts, overwrite: bool
) -> None:
    """An editor added this part, or the file removed it. Translating it is no reason to keep it."""
    shared = ("", ours[ITEM].get("source_language"))
    if base is None:
        merge.draft[key] = dict(ours[key])
    elif not overwrite and any(language_of(n) in shared for n in _changed(base, ours[key])):
        merge.draft[key], merge.base[key] = dict(ours[key]), base
        merge.conflicts.append((key, HOME))


def _merge_theirs_only(
    merge: Merge, key: str, base: Facts | None, theirs: Facts, overwrite: bool
) -> None:
    """The file added this part, or an editor removed it."""
    merge.base[key] = said = (base or {}) | theirs
    is_changed = base is not None and bool(_changed(base, said))
    if base is None or (is_changed and overwrite):
        merge.draft[key] = dict(said)
    elif is_changed:
        merge.base[key] = base
        merge.conflicts.append((key, HOME))


def _changed(old: Facts, new: Facts) -> list[str]:
    return [name for _key, name in differences({ITEM: old}, {ITEM: new}) if name != ORDER]


def _merge_order(
    merge: Merge, key: str, children: list[str], orders: list[list[str]], overwrite: bool
) -> None:
    base, ours, theirs = orders
    common = set(children).intersection(*orders)
    old, own, new = (_among(order, common) for order in orders)
    leading, other = ours, theirs
    if new not in (old, own):
        if overwrite or own == old:
            leading, other = theirs, ours
        else:
            merge.conflicts.append((key, ORDER))
            merge.base[key][ORDER] = base
    staying = set(children)
    order = _woven(_among(leading, staying), _among(other, staying))
    merge.draft[key][ORDER] = list(dict.fromkeys([*order, *children]))


def _among(order: Sequence[str], wanted: Container[str]) -> list[str]:
    return [key for key in order if key in wanted]


def _woven(leading: list[str], other: list[str]) -> list[str]:
    """`leading`, with the rest of `other`: each after what it follows there."""
    placed, anchor, followers = set(leading), "", defaultdict(list)
    for key in other:
        if key in placed:
            anchor = key
        else:
            followers[anchor].append(key)
    return followers[""] + [each for key in leading for each in (key, *followers[key])]
