from django.db import models


class Record(models.Model):
    """A row that the site keeps for itself. No one edits it by hand, so it has no permissions."""

    # The field that `str()` gives.
    shown_by = "pk"

    class Meta:
        abstract = True
        default_permissions = ()

    def __str__(self) -> str:
        return str(getattr(self, self.shown_by))
