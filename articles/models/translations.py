"""What translations were made from, and what is left to translate."""

from django.conf import settings
from django.db import models

from articles.models.record import Record


class SourceText(Record):
    """Stored once, however many translations were made from it."""

    digest = models.CharField(max_length=32, primary_key=True)
    text = models.TextField()
    shown_by = "digest"


class Basis(Record):
    """Says that one wording of a translation was right for one wording of its source.

    It hangs on the wordings, not on a moment, so whatever puts a text back brings its status back.
    """

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField()
    # The id of a stage or a step, or "" for the item's own fields.
    part = models.CharField(max_length=36, blank=True)
    field = models.CharField(max_length=20)
    language = models.CharField(max_length=15)
    digest = models.CharField(max_length=32)
    source_language = models.CharField(max_length=15)
    source = models.ForeignKey(SourceText, models.PROTECT, "+")
    # These sum up `marks`, so that a status is told without loading it. See `languages.marks`.
    machine = models.BooleanField(default=False)
    is_partial = models.BooleanField(default=False)
    by_person = models.BooleanField(default=True)
    marks = models.JSONField(default=dict)

    class Meta(Record.Meta):
        indexes = [models.Index(fields=["kind", "item_id"], name="basis_item")]

    def __str__(self) -> str:
        return f"{self.field} in {self.language}"


class Proposal(Record):
    """A machine's text for an item that has no drafts, kept from readers until someone saves it."""

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField()
    field = models.CharField(max_length=20)
    language = models.CharField(max_length=15)
    # The digest of the source and the translation as they were. It lapses when either changes.
    made_for = models.CharField(max_length=32)
    text = models.TextField()

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "item_id", "field", "language"], name="proposal_field"
            )
        ]

    def __str__(self) -> str:
        return f"{self.field} in {self.language}"


class Todo(Record):
    """How many of an item's fields need work in a language. Where none does, there is no row."""

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField()
    language = models.CharField(max_length=15)
    missing = models.PositiveIntegerField()
    outdated = models.PositiveIntegerField()
    # Those with a machine's text that nobody has checked. They may be outdated as well.
    machine = models.PositiveIntegerField(default=0)

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["kind", "item_id", "language"], name="todo_item")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.item_id} in {self.language}"


class Assignment(Record):
    """A language that a translator may write in."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "assignments")
    language = models.CharField(max_length=15)
    shown_by = "language"

    class Meta(Record.Meta):
        permissions = [("translate", "Can translate into their languages")]
        constraints = [models.UniqueConstraint(fields=["user", "language"], name="assignment")]
