from django.db import models

from articles.models.record import Record


class Presence(Record):
    """When an editor last had a path or an article open. One row each, however many their tabs."""

    # No foreign keys, so that writing one never waits for a lock on the item or the user.
    kind = models.CharField(max_length=16)
    item_id = models.BigIntegerField()
    user_id = models.BigIntegerField()
    # The page that said so. The farewell of an earlier one may arrive late, and must not count.
    page = models.CharField(max_length=32)
    at = models.DateTimeField()

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["kind", "item_id", "user_id"], name="one_presence")
        ]
