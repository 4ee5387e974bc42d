"""A writer's word that a draft is ready for an editor to look at."""

import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Refused
from articles.models import Publishable, Status
from articles.signals import handed_over, mark_changing, send_after_commit


@transaction.atomic
def mark_ready(
    actor: Actor, item: Publishable, *, ready: bool = True, has_other_news: bool = False
) -> Publishable:
    """The mark lasts until it is taken back, or until all is published or scheduled.

    An editor who takes away another's mark sends the draft back: their name stays in `ready_by`.
    `has_other_news` says that something which counts as the item's is waiting outside its draft.
    """
    actor.require("change", type(item))
    item = lock(item)
    if ready and item.status == Status.LIVE and not has_other_news:
        raise Refused(_("“%(title)s” has nothing unpublished.") % {"title": item})
    if ready or item.ready_at:
        mark_changing.send(type(item), item=item, actor=actor, ready=ready)
        send_after_commit(handed_over, item, actor=actor, ready=ready)
    if ready:
        item.ready_user_id = actor.user_id
        _set_mark(item, timezone.now(), actor.name)
    elif item.ready_at:
        sends_back = actor.may("publish", type(item)) and not _is_own_mark(actor, item)
        _set_mark(item, None, actor.name if sends_back else "")
    return item


def end_review(item: Publishable) -> None:
    """For an action that has locked `item` and dealt with all of its draft."""
    _set_mark(item, None, "")


def _is_own_mark(actor: Actor, item: Publishable) -> bool:
    if item.ready_user_id is None:
        return actor.name == item.ready_by
    return actor.user_id == item.ready_user_id


def _set_mark(item: Publishable, at: datetime.datetime | None, by: str) -> None:
    item.ready_at, item.ready_by = at, by
    item.save(update_fields=["ready_at", "ready_by", "ready_user"])
