"""Checks the values that an action was given, and puts them on a row."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.errors import Invalid, Problem, invalid
from articles.images import Picture
from articles.languages import (
    column,
    language_name,
    require_language,
    site_languages,
    stored_languages,
)
from articles.models import Image, Item, Publishable, Translated
from articles.models.base import LIST_LENGTH
from articles.models.traits import traits_of

# Fields by name, as in a path document: {"slug": "a", "title": {"en": "A"}, "author": <Author>}.
# What is absent is left alone, and None clears.
Values = Mapping[str, Any]

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def assign(row: Translated, values: Values) -> None:
    """Puts `values` on `row` without saving it, or raises every problem that they have."""
    problems = []
    for name, language, value in leaves(row, values):
        try:
            setattr(row, column(name, language) if language else name, clean(row, name, value))
        except ValidationError as error:
            label = capfirst(row.content_fields[name].verbose_name)
            pointer = f"/{name}/{language}" if language else f"/{name}"
            problems.append(Problem(pointer, f"{label}: {' '.join(error.messages)}"))
    if problems:
        raise Invalid(*problems)


def leaves(row: Translated, values: Values) -> Iterator[tuple[str, str | None, Any]]:
    """Each single value, with its field's name and, for translated text, its language."""
    for name, value in values.items():
        if name in row.plain_fields:
            yield name, None, value
        elif name not in row.translated_fields:
            raise invalid(f"/{name}", _("There is no field “%(name)s”.") % {"name": name})
        elif value is None:
            yield from ((name, code, None) for code in site_languages())
        elif isinstance(value, Mapping):
            yield from ((name, _stored(name, code), text) for code, text in value.items())
        else:
            raise invalid(f"/{name}", _("“%(name)s” takes text by language.") % {"name": name})


def clean(row: Translated, name: str, value: Any) -> Any:
    """`value` as it would be stored in the field."""
    field = row.content_fields[name]
    if isinstance(field, models.ForeignKey):
        return _clean_reference(field, value)
    if model := traits_of(field).lists:
        return _clean_list(model, value)
    if traits_of(field).picture:
        return _clean_picture(value)
    if isinstance(field, models.CharField | models.TextField):
        text = _clean_text(field, value)
        return (text or None) if name in row.translated_fields else text
    try:
        return field.clean(None if value == "" else value, row)
    except (TypeError, OverflowError) as error:
        raise ValidationError(_("This is not the right kind of value.")) from error


def image_at(url: object) -> Image | None:
    picture = Picture.at(url.strip()) if isinstance(url, str) else None
    return Image.objects.filter(token=picture.token).first() if picture else None


def require_short_list(value: object) -> list[Any]:
    if not isinstance(value, list | None):
        raise ValidationError(_("This must be a list."))
    if len(value or ()) > LIST_LENGTH:
        raise ValidationError(_("There can be at most %(limit)s.") % {"limit": LIST_LENGTH})
    return value or []


def require_name(item: Item) -> None:
    name, message = item.name_field, _("%(field)s: This cannot be empty.")
    label = capfirst(item.content_fields[name].verbose_name)
    if isinstance(item, Publishable):
        _require_source_title(item)
    elif not (item.texts(name) if name in item.translated_fields else getattr(item, name)):
        raise invalid(f"/{name}", message % {"field": label})


def _require_source_title(item: Publishable) -> None:
    code = require_language(item.source_language, "/source_language")
    if code not in item.texts("title"):
        message = _("It needs a title in its source language, %(language)s.")
        raise invalid(f"/title/{code}", message % {"language": language_name(code)})


def _stored(name: str, code: str) -> str:
    return code if code in stored_languages() else require_language(code, f"/{name}/{code}")


def _clean_reference(field: "models.ForeignKey[Any, Any]", value: Any) -> Any:
    model = field.target_field.model
    if isinstance(value, Image) and value.picture.kind != "image":
        raise ValidationError(_("This must be an image."))
    if value is None or (
        isinstance(value, model) and model._default_manager.filter(pk=value.pk).exists()
    ):
        return value
    raise ValidationError(_("It does not exist, or has just been deleted."))


def _clean_list(model: type[Item], value: Any) -> list[int]:
    items = require_short_list(value)
    ids = list(dict.fromkeys(item.pk if isinstance(item, model) else 0 for item in items))
    if ids and model._default_manager.filter(pk__in=ids).count() < len(ids):
        raise ValidationError(_("It does not exist, or has just been deleted."))
    return ids


def _clean_picture(value: Any) -> str:
    if value in (None, ""):
        return ""
    if image := image_at(value):
        return image.url
    raise ValidationError(_("This must be the address of an image that was uploaded to this site."))


def _clean_text(field: "models.Field[Any, Any]", value: Any) -> str:
    if not isinstance(value, str | None):
        raise ValidationError(_("This must be text."))
    if value and UNSTORABLE.search(value):
        raise ValidationError(_("This holds a character that cannot be stored."))
    text = _tidy(field, value or "")
    if field.max_length and len(text) > field.max_length:
        message = _("This can be at most %(limit)s characters long.")
        raise ValidationError(message % {"limit": field.max_length})
    field.clean(text, None)
    return text


def _tidy(field: "models.Field[Any, Any]", text: str) -> str:
    if isinstance(field, models.SlugField):
        return unicodedata.normalize("NFC", text.strip())
    if isinstance(field, models.CharField):
        return re.sub(r"[ \t\r\n]+", " ", text).strip()
    # Leading spaces stay, because Markdown gives them meaning.
    return re.sub(r"\r\n?", "\n", text).lstrip("\n").rstrip()
