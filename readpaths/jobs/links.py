"""Link checks that editors ask for, and the weekly one."""

from django.utils import timezone

from articles.actors import Actor
from readpaths.models import LinkCheck, Path


def check_soon(actor: Actor, path: Path | None = None) -> None:
    """Of everything, or of one path and its articles, unless just that check waits or runs."""
    actor.require("change", Path)
    now, scope = timezone.now(), _scope_of(path)
    afresh = {"asked_at": now, "free_at": now, "finished_at": None}
    LinkCheck.objects.get_or_create(scope=scope, defaults=afresh)
    LinkCheck.objects.filter(scope=scope, finished_at__isnull=False).update(**afresh)


def is_checking(path: Path | None = None) -> bool:
    """Also while the check waits for a worker. One of the whole site covers every path."""
    scopes = {_scope_of(path), LinkCheck.WHOLE_SITE}
    return LinkCheck.objects.filter(scope__in=scopes, finished_at=None).exists()


def _scope_of(path: Path | None) -> int:
    return path.pk if path else LinkCheck.WHOLE_SITE
