"""Pure functions over snapshots."""

import copy
import itertools
import operator
from collections.abc import Collection, Iterator

from articles.languages import Texts
from articles.models import Snapshot


def nodes(snapshot: Snapshot) -> Iterator[Snapshot]:
    """The snapshot itself, and all that is nested in it, in reading order."""
    yield snapshot
    for value in snapshot.values():
        for child in value if isinstance(value, list) else ():
            # A list field holds ids.
            if isinstance(child, dict):
                yield from nodes(child)


def merge(live: Snapshot | None, draft: Snapshot, languages: Collection[str]) -> Snapshot:
    """What is live after `languages` of `draft` are published over `live`.

    The source language brings the structure and the untranslated fields along. Any other only
    lays its text over the live structure, by id.
    """
    with_source = live is None or draft["source_language"] in languages
    merged = copy.deepcopy(draft if live is None or with_source else live)
    old = {node.get("id"): node["text"] for node in nodes(live)} if live else {}
    new = {node.get("id"): node["text"] for node in nodes(draft)}
    for node in nodes(merged):
        if (key := node.get("id")) in new:
            node["text"] = _overlay(old.get(key, {}), new[key], languages)
    return merged


def unlike(old: Snapshot, new: Snapshot) -> tuple[Snapshot, Snapshot]:
    """Both, without the nested nodes that are the same in each and have not changed places.

    Python compares far faster than it walks, so work on a small edit of a long path starts here.
    """
    old, new = dict(old), dict(new)
    for key in _nesting_keys(old, new):
        old[key], new[key] = _unlike_lists(old[key], new[key])
    return old, new


def first_unlike_part(old: Snapshot, new: Snapshot) -> tuple[str, int] | None:
    """The key and the index of the first place at which they nest different nodes."""
    for key in _nesting_keys(old, new):
        for index, (one, other) in enumerate(zip(old[key], new[key], strict=False)):
            if one != other:
                return key, index
    return None


def part_ids(*snapshots: Snapshot) -> set[str]:
    """Of all their nodes. That of an item itself is empty."""
    return {node.get("id", "") for snapshot in snapshots for node in nodes(snapshot)}


def languages_of(snapshot: Snapshot) -> set[str]:
    """Those that have any text in it."""
    return {code for node in nodes(snapshot) for texts in node["text"].values() for code in texts}


def without(snapshot: Snapshot, language: str) -> Snapshot:
    rest = copy.deepcopy(snapshot)
    for node in nodes(rest):
        node["text"] = _overlay(node["text"], {}, [language])
    return rest


def _nesting_keys(old: Snapshot, new: Snapshot) -> list[str]:
    lists = (key for key in old.keys() & new.keys() if isinstance(new[key], list) and new[key])
    return [key for key in lists if isinstance(new[key][0], dict)]


def _unlike_lists(
    old: list[Snapshot], new: list[Snapshot]
) -> tuple[list[Snapshot], list[Snapshot]]:
    """What the longer one has in excess is taken to stand where they first differ."""
    start = sum(itertools.takewhile(bool, map(operator.eq, old, new)))
    paired = min(len(old), len(new)) - start
    old_tail, new_tail = len(old) - paired, len(new) - paired
    old_rest, new_rest = old[start:old_tail], new[start:new_tail]
    for one, other in zip(old[old_tail:], new[new_tail:], strict=True):
        if one != other:
            pair = unlike(one, other) if one["id"] == other["id"] else (one, other)
            old_rest.append(pair[0])
            new_rest.append(pair[1])
    return old_rest, new_rest


def _overlay(
    old: dict[str, Texts], new: dict[str, Texts], languages: Collection[str]
) -> dict[str, Texts]:
    result = {}
    for field in old | new:
        kept = {code: text for code, text in old.get(field, {}).items() if code not in languages}
        taken = {code: text for code, text in new.get(field, {}).items() if code in languages}
        if kept or taken:
            result[field] = kept | taken
    return result
