"""Reorders guides, and the paths in a guide. Neither order has a draft."""

from django.db import transaction
from django.utils.translation import gettext as _
from ordered_model.models import OrderedModel

from articles.actions.items import lock, lock_for
from articles.actors import Actor
from articles.errors import Refused, invalid
from articles.publishing.version import announce, lock_site
from readpaths.actions.derived import follow_draft_order
from readpaths.models import Guide, Path


@transaction.atomic
def move_guide(actor: Actor, guide: Guide, position: int) -> Guide:
    guide = lock_for(actor, "change", guide)
    place(guide, position)
    announce([guide])
    return guide


@transaction.atomic
def move_path(actor: Actor, path: Path, position: int) -> Path:
    """The order of its paths belongs to the guide, and takes the guide's permission."""
    actor.require("change", Guide)
    lock_site()
    path = lock(path)
    if path.guide is None:
        raise Refused(_("“%(title)s” is not in a guide.") % {"title": path})
    place(path, position)
    follow_draft_order(path.guide.pk)
    announce([path.guide])
    return path


def place(row: OrderedModel, position: int | None) -> None:
    """Moves a fresh row to `position`, its final index among its locked siblings; None is last."""
    row.to(final_index(position, last=row.get_ordering_queryset().count() - 1))


def final_index(position: int | None, *, last: int) -> int:
    if position is not None and not 0 <= position <= last:
        raise invalid("/position", _("The position must be from 0 to %(last)s.") % {"last": last})
    return last if position is None else position
