from django.db import models


class Heartbeat(models.Model):
    """When a job worker last showed that it is running."""

    worker = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()
    # Tells whether two servers have the same secret key, without giving it away.
    key_mark = models.CharField(max_length=16, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.worker
