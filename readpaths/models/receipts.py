from django.db import models
from django.utils import timezone

from articles.models.record import Record


class Receipt(Record):
    """The answer to a request of the admin's, kept in case the same request comes again."""

    request = models.CharField(max_length=64, primary_key=True)
    # Encrypted, since it may show a new token or recovery codes.
    answer = models.BinaryField()
    # Not a foreign key: the request may be the one that deletes its user.
    user_id = models.BigIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    shown_by = "request"
