"""What publishing remembers. Rows name their item by kind and id, so that they can outlive it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from articles.models.record import Record

# To raise it, see `articles.publishing.formats`.
SNAPSHOT_FORMAT = 1


class Reason(models.TextChoices):
    CREATED = "created", _("Created")
    EDITED = "edited", _("Edited")
    IMPORTED = "imported", _("Imported")
    RESTORED = "restored", _("Restored")
    DISCARDED = "discarded", _("Changes discarded")
    PUBLISHED = "published", _("Published")
    UNPUBLISHED = "unpublished", _("Unpublished")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    SCHEDULED = "scheduled", _("Scheduled")
    UNSCHEDULED = "unscheduled", _("Schedule cancelled")
    DELETED = "deleted", _("Deleted")
    BROUGHT_BACK = "brought_back", _("Brought back")


class Revision(Record):
    """A snapshot of an item: of its draft after a change, or of what went live."""

    DRAFT_REASONS = (
        Reason.CREATED,
        Reason.EDITED,
        Reason.IMPORTED,
        Reason.RESTORED,
        Reason.DISCARDED,
        Reason.BROUGHT_BACK,
    )

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField()
    number = models.PositiveIntegerField()
    reason = models.CharField(max_length=20, choices=Reason)
    languages = models.JSONField(default=list)
    # The time that a schedule was set for. One without languages is of an unpublish.
    due_at = models.DateTimeField(null=True)
    # For an article that was deleted along with a path: the revision that deleted the path.
    along_with = models.ForeignKey("self", models.SET_NULL, "companions", null=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    actor_name = models.CharField(max_length=320)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    format = models.PositiveSmallIntegerField(default=SNAPSHOT_FORMAT)
    content = models.JSONField()

    class Meta(Record.Meta):
        indexes = [models.Index(fields=["kind", "-updated_at"], name="revision_recent")]
        constraints = [
            models.UniqueConstraint(fields=["kind", "item_id", "number"], name="revision_number")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.item_id}, revision {self.number}"


class Alias(Record):
    """A name under which readers have known an item, now or earlier."""

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=401)
    shown_by = "name"

    class Meta(Record.Meta):
        constraints = [models.UniqueConstraint(fields=["kind", "name"], name="alias_name")]


class ContentVersion(Record):
    """One row, whose token changes with every write that readers can see."""

    token = models.CharField(max_length=32)
    # Those that the search index and the translators' to-do list were made for, followed by the
    # names of any Markdown plugins.
    languages = models.TextField(blank=True)
    shown_by = "token"
