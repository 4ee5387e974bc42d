"""Slugs in any script. Django's own leave out combining marks, the vowels of Hindi and Thai."""

import unicodedata
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    DjangoSlugField = models.SlugField[str, str]
else:
    DjangoSlugField = models.SlugField


def slug_characters(text: str) -> str:
    """`text` with only its letters and their marks, digits, hyphens and underscores."""
    kept, on_letter = [], False
    for character in text:
        is_mark = unicodedata.category(character) in ("Mn", "Mc")
        on_letter = character.isalpha() or (on_letter and is_mark)
        if on_letter or character.isalnum() or character in "-_":
            kept.append(character)
    return "".join(kept)


def validate_slug(slug: str) -> None:
    if slug_characters(slug) != slug:
        raise ValidationError(_("Use only letters, numbers, hyphens and underscores."))


class SlugField(DjangoSlugField):
    default_validators = [validate_slug]

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return models.CharField.formfield(self, *args, **kwargs)
