"""Asks before a new source language hides the text that has not been translated into it."""

import json
from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string

from articles.admin.forms import ItemForm
from articles.languages import language_name
from articles.models import Snapshot
from articles.publishing.snapshots import nodes

KEY = "source_language"


class SourceCheckedForm(ItemForm):
    """The answer comes as that to a clash does, in `seen`: "9f86d0…>id" agrees to Indonesian."""

    def fingerprints_seen(self) -> dict[str, str]:
        return {key: seen.partition(">")[0] for key, seen in super().fingerprints_seen().items()}

    def clean(self) -> dict[str, Any]:
        if self.is_new or KEY not in self.edited_keys() or KEY in self.errors:
            return self.cleaned_data
        draft, code = self._draft(), self.cleaned_data[KEY]
        answer = f"{self.fingerprints_seen()[KEY]}>{code}"
        # Without a title in that language, the action refuses and says why.
        is_possible = code in draft["text"].get("title", {})
        count = len(list(_hidden(draft, code)))
        if is_possible and count and json.dumps(answer) not in self.data.get("seen", ""):
            context = {"count": count, "new": language_name(code), "answer": f"{KEY}:{answer}"}
            context["old"] = language_name(draft[KEY])
            self.add_error(KEY, render_to_string("admin/item/source_language.html", context))
        return self.cleaned_data

    def _draft(self) -> Snapshot:
        """With the text that is sent along."""
        draft = self.item.snapshot()
        valid = [key for key in self.edited_keys() if key not in self.errors]
        for name, typed in self.edits(valid).items():
            if name in self.translated_names:
                texts = draft["text"].get(name, {}) | typed
                draft["text"][name] = {code: text for code, text in texts.items() if text.strip()}
        return draft


def _hidden(draft: Snapshot, code: str) -> Iterator[str]:
    """The fields left with nothing to fall back to. A link and a body stand for each other."""
    for node in nodes(draft):
        text = node["text"]
        has_content = code in text.get("body", {}) | text.get("url", {})
        for name, texts in text.items():
            is_covered = code in texts or (has_content and name in ("body", "url"))
            if draft[KEY] in texts and not is_covered:
                yield name
