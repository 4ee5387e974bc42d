"""Publishes what a document named, and nothing that an editor is still working on."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.publish import publish_articles
from articles.actors import Actor
from articles.models import Article, Publishable, Reason, Revision
from articles.publishing.pointer import next_after, next_live, withdrawn_languages
from articles.publishing.revisions import live_content, revisions_of
from articles.publishing.schedules import cancellations
from readpaths.actions.documents.apply import Applied
from readpaths.actions.documents.baselines import IMPORT_REASONS, written_by
from readpaths.actions.documents.shared import listing
from readpaths.actions.documents.three_way import Parts, differences, language_of, parts_of
from readpaths.actions.publish import publish_path
from readpaths.models import Baseline, Path


@transaction.atomic
def publish_applied(actor: Actor, applied: Applied) -> list[str]:
    """Returns warnings: about what stayed behind, and any cancelled schedules."""
    pending = [
        a for a in applied.articles if a.pk in applied.pending_before and not a.is_placeholder
    ]
    placeholders = [article for article in applied.articles if article.is_placeholder]
    reasons = {item: reasons_to_wait(actor, applied, item) for item in (applied.path, *pending)}
    edited = [item for item, (is_edited, _is_down) in reasons.items() if is_edited]
    withheld = [item for item, (_is_edited, is_down) in reasons.items() if is_down]
    skipped = {*placeholders, *edited, *withheld}
    going = [article for article in applied.articles if article not in skipped]
    with cancellations() as cancelled:
        if applied.path not in skipped:
            publish_path(actor, applied.path, applied.languages, going)
        elif going:
            publish_articles(actor, going, applied.languages)
    message = _("Not published, for want of a body or a link: %(names)s.")
    sentences = [message % {"names": listing(placeholders)}] if placeholders else []
    sentences += held_back(edited, withheld)
    return [" ".join(sentences), *cancelled] if sentences else cancelled


def reasons_to_wait(actor: Actor, applied: Applied, item: Publishable) -> tuple[bool, bool]:
    """Whether an editor has unpublished changes in it, and whether one took it down."""
    said = applied.comparison.said.get(item, {}) if applied.comparison else {}
    edited = edited_languages(actor, item, applied.languages, said)
    return bool(edited), bool(taken_down(item, applied.languages))


def held_back(edited: Sequence[Publishable], withheld: Sequence[Publishable]) -> list[str]:
    reasons = [
        (_("Not published, because editors have unpublished changes in them: %(names)s."), edited),
        (_("Not published, because an editor took them down: %(names)s."), withheld),
    ]
    return [message % {"names": listing(list(which))} for message, which in reasons if which]


def edited_languages(
    actor: Actor, item: Publishable, languages: Sequence[str], said: Parts
) -> set[str]:
    """Those in which publishing would show an edit that is not also what the file `said`."""
    live = live_content(item)
    if (going := next_after(live, item, item.snapshot(), languages)) is None:
        return set()
    waiting: set[tuple[str, str]] = set()
    for revision, _draft, changed in written_by(item):
        if revision.reason == Reason.PUBLISHED:
            codes = set(revision.languages)
            waiting = {each for each in waiting if _language(item, each[1]) not in codes}
        elif not _is_import_by(actor, revision):
            waiting.update(changed)
    shown = parts_of(going)
    waiting &= set(differences(parts_of(live) if live else {}, shown))
    waiting &= set(differences(said, shown))
    return {_language(item, name) for _key, name in waiting if not _is_made_up(item, name)}


def taken_down(item: Publishable, languages: Sequence[str]) -> set[str]:
    """Those that an editor took from readers. What --prune took comes back with its file."""
    if not item.first_published_at:
        return set()
    down = {item.source_language} if item.was_unpublished else set()
    down |= withdrawn_languages(item).intersection(languages)
    pruned = Baseline.objects.filter(**{item.kind(): item}).values_list("pruned", flat=True)
    return down.difference(*pruned) if down else down


def _is_import_by(actor: Actor, revision: Revision) -> bool:
    if revision.reason == Reason.CREATED and revision.kind == Path.kind():
        return True  # Whoever made the path, this import was aimed at it.
    return revision.reason in IMPORT_REASONS and revision.user_id == actor.user_id


def _is_made_up(item: Publishable, fact: str) -> bool:
    """Every new item is given these, and a file need not state them."""
    return fact in ("slug", "source_language") and not item.is_live


def _language(item: Publishable, fact: str) -> str:
    return language_of(fact) or item.source_language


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
