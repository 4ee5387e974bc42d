"""The input for each kind of model field. They only parse: the rules are the actions'."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.languages import direction, language_name, site_languages
from articles.models import Item
from articles.models.traits import traits_of

# With more choices than this, a menu gives way to a search.
LONGEST_MENU = 100
# Also as Arabic, Japanese and Chinese keyboards type it.
COMMA = re.compile("[,\u060c\u3001\uff0c]")


class NamesInput(forms.TextInput):
    """Names between commas. A script makes chips of them, and suggests those that exist."""

    def __init__(self, model: type[Item]) -> None:
        super().__init__({"dir": "auto", "autocomplete": "off"})
        self.model = model

    def suggestions(self) -> list[str]:
        return [_typed_name(item) for item in self.model._default_manager.all()]


class NamesField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        names = COMMA.split(super().clean(value))
        return [name.strip() for name in names if name.strip()]


class PictureInput(forms.TextInput):
    """An image's address. A script shows the image instead, and asks the image dialog for one."""


def input_for(field: "models.Field[Any, Any]") -> forms.Field:
    options: dict[str, Any] = {
        "label": capfirst(field.verbose_name),
        "help_text": field.help_text,
        "required": False,
    }
    if isinstance(field, models.ForeignKey):
        return _reference(field, options)
    if model := traits_of(field).lists:
        return NamesField(widget=NamesInput(model), **options)
    if traits_of(field).picture:
        return forms.CharField(widget=PictureInput({"dir": "ltr"}), **options)
    if isinstance(field, models.DateField):
        return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)
    if isinstance(field, models.BooleanField):
        return forms.BooleanField(**options)
    if isinstance(field, models.IntegerField):
        return forms.IntegerField(**options)
    if field.name == "source_language":
        choices = [(code, language_name(code)) for code in site_languages()]
        return forms.CharField(widget=forms.Select(choices=choices), **options)
    return forms.CharField(widget=_text_widget(field), strip=False, **options)


def input_in(language: str, field: "models.Field[Any, Any]") -> forms.Field:
    text = input_for(field)
    text.widget.attrs["lang"] = language
    if field.name != "url":
        text.widget.attrs["dir"] = direction(language)
    return text


def as_typed(value: object) -> str:
    return "" if value is None else str(value)


def as_names(items: Iterable[Item]) -> str:
    return ", ".join(map(_typed_name, items))


def _typed_name(item: Item) -> str:
    """A name that would read as several gives way to the slug, which finds the item too."""
    return str(item.serializable_value("slug") if COMMA.search(str(item)) else item)


def in_words(field: forms.Field, value: object) -> str:
    """A stored value as an editor knows it: a category by its name, not by its id."""
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None and value:
        return as_typed(field.queryset.filter(pk=value).first())
    return as_typed(value)


def _text_widget(field: "models.Field[Any, Any]") -> forms.Widget:
    if field.choices:
        return forms.Select(choices=field.get_choices(field.blank, [("", _("None"))]))
    if field.name == "url":
        # Not type="url": a browser cannot show its complaint about an input in a hidden tab.
        return forms.TextInput({"dir": "ltr", "inputmode": "url", "placeholder": "https://"})
    if isinstance(field, models.TextField):
        is_long = traits_of(field).long
        return forms.Textarea({"rows": 16, "class": "long"} if is_long else {"rows": 3})
    return forms.TextInput({"dir": "auto", "autocomplete": "off"})


def _reference(field: "models.ForeignKey[Any, Any]", options: dict[str, Any]) -> forms.Field:
    rows = field.target_field.model._default_manager.all()
    widget = AutocompleteSelect(field, admin.site) if rows.count() > LONGEST_MENU else None
    return forms.ModelChoiceField(rows, widget=widget, empty_label=_("None"), **options)
