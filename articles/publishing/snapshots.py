"""Pure functions over snapshots."""

import copy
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


def languages_of(snapshot: Snapshot) -> set[str]:
    """Those that have any text in it."""
    return {code for node in nodes(snapshot) for texts in node["text"].values() for code in texts}


def without(snapshot: Snapshot, language: str) -> Snapshot:
    rest = copy.deepcopy(snapshot)
    for node in nodes(rest):
        node["text"] = _overlay(node["text"], {}, [language])
    return rest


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
