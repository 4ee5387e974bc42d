"""Comments on drafts, from users and from guests who hold a share link.

Each action locks the thread's item, so a repeat that arrives at the same moment finds the first.
"""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.items import lock
from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.errors import Forbidden, Missing, Refused, invalid
from articles.languages import require_language
from articles.models import Article, Publishable
from readpaths.models import Comment, EmailOptOut, Path, ShareLink, Step, Thread
from readpaths.models.comments import (
    CONTEXT_LENGTH,
    NAME_LENGTH,
    QUOTE_LENGTH,
    TEXT_LENGTH,
    no_such_comment,
)
from readpaths.models.parts import as_uuid

# Both count all who hold one link, since nothing tells them apart.
_GUEST_COMMENTS_A_MINUTE = 10
GUEST_COMMENTS_A_LINK = 500
_REPEATS_WITHIN = datetime.timedelta(minutes=2)
# Control characters, and those that turn the direction of what follows.
_NOT_IN_NAMES = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]")

# With the `comment`, inside its transaction.
commented = Signal()


class TooManyComments(Refused):
    """For now: the same request will succeed within a minute."""


@dataclass(frozen=True)
class Guest:
    link: ShareLink
    name: str


def may_comment(actor: Actor, item: Publishable) -> bool:
    return actor.may_see(type(item)) and actor.may("add", Comment)


def may_resolve(actor: Actor, thread: Thread) -> bool:
    """Or reopen: whoever can edit the text in its language, and whoever began the thread."""
    if not (actor.may_see(thread.model) and actor.may("add", Comment)):
        return False
    if actor.may("change", thread.model) or thread.language in actor.languages(thread.model):
        return True
    return any(_is_own(actor, first) for first in list(thread.comments.all())[:1])


def may_delete(actor: Actor, comment: Comment) -> bool:
    return actor.may("delete", Comment) or (_is_own(actor, comment) and actor.may("add", Comment))


@transaction.atomic
def start_thread(
    author: Actor | Guest,
    item: Publishable,
    text: str,
    *,
    part: UUID | str = "",
    language: str = "",
    quote: str = "",
    before: str = "",
    after: str = "",
) -> Thread:
    """On `item`, on the stage or step whose id is `part`, or on the passage `quote`.

    `before` and `after` are the text right beside the passage, with its spaces. A quote that is not
    in the draft is kept, as someone may have just edited it. A repeat returns the first thread.
    """
    item = _lock_for(author, item)
    comment = _unsaved_comment(author, text)
    place = {
        f"{item.kind()}_id": item.pk,
        "link_token": author.link.token if isinstance(author, Guest) else "",
        "language": require_language(language, "/language") if language else item.source_language,
        **_passage(quote, before, after),
    }
    described = _described(item, part, place["language"])
    place["part"] = described.pop("part")
    first = _same_as(comment).filter(thread__in=Thread.objects.filter(**place)).last()
    if first and (_is_recent(first) or not first.thread.resolved_at):
        return first.thread
    comment.thread = Thread(**place, **described)
    _add(author, comment)
    return comment.thread


@transaction.atomic
def reply(author: Actor | Guest, thread: Thread, text: str) -> Comment:
    """Reopens a resolved thread, or no one would see it. A repeat returns the first reply."""
    if isinstance(author, Guest) and thread.link_token != author.link.token:
        raise no_such_comment()
    thread = _lock_thread(author, thread)
    comment = _unsaved_comment(author, text)
    first = _same_as(comment).filter(thread=thread).last()
    if first and (_is_recent(first) or first == thread.comments.last()):
        return first
    comment.thread = thread
    _add(author, comment)
    return comment


@transaction.atomic
def resolve(actor: Actor, thread: Thread, *, seen: int | None = None) -> Thread:
    """`seen` is the id of the last comment that was shown. A later one by someone else refuses."""
    thread = _lock_to_resolve(actor, thread)
    if thread.resolved_at:
        return thread
    later = thread.comments.filter(pk__gt=seen) if seen is not None else ()
    if any(not _is_own(actor, comment) for comment in later):
        raise Refused(_("Someone has just replied. Read that first."))
    thread.resolved_at, thread.resolved_by = timezone.now(), actor.name
    thread.save()
    return thread


@transaction.atomic
def reopen(actor: Actor, thread: Thread) -> Thread:
    thread = _lock_to_resolve(actor, thread)
    thread.resolved_at, thread.resolved_by = None, ""
    thread.save()
    return thread


@transaction.atomic
def delete_comment(actor: Actor, comment: Comment) -> None:
    """The others in its thread stay. The thread goes with its last comment."""
    actor.require_view(comment.thread.model)
    if not may_delete(actor, comment):
        actor.require("delete", Comment)
    lock(comment.thread.item)
    Comment.objects.filter(pk=comment.pk).delete()
    Thread.objects.filter(pk=comment.thread_id, comments=None).delete()


@transaction.atomic
def delete_thread(actor: Actor, thread: Thread) -> None:
    """With all its comments, or else with none."""
    actor.require_view(thread.model)
    lock(thread.item)
    for comment in Comment.objects.filter(thread=thread):
        delete_comment(actor, comment)


