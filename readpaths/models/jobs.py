from django.db import models

from articles.models.record import Record


class Heartbeat(Record):
    """When a job worker last showed that it is running."""

    worker = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()
    # Tells whether two servers have the same secret key, without giving it away.
    key_mark = models.CharField(max_length=16, blank=True)
    shown_by = "worker"
