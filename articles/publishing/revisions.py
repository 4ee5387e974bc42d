"""Writes and finds an item's revisions. Writers must hold the item's lock."""

import datetime
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Missing
from articles.models import Item, Publishable, Reason, Revision, Snapshot

# One person's edits within this time share a revision; otherwise each autosave would add one.
SITTING = datetime.timedelta(minutes=10)
# How long a deleted item can be brought back.
KEPT = datetime.timedelta(days=30)


def revisions_of(item: Item) -> QuerySet[Revision]:
    """Newest first."""
    return Revision.objects.filter(kind=item.kind(), item_id=item.pk).order_by("-number")


def find_revision(item: Item, number: int) -> Revision:
    if revision := revisions_of(item).filter(number=number).first():
        return revision
    raise Missing(_("“%(title)s” has no revision %(number)s.") % {"title": item, "number": number})


def deletions() -> QuerySet[Revision]:
    """For each item that is deleted now, the revision that deleted it. Newest first."""
    same_item = Revision.objects.filter(kind=OuterRef("kind"), item_id=OuterRef("item_id"))
    undone = same_item.filter(number__gt=OuterRef("number"), reason=Reason.BROUGHT_BACK)
    deleted = Revision.objects.filter(~Exists(undone), reason=Reason.DELETED)
    return deleted.order_by("-updated_at", "-pk")


def recent_deletions(model: type[Item]) -> QuerySet[Revision]:
    return deletions().filter(kind=model.kind(), updated_at__gt=timezone.now() - KEPT)


def live_content(item: Publishable) -> Snapshot | None:
    return live_contents(type(item), [item.pk])[item.pk] if item.is_live else None


def live_contents(model: type[Publishable], ids: Sequence[int]) -> dict[int, Snapshot | None]:
    rows: QuerySet[Any] = model._default_manager.filter(pk__in=ids)
    return dict(rows.values_list("pk", "live__revision__content"))


def add_revision(
    actor: Actor,
    item: Item,
    reason: Reason,
    content: Snapshot,
    languages: Sequence[str] = (),
    *,
    due_at: datetime.datetime | None = None,
) -> Revision:
    numbers = (
        () if reason == Reason.CREATED else revisions_of(item).values_list("number", flat=True)[:1]
    )
    return Revision.objects.create(
        kind=item.kind(),
        item_id=item.pk,
        number=max(numbers, default=0) + 1,
        reason=reason,
        languages=list(languages),
        due_at=due_at,
        user_id=actor.user_id,
        actor_name=actor.name,
        content=content,
    )


def add_draft_revision(actor: Actor, item: Item, reason: Reason, content: Snapshot) -> bool:
    """Records the draft as it now is. False if that is how it was recorded last time."""
    last = revisions_of(item).filter(reason__in=Revision.DRAFT_REASONS).first()
    if last and last.content == content and reason != Reason.BROUGHT_BACK:
        return False
    if last and reason == Reason.EDITED and _is_still_open(last, actor, item):
        last.content, last.updated_at = content, timezone.now()
        last.save(update_fields=["content", "updated_at"])
    else:
        add_revision(actor, item, reason, content)
    return True


def _is_still_open(revision: Revision, actor: Actor, item: Item) -> bool:
    return (
        revision.reason == Reason.EDITED
        and revision.user_id == actor.user_id
        and timezone.now() - revision.created_at < SITTING
        and not revisions_of(item).filter(number__gt=revision.number).exists()
    )
