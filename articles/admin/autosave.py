"""Saves as much of a form as can be saved, and tells its page how things now stand."""

from collections.abc import Callable
from typing import Any

from django.template.loader import render_to_string

from articles.actions.values import Values
from articles.admin.fields import as_typed
from articles.admin.forms import ItemForm
from articles.errors import Refused
from articles.models import Item, Publishable


def save_valid(form: ItemForm, save: Callable[[Values], Item]) -> tuple[Item, list[str]]:
    """The item, and the inputs that were saved. One that is refused holds no other back."""
    keys = [key for key in form.edited_keys() if key not in form.errors]
    while keys:
        try:
            return save(form.edits(keys)), keys
        except Refused as refusal:
            form.add_refusal(refusal)
            keys = _worth_retrying(form, keys)
    return form.item, []


def report(sent: ItemForm, stored: ItemForm, saved: list[str]) -> dict[str, Any]:
    seen, now = sent.fingerprints_seen(), stored.initial["seen"]
    return {
        "saved": {key: now[key] for key in saved},
        "refused": [key for key in sent.edited_keys() if key not in saved],
        # What someone else wrote, or what was derived, as a new item's slug is.
        "theirs": {
            key: {"value": as_typed(stored.initial[key]), "seen": now[key]}
            for key in seen
            if key not in saved and seen[key] != now[key]
        },
        "problems": {key: _problem(sent, key) for key in seen if key in sent.errors},
        "message": " ".join(map(str, sent.non_field_errors())),
        **_heading(stored.item),
    }


def _worth_retrying(form: ItemForm, keys: list[str]) -> list[str]:
    # The refusal of a source language points at the title that it lacks, not at itself.
    culprits = set(form.errors).intersection(keys) or {"source_language"}.intersection(keys)
    return [key for key in keys if key not in culprits] if culprits else []


def _problem(form: ItemForm, key: str) -> str:
    return render_to_string("admin/item/problem.html", {"field": form[key]})


def _heading(item: Item) -> dict[str, str]:
    if not (item.pk and isinstance(item, Publishable)):
        return {}
    return {"title": str(item), "status": render_to_string("admin/status.html", {"item": item})}
