import uuid

from django.conf import settings
from django.db import models

from articles.models.record import Record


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
    is_done = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)

    shown_by = "name"

    @property
    def previewed_at(self) -> str:
        """A report that 0.1.0 stored does not say."""
        return str(self.report.get("previewed_at") or self.updated_at.isoformat())


class UploadPart(Record):
    """A piece of a file on `exchange.shelf`."""

    name = models.CharField(max_length=64)
    start = models.PositiveIntegerField()
    data = models.BinaryField()
    kept_at = models.DateTimeField(auto_now_add=True)
    shown_by = "name"

    class Meta(Record.Meta):
        constraints = [models.UniqueConstraint(fields=["name", "start"], name="one_upload_part")]
