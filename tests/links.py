from django.utils import timezone

from readpaths.models import Link


def found(url, status="gone", **fields):
    """Stores what a check would have found, without asking anyone."""
    now = timezone.now()
    values = {"url": url, "status": status, "checked_at": now, "since": now, **fields}
    return Link.objects.update_or_create(key=Link.key_of(url), defaults=values)[0]
