"""Moves an item's live pointer. Callers hold the site's lock and the item's, and then announce."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import invalid
from articles.languages import (
    language_name,
    on_site,
    require_language,
    site_languages,
    stored_languages,
)
from articles.models import LiveItem, Publishable, Reason, Revision, Snapshot, Status
from articles.publishing.revisions import add_revision, live_content
from articles.publishing.slugs import remember
from articles.publishing.snapshots import merge, unlike
from articles.signals import listen, live_moved, published, send_after_commit, unpublished

Listener = Callable[[LiveItem, Revision], None]
_moved: ContextVar[list[Publishable]] = ContextVar("moved")
_answers: ContextVar[dict[object, object]] = ContextVar("answers")
_Answer = TypeVar("_Answer")


def on_move(listener: Listener) -> None:
    listen(live_moved, listener)


@contextmanager
def moves() -> Iterator[list[Publishable]]:
    """Collects the items that the actions inside change for readers, for a door to report."""
    moved: list[Publishable] = []
    token = _moved.set(moved)
    try:
        yield moved
    finally:
        _moved.reset(token)


@contextmanager
def batch() -> Iterator[None]:
    """For many moves under the site's lock: `once_in_batch` then asks each question once."""
    token = _answers.set({})
    try:
        yield
    finally:
        _answers.reset(token)


def once_in_batch(ask: Callable[[], _Answer]) -> _Answer:
    """For a listener to `live_moved`, about what no move changes."""
    answers = _answers.get({})
    if ask not in answers:
        answers[ask] = ask()
    return cast(_Answer, answers[ask])


def chosen_languages(languages: Iterable[str] | None) -> list[str]:
    """The languages that a publish was asked for, which are all of them by default."""
    if languages is None:
        return site_languages()
    codes = [require_language(code, f"/languages/{n}") for n, code in enumerate(languages)]
    if not codes:
        raise invalid("/languages", _("Choose at least one language."))
    return on_site(codes)


def withdrawn_languages(item: Publishable) -> set[str]:
    """Those that were taken from readers on purpose, and not published since."""
    return withdrawn_languages_of(type(item), [item])[item.pk]


def withdrawn_languages_of(
    model: type[Publishable], items: Sequence[Publishable]
) -> dict[int, set[str]]:
    """By id, in one query."""
    withdrawn: dict[int, set[str]] = {item.pk: set() for item in items}
    events = Revision.objects.filter(
        kind=model.kind(), item_id__in=withdrawn, reason__in=[Reason.PUBLISHED, Reason.WITHDRAWN]
    )
    for pk, reason, codes in events.order_by("number").values_list(
        "item_id", "reason", "languages"
    ):
        if reason == Reason.WITHDRAWN:
            withdrawn[pk].update(codes)
        else:
            withdrawn[pk].difference_update(codes)
    return {item.pk: withdrawn[item.pk] - {item.source_language} for item in items}


def languages_for(item: Publishable, languages: Iterable[str] | None) -> list[str]:
    """As `chosen_languages`, but a withdrawn language comes back only when it is named."""
    if languages is None:
        return on_site(set(site_languages()) - withdrawn_languages(item))
    return chosen_languages(languages)


def languages_going_live(item: Publishable, draft: Snapshot, languages: Sequence[str]) -> list[str]:
    """A first publish takes the source language along, as all the others fall back to it."""
    wanted = {*languages} if item.is_live else {*languages, draft["source_language"]}
    return [code for code in stored_languages() if code in wanted]


def next_live(item: Publishable, draft: Snapshot, languages: Sequence[str]) -> Snapshot | None:
    """What publishing `draft` would make live, or None if that is live already."""
    return next_after(live_content(item), item, draft, languages)


def next_after(
    live: Snapshot | None, item: Publishable, draft: Snapshot, languages: Sequence[str]
) -> Snapshot | None:
    """As `next_live`, for a caller that has read what is live."""
    content = merge(live, item.completed(draft), languages_going_live(item, draft, languages))
    return None if content == live else content


def go_live(
    actor: Actor,
    item: Publishable,
    row: LiveItem,
    content: Snapshot,
    languages: Sequence[str],
    *,
    reason: Reason = Reason.PUBLISHED,
) -> None:
    """Stores `content` as a revision, and points `row`, the item's live row, at it."""
    content = item.completed(content)
    _require_source_title(item, content)
    languages = languages_going_live(item, content, languages)
    row.revision = add_revision(actor, item, reason, content, languages)
    row.updated_at = timezone.now()
    row.published_at = item.first_published_at = item.first_published_at or row.updated_at
    row.fill(content)
    row.save(force_insert=not item.is_live)
    remember(item.kind(), row.slug, item.pk)
    save_status(item, status_of(item.snapshot(), content), "first_published_at")
    _tell(item, row, row.revision)


def take_down(actor: Actor, item: Publishable, row: LiveItem) -> None:
    _tell(item, row, add_revision(actor, item, Reason.UNPUBLISHED, row.revision.content))
    row.delete()
    save_status(item, Status.DRAFT)


def save_status(item: Publishable, status: Status, *also: str) -> None:
    item.status = status
    if status == Status.LIVE:
        item.ready_at, item.ready_by = None, ""
    item.save(update_fields=["status", "ready_at", "ready_by", *also])


def status_of(draft: Snapshot, live: Snapshot | None) -> Status:
    if live is None:
        return Status.DRAFT
    live, draft = unlike(live, draft)
    return Status.LIVE if merge(live, draft, site_languages()) == live else Status.CHANGED


def _tell(item: Publishable, row: LiveItem, revision: Revision) -> None:
    _moved.get([]).append(item)
    live_moved.send(type(item), row=row, revision=revision)
    outcome = published if revision.reason == Reason.PUBLISHED else unpublished
    send_after_commit(outcome, item, revision=revision)


def _require_source_title(item: Publishable, content: Snapshot) -> None:
    # Possible once the draft's source language has changed, and the former one is published alone.
    if content["source_language"] not in content["text"].get("title", {}):
        message = _("“%(title)s” would be left without a title. Publish %(language)s too.")
        language = language_name(item.source_language)
        raise invalid("/languages", message % {"title": item, "language": language})
