"""Sets, cancels and fires schedules, for any kind of item that has registered a `Publisher`."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.handover import end_review
from articles.actions.items import lock, lock_all, lock_for
from articles.actions.publish import release_article, withdraw_article
from articles.actors import SYSTEM, Actor
from articles.errors import Missing, Refused, invalid
from articles.languages import language_name, on_site, site_languages, stored_languages
from articles.models import Article, Companion, Hold, Publishable, Reason, Schedule, Snapshot
from articles.models.base import ids_in, target_of
from articles.publishing.pointer import batch, languages_for
from articles.publishing.schedules import (
    cancel,
    cancel_sharing,
    cancellations,
    leave_behind,
    record_schedule,
    supersede,
)
from articles.publishing.snapshots import nodes
from articles.publishing.version import announce, lock_site

PUBLISH, UNPUBLISH = Schedule.Action.PUBLISH, Schedule.Action.UNPUBLISH
# Further off is more likely a slip in the year than a plan.
HORIZON_YEARS = 100


class Publisher(NamedTuple):
    """How a locked item goes live and comes down. Both say whether readers see a change."""

    release: Callable[[Actor, Any, Snapshot, Sequence[str]], bool]
    withdraw: Callable[[Actor, Any], bool]


_publishers: dict[type[Publishable], Publisher] = {
    Article: Publisher(release_article, withdraw_article)
}


def register(model: type[Publishable], publisher: Publisher) -> None:
    _publishers[model] = publisher


def publisher_of(item: Publishable) -> Publisher:
    return _publishers[type(item)]


@transaction.atomic
def schedule_publish(
    actor: Actor,
    item: Publishable,
    at: datetime.datetime,
    languages: Iterable[str] | None = None,
    along: Sequence[Article] = (),
) -> Schedule:
    """Freezes the draft and those of `along`. Replaces a schedule that shares a language."""
    item = _begin(actor, item, at)
    codes = languages_for(item, languages)
    cancel_sharing(actor, item, codes)
    own = codes if _is_live_by(item, at) else on_site([*codes, item.source_language])
    cancel_sharing(actor, item, own)
    schedule = _add(actor, item, PUBLISH, at, languages=own, draft=item.snapshot(), slug=item.slug)
    _freeze_companions(actor, schedule, along, codes)
    _hold_references(schedule)
    _rehearse(schedule)
    if set(own) >= set(site_languages()):
        end_review(item)
    return schedule


@transaction.atomic
def schedule_unpublish(actor: Actor, item: Publishable, at: datetime.datetime) -> Schedule:
    """Replaces the unpublish that was scheduled, if one was."""
    item = _begin(actor, item, at)
    for former in Schedule.objects.of(item).filter(action=UNPUBLISH):
        cancel(actor, item, former)
    if not _is_live_by(item, at):
        raise invalid("/at", _("“%(title)s” will not be live at that time.") % {"title": item})
    return _add(actor, item, UNPUBLISH, at)


@transaction.atomic
def cancel_schedule(actor: Actor, item: Publishable, schedule_id: int) -> None:
    item = lock_for(actor, "publish", item)
    if not (schedule := Schedule.objects.of(item).filter(pk=schedule_id).first()):
        raise Missing(_("That schedule has already taken effect or been cancelled."))
    cancel(actor, item, schedule)


@transaction.atomic
def fire(actor: Actor, schedule: Schedule) -> None:
    """The row goes in the transaction that publishes, so a schedule takes effect exactly once."""
    actor.require("publish", schedule.model)
    lock_site()
    if not (due := Schedule.objects.due().filter(pk=schedule.pk).first()):
        return
    try:
        with transaction.atomic():
            _take_effect(actor, due)
    except Refused as refusal:
        give_up(actor, schedule, str(refusal))


def give_up(actor: Actor, schedule: Schedule, problem: str) -> None:
    actor.require("publish", schedule.model)
    Schedule.objects.filter(pk=schedule.pk).update(problem=problem)


def _begin(actor: Actor, item: Publishable, at: datetime.datetime) -> Publishable:
    """Locks the item, and refuses a time that cannot be scheduled."""
    item, now = lock_for(actor, "publish", item), timezone.now()
    if timezone.is_naive(at):
        raise invalid("/at", _("The time needs a time zone."))
    if at <= now:
        raise invalid("/at", _("That time has passed. Choose one in the future."))
    if at.year > now.year + HORIZON_YEARS:
        raise invalid(
            "/at", _("That is more than %(count)s years away.") % {"count": HORIZON_YEARS}
        )
    return item


def _is_live_by(item: Publishable, at: datetime.datetime) -> bool:
    last = Schedule.objects.of(item).waiting().filter(at__lte=at).last()
    return last.action == PUBLISH if last else item.is_live


def _add(
    actor: Actor, item: Publishable, action: str, at: datetime.datetime, **frozen: Any
) -> Schedule:
    if Schedule.objects.of(item).filter(at=at).exclude(action=action).exists():
        raise invalid("/at", _("A publish and an unpublish cannot be at the same time."))
    schedule = Schedule.objects.create(
        kind=item.kind(), item_id=item.pk, action=action, at=at, actor_name=actor.name, **frozen
    )
    record_schedule(actor, item, schedule, Reason.SCHEDULED)
    return schedule


def _freeze_companions(
    actor: Actor, schedule: Schedule, along: Sequence[Article], languages: Sequence[str]
) -> None:
    if along:
        actor.require("publish", Article)
    Companion.objects.bulk_create(
        Companion(
            schedule=schedule, article=a, languages=languages, draft=a.snapshot(), slug=a.slug
        )
        for a in lock_all(Article, (article.pk for article in along))
    )


def _hold_references(schedule: Schedule) -> None:
    held = set(_references(schedule.model, schedule.draft))
    for companion in schedule.companions.all():
        held |= {(Article.kind(), companion.article_id), *_references(Article, companion.draft)}
    Hold.objects.bulk_create(Hold(schedule=schedule, kind=kind, item_id=pk) for kind, pk in held)


def _references(model: type[Publishable], draft: Snapshot) -> Iterator[tuple[str, int]]:
    """The kind and id of each item that a snapshot refers to, itself or in a step."""
    targets = {name: target_of(field) for name, field in model.content_fields.items()}
    for node in nodes(draft):
        for name, target in (targets | {"article": Article}).items():
            if target:
                yield from ((target.kind(), pk) for pk in ids_in(node.get(name)))


def _rehearse(schedule: Schedule) -> None:
    """Refuses what firing would refuse, by firing it after those before it and rolling back."""
    before = Schedule.objects.of(schedule.item).waiting().filter(at__lte=schedule.at)
    with transaction.atomic(), cancellations():
        for earlier in before.exclude(pk=schedule.pk):
            with suppress(Refused), transaction.atomic():
                _take_effect(SYSTEM, earlier)
        _take_effect(SYSTEM, schedule)
        transaction.set_rollback(True)


def _take_effect(actor: Actor, schedule: Schedule) -> None:
    item = lock(schedule.item)
    if schedule.action == PUBLISH:
        announce(_release_companions(actor, schedule))
        changed = _release(actor, item, schedule)
    else:
        # The item's own later schedules were set to follow this one, so they stand.
        changed = publisher_of(item).withdraw(actor, item)
        leave_behind(item)
    announce([item] if changed else [])
    Schedule.objects.filter(pk=schedule.pk).delete()


def _release(actor: Actor, item: Publishable, schedule: Schedule) -> bool:
    source = schedule.draft["source_language"]
    if not item.is_live and source not in schedule.languages:
        message = _("%(language)s, the source language, has to be live first.")
        raise Refused(message % {"language": language_name(source)})
    # One that was retired since goes live unseen, and so is as planned when it comes back.
    languages = [code for code in schedule.languages if code in stored_languages()]
    supersede(actor, item, languages, by=schedule)
    return publisher_of(item).release(actor, item, schedule.draft, languages)


def _release_companions(actor: Actor, schedule: Schedule) -> list[Article]:
    companions = {each.article_id: each for each in schedule.companions.all()}
    changed = []
    with batch():
        for article in lock_all(Article, companions):
            draft, languages = companions[article.pk].draft, companions[article.pk].languages
            supersede(actor, article, languages, by=schedule)
            if release_article(actor, article, draft, languages):
                changed.append(article)
    return changed
