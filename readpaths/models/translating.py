"""Aids to translation that belong to no one item."""

from django.db import models

from articles.models.record import Record


class GlossaryTerm(Record):
    language = models.CharField(max_length=15)
    term = models.CharField(max_length=100)
    # The term itself, if it is to be left untranslated.
    translation = models.CharField(max_length=100)
    shown_by = "term"

    class Meta(Record.Meta):
        constraints = [models.UniqueConstraint(fields=["language", "term"], name="glossary_term")]


def glossary_for(language: str) -> dict[str, str]:
    """In alphabetical order. A term that maps to itself is to be left untranslated."""
    pairs = GlossaryTerm.objects.filter(language=language).values_list("term", "translation")
    return dict(sorted(pairs, key=lambda pair: (pair[0].casefold(), pair[0])))
