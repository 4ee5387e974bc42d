import uuid

from django.conf import settings
from django.db import models

from articles.models import Article
from articles.models.record import Record
from readpaths.models.paths import Path


class Import(Record):
    """An editor's upload, from its preview to its result. The file waits in `UploadPart` rows."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    is_pasted = models.BooleanField(default=False)
    is_articles = models.BooleanField(default=False)
    # What the editor chose, as the arguments of an `exchange.options.Options`.
    options = models.JSONField(default=dict)
    # The latest `exchange.preview.Report`: of what would happen or, once done, of what did.
    report = models.JSONField(default=dict)
    job_id = models.UUIDField(null=True)
    # Sent through the API, so nobody sees a preview of it.
    is_unattended = models.BooleanField(default=False)
    is_done = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)

    shown_by = "name"

    @property
    def previewed_at(self) -> str:
        """A report that 0.1.0 stored does not say."""
        return str(self.report.get("previewed_at") or self.updated_at.isoformat())


class Baseline(Record):
    """What one sort of file last said of an article or a path, for the next import to go by."""

    article = models.ForeignKey(Article, models.CASCADE, "+", null=True)
    path = models.ForeignKey(Path, models.CASCADE, "+", null=True)
    source = models.CharField(max_length=40)
    # As `actions.documents.three_way.Parts`.
    said = models.JSONField(default=dict)
    # The file's own words for an author, category or tags, which editors may rename.
    references = models.JSONField(default=dict)
    # By language: the folder that its file is in, and those that --prune took from readers.
    folders = models.JSONField(default=dict)
    pruned = models.JSONField(default=list)
    shown_by = "source"

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=[kind, "source"], name=f"one_{kind}_baseline")
            for kind in ("article", "path")
        ]


class UploadPart(Record):
    """A piece of a file on `exchange.shelf`."""

    name = models.CharField(max_length=64)
    start = models.PositiveIntegerField()
    data = models.BinaryField()
    kept_at = models.DateTimeField(auto_now_add=True)
    shown_by = "name"

    class Meta(Record.Meta):
        constraints = [models.UniqueConstraint(fields=["name", "start"], name="one_upload_part")]
