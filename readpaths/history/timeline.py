"""An item's revisions, each with what it changed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from articles.languages import language_name, on_site
from articles.models import Publishable, Reason, Revision, Snapshot
from articles.publishing.revisions import revisions_of
from readpaths.history.compare import changes
from readpaths.history.phrases import Change


class Entry(NamedTuple):
    revision: Revision
    changes: list[Change]
    is_live: bool

    @property
    def languages(self) -> list[str]:
        return [language_name(code) for code in on_site(self.revision.languages)]

    @property
    def is_version(self) -> bool:
        """False for an event, such as an unpublish, that only repeats an earlier snapshot."""
        if self.revision.reason == Reason.SCHEDULED:
            return bool(self.revision.languages)
        return self.revision.reason in (*Revision.DRAFT_REASONS, Reason.PUBLISHED, Reason.WITHDRAWN)


def entries(item: Publishable, revisions: Iterable[Revision]) -> list[Entry]:
    rows: QuerySet[Any] = type(item)._default_manager.filter(pk=item.pk)
    live_id = rows.values_list("live__revision", flat=True).first()
    return [Entry(each, _changes(item, each), each.pk == live_id) for each in revisions]


def _changes(item: Publishable, revision: Revision) -> list[Change]:
    before = _content_before(item, revision)
    return changes(item.kind(), before, revision.content) if before else []


def _content_before(item: Publishable, revision: Revision) -> Snapshot | None:
    """For a draft, the draft before it. For a publish, what was live until then."""
    earlier = revisions_of(item).filter(number__lt=revision.number)
    if revision.reason in Revision.DRAFT_REASONS:
        last = earlier.filter(reason__in=Revision.DRAFT_REASONS).first()
    elif revision.reason in (Reason.PUBLISHED, Reason.WITHDRAWN):
        last = earlier.filter(
            reason__in=[Reason.PUBLISHED, Reason.WITHDRAWN, Reason.UNPUBLISHED]
        ).first()
    else:
        return None
    return last.content if last and last.reason != Reason.UNPUBLISHED else None
