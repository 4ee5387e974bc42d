"""Writes and finds an item's revisions. Writers must hold the item's lock."""

import datetime
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Missing
from articles.models import Item, Publishable, Reason, Revision, Snapshot
from articles.publishing.snapshots import nodes, unlike

# One person's edits within this time share a revision; otherwise each autosave would add one.
SITTING = datetime.timedelta(minutes=10)
# An edit that takes out more characters than this at once is no mere correction.
_LARGE_CUT = 200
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
    contents = rows.values_list("pk", "live__revision__content")
    return {pk: content and model.completed(content) for pk, content in contents}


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


def last_draft_revision(item: Item) -> Revision | None:
    return revisions_of(item).filter(reason__in=Revision.DRAFT_REASONS).first()


def add_draft_revision(
    actor: Actor, item: Item, reason: Reason, content: Snapshot, last: Revision | None = None
) -> bool:
    """Records the draft as it now is. False if that is how it was recorded last time.

    `last` is for a caller that has read `last_draft_revision` already.
    """
    last = last or last_draft_revision(item)
    if last and item.completed(last.content) == content and reason != Reason.BROUGHT_BACK:
        return False
    is_open = last and reason == Reason.EDITED and _is_still_open(last, actor, item)
    if last and is_open and not _would_lose_text(item, last, content):
        last.content, last.updated_at = content, timezone.now()
        last.save(update_fields=["content", "updated_at"])
    else:
        add_revision(actor, item, reason, content)
    return True


def shared_start(old: Iterable[str], new: Iterable[str]) -> int:
    """How many characters, words or lines both begin with."""
    return sum(itertools.takewhile(bool, map(str.__eq__, old, new)))


def _is_still_open(revision: Revision, actor: Actor, item: Item) -> bool:
    return (
        revision.reason == Reason.EDITED
        and revision.user_id == actor.user_id
        and timezone.now() - revision.created_at < SITTING
        and not revisions_of(item).filter(number__gt=revision.number).exists()
    )


def _would_lose_text(item: Item, revision: Revision, content: Snapshot) -> bool:
    """Whether `content` cuts a text that `revision` has and the draft before it had not."""
    old, new = map(_texts_in, unlike(revision.content, content))
    cut = {key for key, text in old.items() if _is_cut(text, new.get(key, ""))}
    if not cut:
        return False
    drafts = revisions_of(item).filter(reason__in=Revision.DRAFT_REASONS)
    earlier = drafts.filter(number__lt=revision.number).first()
    if not earlier:
        return True
    old, new = map(_texts_in, unlike(earlier.content, revision.content))
    return any(old.get(key) != new.get(key) for key in cut)


def _texts_in(content: Snapshot) -> dict[tuple[str | None, str, str], str]:
    return {
        (node.get("id"), field, code): text
        for node in nodes(content)
        for field, texts in node["text"].items()
        for code, text in texts.items()
    }


def _is_cut(before: str, after: str) -> bool:
    """Whether most of the text is gone, or a long passage of it."""
    if before == after:
        return False
    start = shared_start(before, after)
    end = shared_start(reversed(before[start:]), reversed(after[start:]))
    return len(before) - start - end > min(len(before) // 2, _LARGE_CUT)
