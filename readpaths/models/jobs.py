from django.db import models


class Heartbeat(models.Model):
    """When a job worker last showed that it is running."""

    worker = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.worker
