"""Tells people of a hand-over or a comment. Each email is a task, so a retry repeats no other."""

import datetime
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django_tasks import task

from articles.actors import Actor
from articles.languages import default_language
from articles.models import Publishable
from readpaths import live
from readpaths.models import Comment, EmailOptOut, Path, ShareLink
from readpaths.models.users import staff
from readpaths.upkeep.comments import placed

_RETRY_MINUTES = (1, 10, 60, 360)
_SUBJECT_LENGTH = 150
_QUOTE_LENGTH = 300
_VISIT_PAUSE = datetime.timedelta(hours=1)


def queue_hand_over(item: Publishable, actor: Actor, ready: bool) -> None:
    """`item` still has its former mark, which tells a repeat, and who is sent it back."""
    if not settings.EMAIL_HOST or ready == bool(item.ready_at):
        return
    values = {"title": item, "name": actor.name}
    others = [Actor(user) for user in _reachable().exclude(pk=actor.user_id or 0)]
    with translation.override(default_language()):
        if ready:
            concerned = [each for each in others if each.may("publish", type(item))]
            subject = _("%(name)s says that “%(title)s” is ready for review") % values
        else:
            sends_back = actor.may("publish", type(item))
            concerned = [
                each for each in others if sends_back and each.user_id == item.ready_user_id
            ]
            subject = _("%(name)s sent back “%(title)s”") % values
        _queue(concerned, item, subject, _one_line(subject))


def queue_comment(comment: Comment) -> None:
    """To those who have written in its thread, and to whoever made the thread's share link."""
    if not settings.EMAIL_HOST or _continues_a_visit(comment):
        return
    [found] = placed([comment.thread])
    ids = {each.user_id for each in found.comments}
    ids |= {
        *ShareLink.objects.filter(token=found.thread.link_token).values_list("maker", flat=True)
    }
    concerned = map(Actor, _reachable().filter(pk__in=ids - {comment.user_id, None}))
    with translation.override(default_language()):
        subject = _("A reply on “%(title)s”") % {"title": found.item}
        if len(found.comments) == 1:
            subject = f"{_('New comment')}: {found.item}"
        parts = [_one_line(f"{found.label}: {found.title}" if found.label else found.title)]
        if quote := found.thread.quote:
            parts.append(f"“{Truncator(_one_line(quote)).chars(_QUOTE_LENGTH)}”")
        for each in (*found.comments[:-1][-1:], comment):
            # Every line is marked, so that none can pass for the site's own words.
            quoted = (f"> {line}" for line in each.text.splitlines())
            parts.append("\n".join((f"{_one_line(each.author)}:", *quoted)))
        _queue(concerned, found.item, subject, "\n\n".join(parts), found.thread.link_suffix)


@task()
def send_email(user_id: int, subject: str, body: str, failures: int = 0) -> None:
    # They may have left, or turned emails off, since it was queued.
    user = _reachable().filter(pk=user_id).first()
    if not (user and settings.EMAIL_HOST):
        return
    headers: dict[str, Any] = {"Auto-Submitted": "auto-generated"}
    try:
        EmailMessage(subject, body, to=[user.email], headers=headers).send()
    except OSError:
        if failures < len(_RETRY_MINUTES):
            later = timezone.now() + datetime.timedelta(minutes=_RETRY_MINUTES[failures])
            send_email.using(run_after=later).enqueue(user_id, subject, body, failures + 1)
        raise


def _continues_a_visit(comment: Comment) -> bool:
    """A reviewer says much at a sitting. Until one is answered, only the first is news."""
    if not comment.is_guest:
        return False
    earlier = Comment.objects.filter(
        thread__link_token=comment.thread.link_token, pk__lt=comment.pk
    )
    last = earlier.filter(thread=comment.thread).last() or earlier.last()
    return bool(last and last.is_guest and comment.created_at - last.created_at < _VISIT_PAUSE)


def _reachable() -> QuerySet[User]:
    return staff().exclude(email="").exclude(pk__in=EmailOptOut.objects.values("user"))


def _queue(
    people: Iterable[Actor], item: Publishable, subject: str, text: str, suffix: str = ""
) -> None:
    screen = "admin:path_outline" if isinstance(item, Path) else "admin:articles_article_change"
    footer = _("Turn these emails off: %(url)s") % {"url": live.absolute(reverse("admin:emails"))}
    body = f"{text}\n\n{live.absolute(reverse(screen, args=[item.pk]))}{suffix}\n\n-- \n{footer}\n"
    # A mail program would decode what begins with "=?", and show other words than were typed.
    subject = Truncator(_one_line(subject).replace("=?", "= ?")).chars(_SUBJECT_LENGTH)
    for person in people:
        if person.user_id and person.may_see(type(item)):
            send_email.enqueue(person.user_id, subject, body)


def _one_line(text: str) -> str:
    return " ".join("".join(each if each >= " " else " " for each in text).split())