def set_emails(user: User, *, wanted: bool) -> None:
    """Their own choice, about hand-overs and comments."""
    if wanted:
        EmailOptOut.objects.filter(user=user).delete()
    else:
        EmailOptOut.objects.get_or_create(user=user)


def _is_own(actor: Actor, comment: Comment) -> bool:
    return comment.user_id is not None and comment.user_id == actor.user_id


def _is_recent(comment: Comment) -> bool:
    return timezone.now() - comment.created_at < _REPEATS_WITHIN


def _same_as(comment: Comment) -> QuerySet[Comment]:
    fields = ("user_id", "name", "is_guest", "text")
    return Comment.objects.filter(**{name: getattr(comment, name) for name in fields})


def _lock_for(author: Actor | Guest, item: Publishable) -> Publishable:
    if isinstance(author, Actor):
        author.require_view(type(item))
        author.require("add", Comment)
        return lock(item)
    # The link's own item first, which puts all who hold it in one queue for its limits.
    shared = lock(author.link.item)
    if not ShareLink.of(shared).filter(pk=author.link.pk, allows_comments=True).exists():
        raise Forbidden(_("This link does not allow comments."))
    if item == shared:
        return shared
    steps = Step.objects.filter(stage__path=author.link.path_id, article=item.pk)
    if isinstance(shared, Path) and isinstance(item, Article) and steps.exists():
        return lock(item)
    raise Missing(_("This article is no longer in the path."))


def _lock_thread(author: Actor | Guest, thread: Thread) -> Thread:
    _lock_for(author, thread.item)
    if fresh := Thread.objects.filter(pk=thread.pk).first():
        return fresh
    raise no_such_comment()


def _lock_to_resolve(actor: Actor, thread: Thread) -> Thread:
    thread = _lock_thread(actor, thread)
    if not may_resolve(actor, thread):
        actor.require("change", thread.model)
    return thread


def _unsaved_comment(author: Actor | Guest, text: str) -> Comment:
    text = re.sub(r"\r\n?", "\n", text).strip()
    if not _checked("/text", text, TEXT_LENGTH):
        raise invalid("/text", _("Write a comment first."))
    if isinstance(author, Actor):
        return Comment(user_id=author.user_id, name=author.name, text=text)
    name = " ".join(_NOT_IN_NAMES.sub(" ", author.name).split())
    if not any(unicodedata.category(each)[0] in "LN" for each in name):
        raise invalid("/name", _("Give your name first."))
    return Comment(name=_checked("/name", name, NAME_LENGTH), is_guest=True, text=text)


def _checked(pointer: str, text: str, limit: int) -> str:
    if UNSTORABLE.search(text):
        raise invalid(pointer, _("This holds a character that cannot be stored."))
    if len(text) > limit:
        message = _("This can be at most %(limit)s characters long.")
        raise invalid(pointer, message % {"limit": limit})
    return text


def _passage(quote: str, before: str, after: str) -> dict[str, Any]:
    if not quote.strip():
        return {"quote": "", "before": "", "after": ""}
    # A form sends each line break as two characters.
    quote, before, after = (each.replace("\r\n", "\n") for each in (quote, before, after))
    if len(quote) > QUOTE_LENGTH:
        message = _("Select a shorter passage, of at most %(limit)s characters.")
        raise invalid("/quote", message % {"limit": QUOTE_LENGTH})
    return {
        "quote": _checked("/quote", quote, QUOTE_LENGTH),
        "before": _checked("/before", before[-CONTEXT_LENGTH:], CONTEXT_LENGTH),
        "after": _checked("/after", after[:CONTEXT_LENGTH], CONTEXT_LENGTH),
    }


def _described(item: Publishable, part: UUID | str, language: str) -> dict[str, str]:
    """What a thread remembers of its place, for when that has gone."""
    if not part:
        return {"part": "", "title": str(item)}
    key = as_uuid(part)
    if isinstance(item, Path):
        if step := Step.objects.filter(stage__path=item, uuid=key).first():
            return {"part": str(key), "part_kind": "step", "title": str(step.article)}
        if stage := item.stages.filter(uuid=key).first():
            titles = stage.texts("title")
            title = titles.get(language) or titles.get(item.source_language, "")
            return {"part": str(key), "part_kind": "stage", "title": title}
    message = _("There is no such stage or step. Someone may have just removed it.")
    raise invalid("/part", message)


def _add(author: Actor | Guest, comment: Comment) -> None:
    if isinstance(author, Guest):
        _require_room(author.link)
    thread = comment.thread
    thread.updated_at, thread.resolved_at, thread.resolved_by = comment.created_at, None, ""
    thread.save()
    comment.save()
    commented.send(Comment, comment=comment)


def _require_room(link: ShareLink) -> None:
    sent = Comment.objects.filter(thread__link_token=link.token, is_guest=True)
    if sent.count() >= GUEST_COMMENTS_A_LINK:
        raise Refused(_("This link can take no more comments. Ask for a new one."))
    recent = sent.filter(created_at__gt=timezone.now() - datetime.timedelta(minutes=1))
    if recent.count() >= _GUEST_COMMENTS_A_MINUTE:
        raise TooManyComments(_("That is a lot of comments at once. Try again in a minute."))
