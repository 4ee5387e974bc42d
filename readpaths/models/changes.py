"""What the API's `changes/` lists. No backup holds these rows: a restore lists all anew."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from articles.models.base import SLUG_LENGTH
from articles.models.record import Record


class ChangeBatch(Record):
    """One write that readers can see. Made under the site's lock, so ids rise in commit order."""

    # A database that was put back to an earlier state gives an id again, but never a token.
    token = models.UUIDField(default=uuid4)
    at = models.DateTimeField(default=timezone.now, db_index=True)


class LiveChange(Record):
    """The last thing that happened at one address of the public API."""

    kind = models.CharField(max_length=20)
    slug = models.CharField(max_length=SLUG_LENGTH)
    # A plain id, since batches expire and what is live does not.
    batch = models.BigIntegerField()
    at = models.DateTimeField()
    # Empty once the item has left the address.
    item_id = models.BigIntegerField(null=True)
    renamed_to = models.CharField(max_length=SLUG_LENGTH, blank=True)
    # What other documents owed to the item when it was last listed.
    ties = models.JSONField(default=dict)
    shown_by = "slug"

    class Meta(Record.Meta):
        constraints = [models.UniqueConstraint(fields=["kind", "slug"], name="live_change_address")]
        indexes = [
            models.Index(fields=["batch", "id"], name="live_change_order"),
            models.Index(fields=["kind", "item_id"], name="live_change_item"),
        ]

    @property
    def event(self) -> str:
        if self.item_id is not None:
            return "published"
        return "renamed" if self.renamed_to else "unpublished"
