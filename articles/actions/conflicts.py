"""Stops one editor from overwriting, unawares, what another has just written in the same field."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from articles.actions.values import Values, assign, clean
from articles.errors import Clash, Conflict
from articles.models import Item, Revision, Snapshot, Translated
from articles.publishing.revisions import revisions_of
from articles.publishing.snapshots import nodes

# What an editor had before their eyes, as fingerprints by pointer: {"/title/en": "9f86d0…"}.
# A field that is not in it is written whatever it holds.
Seen = Mapping[str, str]

REVISIONS_SEARCHED = 20


def fingerprint(value: object) -> str:
    """The same for a stored value and for what a browser sends back if it is left alone."""
    text = re.sub(r"\r\n?", "\n", "" if value is None else str(value))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def fingerprint_as_stored(model: type[Translated], name: str, text: str) -> str:
    """A screen remembers what it sent, of which a tidied version was stored."""
    with suppress(ValidationError, KeyError):
        text = clean(model(), name, text)
    return fingerprint(text)


def assign_over(item: Item, row: Translated, values: Values, seen: Seen | None) -> None:
    """Puts `values` on `row`, `item` or a part of it, if they replace only what was seen."""
    before = Translated.snapshot(row)
    assign(row, values)
    after, clashes = Translated.snapshot(row), []
    for pointer, known in (seen or {}).items():
        theirs, yours = _value_at(before, pointer), _value_at(after, pointer)
        if theirs != yours and fingerprint(theirs) != known:
            editor = _who_wrote(item, getattr(row, "uuid", None), pointer)
            clashes.append(Clash(pointer, editor, theirs, yours, fingerprint(theirs)))
    if clashes:
        raise _conflict(clashes)


def require_seen(item: Item, pointer: str, theirs: str, yours: str, seen: str | None) -> None:
    """As `assign_over` does, for a piece of one of the item's own fields."""
    if seen and theirs != yours and fingerprint(theirs) != seen:
        editor = _who_wrote(item, None, pointer)
        raise _conflict([Clash(pointer, editor, theirs, yours, fingerprint(theirs))])


def _conflict(clashes: list[Clash]) -> Conflict:
    message = _("%(editor)s changed this while you were editing it, so yours was not saved.")
    return Conflict(message % {"editor": clashes[0].editor}, clashes)


def _who_wrote(item: Item, part_id: object, pointer: str) -> str:
    """The author of the oldest revision in the latest run that has today's value."""
    drafts = revisions_of(item).filter(reason__in=Revision.DRAFT_REASONS)[:REVISIONS_SEARCHED]
    editor, values = _("Someone else"), set()
    for revision in drafts.iterator(2):
        found = (n for n in nodes(revision.content) if n.get("id") == (part_id and str(part_id)))
        values.add(fingerprint(_value_at(next(found, {}), pointer)))
        if len(values) > 1:
            break
        editor = revision.actor_name
    return editor


def _value_at(node: Snapshot, pointer: str) -> Any:
    name, _slash, code = pointer.strip("/").partition("/")
    return node.get("text", {}).get(name, {}).get(code) if code else node.get(name)
