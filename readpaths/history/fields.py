"""Changes to the fields of an item, a stage or a step."""

import datetime
from collections.abc import Iterator
from typing import Any, cast

from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from articles.actions.values import image_at
from articles.languages import language_name, site_languages
from articles.models import Item, Snapshot, Translated
from articles.models.traits import traits_of
from readpaths.history.names import Ref
from readpaths.history.phrases import Phrase


def text_changes(
    model: type[Translated], old: Snapshot, new: Snapshot, message: str, **values: object
) -> Iterator[Phrase]:
    """`message` takes a field and a language, besides `values`."""
    for name in model.translated_fields:
        field = model.content_fields[name]
        label = traits_of(field).noun or field.verbose_name
        before, after = old["text"].get(name, {}), new["text"].get(name, {})
        for code in site_languages():
            if before.get(code) != after.get(code):
                about = {"field": label, "language": language_name(code)}
                texts = before.get(code, ""), after.get(code, "")
                yield Phrase(message, about | values, *texts, code)


def plain_changes(model: type[Translated], old: Snapshot, new: Snapshot) -> Iterator[Phrase]:
    for name in model.plain_fields:
        if old.get(name) != new.get(name):
            field = model.content_fields[name]
            before, after = _shown(field, old.get(name)), _shown(field, new.get(name))
            values = {"field": field.verbose_name, "old": before, "new": after}
            yield Phrase(_plain_message(before, after), values)


def _plain_message(before: object, after: object) -> str:
    if before is None:
        return _("Set %(field)s to “%(new)s”")
    if after is None:
        return _("Cleared %(field)s, which was “%(old)s”")
    return _("Changed %(field)s from “%(old)s” to “%(new)s”")


def _shown(field: "models.Field[Any, Any]", value: Any) -> object:
    if value is None or value in ("", []):
        return None
    if model := traits_of(field).lists:
        return [Ref(model, pk) for pk in value]
    if traits_of(field).picture:
        return image_at(value) or value
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(field, models.ForeignKey):
        return Ref(cast("type[Item]", field.related_model), value)
    if isinstance(field, models.DateField):
        return date_format(datetime.date.fromisoformat(value))
    if field.name == "source_language":
        return language_name(value)
    return dict(field.flatchoices).get(value, value)
