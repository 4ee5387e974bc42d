from django.db import models


class Usage(models.Model):
    """How many API requests a client has made in its latest minute. All workers share the row."""

    client = models.CharField(max_length=64, primary_key=True)
    minute = models.BigIntegerField()
    requests = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.client
