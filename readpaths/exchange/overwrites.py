"""Keeps an import from replacing an edit that was made after its preview."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.models import Item, Reason, Revision
from readpaths.actions.documents.shared import listing
from readpaths.models import KINDS


class EditedSincePreview(Refused):
    """The import would change an item that is not as it was at the preview."""


def last_revision_id() -> int:
    return Revision.objects.aggregate(last=Max("pk"))["last"] or 0


@contextmanager
def sparing_edits_since(previewed_at: str) -> Iterator[None]:
    """Goes around an import's writes, inside its transaction and under the site's lock.

    It looks afterwards, for only then is it known which items a file changes, and they are locked.
    """
    last = last_revision_id()
    yield
    if not previewed_at:
        return
    own = Q(pk__gt=last, reason__in=(Reason.CREATED, Reason.IMPORTED))
    others = ~own & Q(reason__in=Revision.DRAFT_REASONS, updated_at__gt=previewed_at)
    edited: list[Item] = []
    for model in KINDS.values():
        ids = Revision.objects.filter(kind=model.kind()).values("item_id")
        edited += model.for_lists().filter(pk__in=ids.filter(own)).filter(pk__in=ids.filter(others))
    if edited:
        message = _(
            "Nothing was imported, because of edits made since the preview, to: %(names)s. "
            "If you go on, the file may replace them."
        )
        raise EditedSincePreview(message % {"names": listing(edited)})
