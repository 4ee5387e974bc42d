from django.db import models

from articles.models.record import Record


class Usage(Record):
    """How many API requests a client has made in its latest minute. All workers share the row."""

    client = models.CharField(max_length=64, primary_key=True)
    minute = models.BigIntegerField()
    requests = models.PositiveIntegerField()
    shown_by = "client"
