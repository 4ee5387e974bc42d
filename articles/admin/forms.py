"""The form for an item: one input for each field and language, and no saving of its own."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from articles.actions.conflicts import Seen, fingerprint
from articles.actions.values import Values
from articles.admin.fields import as_names, as_typed, in_words, input_for, input_in
from articles.errors import Clash, Conflict, Invalid, Refused
from articles.languages import default_language, language_name, on_site, site_languages
from articles.models import Item


@dataclass(frozen=True)
class LanguageTab:
    code: str
    name: str
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class ItemForm(forms.Form):
    """Inputs are named like the pointers of `Invalid`: "title-en" stands for "/title/en"."""

    # What each input held when the page was rendered. As fingerprints, for a body may be 1 MB.
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, item: Item, names: Sequence[str], data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.item, self.is_new = item, item.pk is None
        self.clashes: dict[str, Clash] = {}
        self.plain_names = [name for name in names if name in item.plain_fields]
        self.translated_names = [name for name in names if name in item.translated_fields]
        self.list_names = [name for name in names if name in item.fields_that_are("lists")]
        for name in self.plain_names:
            self.fields[name] = input_for(item.content_fields[name])
            is_list = name in self.list_names
            self.initial[name] = (
                as_names(item.listed(name)) if is_list else item.serializable_value(name)
            )
        for name in self.translated_names:
            for code in site_languages():
                self.fields[f"{name}-{code}"] = input_in(code, item.content_fields[name])
                self.initial[f"{name}-{code}"] = item.texts(name).get(code)
        self.initial["seen"] = {name: fingerprint(value) for name, value in self.initial.items()}
        if self.is_new:
            self._start_blank()
        elif (source := self.initial.get("source_language")) and source not in site_languages():
            # Left out of the menu, a retired language would be replaced by the first on saving.
            self._offer_source(source, language_name(source))
        if data is not None:
            self._settle_clash(data)

    def make_read_only(self) -> None:
        for field in self.fields.values():
            # Unlike a disabled input, a read-only one can be scrolled and copied by keyboard.
            is_text = isinstance(field.widget, forms.TextInput | forms.Textarea)
            field.widget.attrs["readonly" if is_text else "disabled"] = True

    def edited_keys(self) -> list[str]:
        """Only what this editor changed, so that what others changed meanwhile stays."""
        seen, sent = self.fingerprints_seen(), self._sent()
        return [key for key in seen if key in sent and seen[key] != fingerprint(sent[key])]

    def edits(self, keys: Iterable[str] | None = None) -> Values:
        values: dict[str, Any] = {}
        for key in self.edited_keys() if keys is None else keys:
            name, _dash, code = key.partition("-")
            if code:
                values.setdefault(name, {})[code] = self.cleaned_data[key]
            else:
                values[name] = self.cleaned_data[key]
        return values

    def fingerprints_seen(self) -> dict[str, str]:
        try:
            sent = dict(json.loads(self.data["seen"]))
        except (KeyError, TypeError, ValueError):
            sent = {}
        return {key: str(sent.get(key, stored)) for key, stored in self.initial["seen"].items()}

    def seen_by_pointer(self) -> Seen:
        seen = self.fingerprints_seen()
        # The page shows a list's names, and the action compares its ids.
        for name in self.list_names:
            if seen[name] == self.initial["seen"][name]:
                seen[name] = fingerprint(getattr(self.item, name))
        return {"/" + key.replace("-", "/", 1): value for key, value in seen.items()}

    def add_refusal(self, refusal: Refused) -> None:
        if isinstance(refusal, Conflict):
            for clash in refusal.clashes:
                self._add_clash(clash)
        elif isinstance(refusal, Invalid):
            for pointer, detail in refusal.problems:
                key = self._key_at(pointer)
                self.add_error(key, detail.removeprefix(f"{self[key].label}: ") if key else detail)
        else:
            self.add_error(None, str(refusal))

    @property
    def name_input(self) -> forms.BoundField | None:
        """A name that is the same in every language. It stands above the tabs."""
        return self[self.item.name_field] if self.item.name_field in self.fields else None

    @property
    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in self.plain_names if name != self.item.name_field]

    @property
    def tabs(self) -> list[LanguageTab]:
        return [
            LanguageTab(
                code, language_name(code), [self[f"{n}-{code}"] for n in self.translated_names]
            )
            for code in site_languages()
        ]

    @property
    def open_language(self) -> str:
        with_errors = [tab.code for tab in self.tabs if tab.has_errors]
        source = on_site([getattr(self.item, "source_language", "")])
        return (with_errors or source or [default_language()])[0]

    def _sent(self) -> dict[str, object]:
        """A browser sends nothing for a box that is not ticked."""
        boxes = [k for k, field in self.fields.items() if isinstance(field, forms.BooleanField)]
        on_page = [key for key in boxes if key in self.data or "seen" in self.data]
        return {key: self.data[key] for key in self.data} | {key: self[key].data for key in on_page}

    def _add_clash(self, clash: Clash) -> None:
        key = self._key_at(clash.pointer)
        message = _("%(editor)s changed this while you were editing it, so yours was not saved.")
        self.add_error(key, message % {"editor": clash.editor})
        if key in self.list_names:
            names = self.initial[key]
            clash = clash._replace(theirs=names, yours=self.data[key], seen=fingerprint(names))
        if key:
            theirs, yours = (in_words(self.fields[key], v) for v in (clash.theirs, clash.yours))
            self.clashes[key] = self[key].clash = clash._replace(theirs=theirs, yours=yours)  # type: ignore[attr-defined]

    def _settle_clash(self, data: QueryDict) -> None:
        """Follows a press of "Keep mine" or "Use theirs", which both mean that theirs was seen."""
        key, _colon, theirs = (data.get("keep_mine") or data.get("use_theirs") or "").partition(":")
        if key not in self.initial["seen"]:
            return
        self.data = settled = data.copy()
        if "use_theirs" in data:
            settled[key], theirs = as_typed(self.initial[key]), self.initial["seen"][key]
        settled["seen"] = json.dumps(self.fingerprints_seen() | {key: theirs})

    def _key_at(self, pointer: str) -> str | None:
        key = pointer.strip("/").replace("/", "-", 1)
        return next((k for k in (key, f"{key}-{default_language()}") if k in self.fields), None)

    def _start_blank(self) -> None:
        if first := self._key_at(self.item.name_field):
            self.fields[first].widget.attrs["autofocus"] = not self.is_bound
        if slug := self.fields.get("slug"):
            slug.widget.attrs["placeholder"] = _("Automatic")
        self._offer_source("", _("Automatic"))

    def _offer_source(self, code: str, label: str) -> None:
        if source := self.fields.get("source_language"):
            source.widget.choices = [(code, label), *source.widget.choices]
