"""Aids to translation that belong to no one item."""

from django.conf import settings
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


class DraftingRun(Record):
    """The latest time that a machine was asked for an item's drafts in one language."""

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField()
    language = models.CharField(max_length=15)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The one that its messages are worded in.
    user_language = models.CharField(max_length=15)
    # As in `jobs.machine_drafts.workload_of`.
    titles_only = models.BooleanField(default=False)
    replace = models.BooleanField(default=False)
    # The job worker that has taken it up, if any.
    worker = models.CharField(max_length=64, blank=True)
    # An `exchange.drafting.run.Tally`.
    tally = models.JSONField(default=dict)
    finished_at = models.DateTimeField(null=True)

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["kind", "item_id", "language"], name="drafting_run")
        ]
