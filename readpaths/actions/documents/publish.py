"""Publishes what a document named, and nothing that someone else is still working on."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.models import Article, Reason
from articles.publishing.pointer import next_live
from articles.publishing.revisions import revisions_of
from articles.publishing.schedules import cancellations
from readpaths.actions.documents.apply import Applied
from readpaths.actions.documents.shared import listing
from readpaths.actions.publish import publish_path


@transaction.atomic
def publish_applied(actor: Actor, applied: Applied) -> list[str]:
    """Returns warnings: one about the articles that stayed behind, and any cancelled schedules."""
    placeholders = [article for article in applied.articles if article.is_placeholder]
    edited = [
        article
        for article in applied.articles
        if article.pk in applied.pending_before
        and not article.is_placeholder
        and has_edits_of_others(actor, article, applied.languages)
    ]
    skipped = {*placeholders, *edited}
    going = [article for article in applied.articles if article not in skipped]
    with cancellations() as cancelled:
        publish_path(actor, applied.path, applied.languages, going)
    reasons = [
        (_("Not published, for want of a body or a link: %(names)s."), placeholders),
        (_("Not published, because others have unpublished edits in them: %(names)s."), edited),
    ]
    sentences = [message % {"names": listing(which)} for message, which in reasons if which]
    return [" ".join(sentences), *cancelled] if sentences else cancelled


def has_edits_of_others(actor: Actor, article: Article, languages: Sequence[str]) -> bool:
    if next_live(article, article.snapshot(), languages) is None:
        return False
    waiting = set(languages)
    for revision in revisions_of(article).defer("content"):
        if revision.reason == Reason.PUBLISHED:
            waiting -= set(revision.languages)
            if not waiting:
                break
        elif revision.reason in revision.DRAFT_REASONS:
            # An edit with no user is a script's or a deleted account's, and not this import's.
            is_unowned = revision.reason == Reason.EDITED and revision.user_id is None
            if is_unowned or revision.user_id != actor.user_id:
                return True
    return False
