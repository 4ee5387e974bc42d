"""Brings back a deleted path or article, and forgets those that were deleted too long ago."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Missing
from articles.languages import status
from articles.models import Article, Basis, Publishable, Reason, Revision, SourceText
from articles.publishing.revisions import KEPT, deletions, recent_deletions, revisions_of
from articles.publishing.version import lock_site
from readpaths.actions.restore import Restored, put_back
from readpaths.models import Path, ReaderCount, Redirect, ReviewCount, Thread


def may_bring_back(actor: Actor, model: type[Publishable]) -> bool:
    return actor.may("delete", model) and actor.may("add", model)


def require_may_bring_back(actor: Actor, model: type[Publishable]) -> None:
    actor.require("delete", model)
    actor.require("add", model)


@transaction.atomic
def bring_back(actor: Actor, model: type[Publishable], item_id: int) -> Restored:
    """As a draft, with its id and history, and with the articles that were deleted along."""
    require_may_bring_back(actor, model)
    lock_site()
    if (deletion := recent_deletions(model).filter(item_id=item_id).first()) is None:
        raise Missing(_("This is back already, or was deleted too long ago."))
    warnings = []
    for companion in deletions().filter(along_with=deletion):
        require_may_bring_back(actor, Article)
        warnings += _recreate(actor, Article, companion).warnings
    item, own_warnings = _recreate(actor, model, deletion)
    return Restored(item, own_warnings + warnings)


@transaction.atomic
def purge_deleted() -> int:
    """Erases the history of all that can no longer be brought back, and counts those items."""
    lock_site()
    expired = deletions().filter(updated_at__lte=timezone.now() - KEPT)
    items = list(expired.values_list("kind", "item_id"))
    for kind, item_id in items:
        Revision.objects.filter(kind=kind, item_id=item_id).only("pk").delete()
        status.forget(kind, item_id)
        if kind in (Article.kind(), Path.kind()):
            Redirect.objects.filter(**{kind: item_id}).delete()
            Thread.objects.filter(**{kind: item_id}).delete()
        if kind == Path.kind():
            ReaderCount.objects.filter(path=item_id).delete()
            ReviewCount.objects.filter(path=item_id).delete()
    SourceText.objects.exclude(pk__in=Basis.objects.values("source")).delete()
    return len(items)


def _recreate(actor: Actor, model: type[Publishable], deletion: Revision) -> Restored:
    item = model()
    item.pk = deletion.item_id
    published = revisions_of(item).filter(reason=Reason.PUBLISHED)
    item.first_published_at = published.values_list("created_at", flat=True).last()
    return put_back(actor, item, deletion.content, Reason.BROUGHT_BACK)
