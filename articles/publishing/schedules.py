"""What publishing does to waiting schedules. Callers hold the site's lock and the item's."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import language_name
from articles.models import Article, Companion, Publishable, Reason, Schedule
from articles.publishing.revisions import add_revision
from articles.publishing.snapshots import merge

_notices: ContextVar[list[str]] = ContextVar("notices")


@contextmanager
def cancellations() -> Iterator[list[str]]:
    """Collects a sentence on each schedule that the actions inside cancel, for a door to show."""
    notices: list[str] = []
    token = _notices.set(notices)
    try:
        yield notices
    finally:
        _notices.reset(token)


def publishes_of(model: type[Publishable], item_id: int | OuterRef) -> QuerySet[Schedule]:
    """The waiting schedules that will publish an item: its own, and those that take it along."""
    which = Q(kind=model.kind(), item_id=item_id)
    if issubclass(model, Article):
        which |= Q(companions__article=item_id)
    return Schedule.objects.waiting().filter(which, action=Schedule.Action.PUBLISH).defer("draft")


def scheduled_among(articles: Iterable[Article]) -> QuerySet[Article]:
    rows = Article.for_lists().filter(pk__in=[article.pk for article in articles])
    return rows.filter(Exists(publishes_of(Article, OuterRef("pk"))))


def scheduled_article_ids() -> set[int]:
    """The few that `supersede` can concern, so that a large publish need not ask for each."""
    own = Schedule.objects.filter(kind=Article.kind()).order_by().values_list("item_id", flat=True)
    return {*own, *Companion.objects.values_list("article", flat=True)}


def edited_since(schedule: Schedule) -> list[Publishable]:
    """The items of a scheduled publish whose drafts have moved on from what it will publish."""
    if schedule.action != Schedule.Action.PUBLISH:
        return []
    copies: list[tuple[Publishable, Schedule | Companion]] = [(schedule.item, schedule)]
    copies += [(each.article, each) for each in schedule.companions.select_related("article")]
    frozen = ((item, item.completed(copy.draft), copy.languages) for item, copy in copies)
    return [item for item, draft, codes in frozen if merge(draft, item.snapshot(), codes) != draft]


def supersede(
    actor: Actor, item: Publishable, languages: Collection[str], by: Schedule | None = None
) -> None:
    """Cancels what is scheduled in these languages, or its older copy would revert a publish.

    If the schedule `by` is what publishes, those that were set after it are newer, and stand.
    """
    cancel_sharing(actor, item, languages, by)
    for companion in _companions(item).filter(schedule__lt=by.pk) if by else _companions(item):
        _narrow(item, companion, languages)


def cancel_sharing(
    actor: Actor, item: Publishable, languages: Collection[str], before: Schedule | None = None
) -> None:
    """Cancels the item's own schedules that would publish one of these languages."""
    for schedule in Schedule.objects.of(item):
        if set(schedule.languages) & set(languages) and not (before and schedule.pk >= before.pk):
            cancel(actor, item, schedule)


def cancel_all(actor: Actor, item: Publishable) -> None:
    for schedule in Schedule.objects.of(item):
        cancel(actor, item, schedule)


def leave_behind(item: Publishable) -> None:
    """Takes an unpublished article out of paths' schedules, which would bring it back."""
    for companion in _companions(item):
        _narrow(item, companion, companion.languages)


def cancel(actor: Actor, item: Publishable, schedule: Schedule) -> None:
    record_schedule(actor, item, schedule, Reason.UNSCHEDULED)
    if not schedule.problem:
        message = _("Cancelled for “%(title)s”: %(schedule)s.")
        _tell(message % {"title": item, "schedule": schedule})
    schedule.delete()


def record_schedule(actor: Actor, item: Publishable, schedule: Schedule, reason: Reason) -> None:
    content = schedule.draft or item.snapshot()
    add_revision(actor, item, reason, content, schedule.languages, due_at=schedule.at)


def _companions(item: Publishable) -> QuerySet[Companion]:
    rows = Companion.objects.defer("draft")
    return rows.filter(article=item) if isinstance(item, Article) else rows.none()


def _narrow(item: Publishable, companion: Companion, without: Collection[str]) -> None:
    """The path's schedule stands; only this article's part in it shrinks."""
    dropped = [code for code in companion.languages if code in without]
    if not dropped:
        return
    message = _("“%(title)s” no longer goes along when “%(path)s” is published (%(languages)s).")
    names = ", ".join(map(language_name, dropped))
    _tell(message % {"title": item, "path": companion.schedule.item, "languages": names})
    companion.languages = [code for code in companion.languages if code not in without]
    if companion.languages:
        companion.save(update_fields=["languages"])
    else:
        companion.delete()


def _tell(notice: str) -> None:
    _notices.get([]).append(notice)
