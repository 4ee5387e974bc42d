"""Publishes and unpublishes paths, with the articles that go along."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.handover import end_review, mark_ready
from articles.actions.items import lock, record
from articles.actions.publish import publish_articles
from articles.actors import Actor
from articles.errors import Refused, invalid
from articles.models import Article, LiveArticle, Publishable, Schedule, Snapshot, Status
from articles.publishing.pointer import (
    go_live,
    languages_for,
    languages_going_live,
    next_after,
    next_live,
    take_down,
    withdrawn_languages_of,
)
from articles.publishing.revisions import live_contents
from articles.publishing.schedules import cancel_all, supersede
from articles.publishing.version import announce, lock_site
from readpaths.actions.derived import follow_draft_order
from readpaths.actions.outline import steps_of
from readpaths.history.labels import LABELS, label_changes
from readpaths.models import LivePath, LiveStep, Path
from readpaths.models.paths import article_ids_in, every_step


@dataclass(frozen=True)
class PendingArticle:
    """An article of a path that has something unpublished."""

    article: Article
    # False if only the draft's structure has it, and this publish leaves the live one alone.
    will_show: bool = True
    # True if going along would bring back a language that was withdrawn from it.
    undoes_withdrawal: bool = False
    # True if it is live, and all that would change is what the path's own screens edit.
    is_only_relabelled: bool = False

    @property
    def can_go(self) -> bool:
        return not self.article.is_placeholder

    @property
    def goes_by_default(self) -> bool:
        """Not someone's half-done rewrite of a live text, nor what was taken down on purpose."""
        is_rewrite = self.article.is_live and self.article.is_hosted and not self.is_only_relabelled
        is_held_back = is_rewrite or self.article.was_unpublished or self.undoes_withdrawal
        return self.can_go and self.will_show and not is_held_back


def pending_articles(path: Path, languages: Iterable[str] | None = None) -> list[PendingArticle]:
    """In reading order."""
    codes = languages_for(path, languages)
    ids = list(
        steps_of(path).exclude(article__status=Status.LIVE).values_list("article", flat=True)
    )
    articles = Article.objects.in_bulk(ids)
    live = live_contents(Article, list(articles))
    withdrawn = withdrawn_languages_of(Article, list(articles.values()))
    keeps_structure = path.is_live and path.source_language not in codes
    showing = live_article_ids(path) if keeps_structure else set(ids)
    return [
        PendingArticle(
            article,
            will_show=article.pk in showing,
            undoes_withdrawal=article.is_live and not withdrawn[article.pk].isdisjoint(codes),
            is_only_relabelled=_but_labels(content) == _but_labels(live.get(article.pk)),
        )
        for article in (articles[pk] for pk in dict.fromkeys(ids) if pk in articles)
        if (content := next_after(live.get(article.pk), article, article.snapshot(), codes))
    ]


def _but_labels(article: Snapshot | None) -> Snapshot | None:
    if article is None:
        return None
    text = {field: texts for field, texts in article["text"].items() if field not in LABELS}
    return article | {"text": text}


def hand_over(actor: Actor, item: Publishable, *, ready: bool = True) -> Publishable:
    """As `mark_ready`, where the titles and links of a path's articles count as the path's."""
    return mark_ready(actor, item, ready=ready, has_other_news=bool(label_changes(item)))


def live_article_ids(path: Path) -> set[int]:
    """The articles that the live structure refers to."""
    return set(LiveStep.objects.filter(path=path.pk).values_list("article", flat=True))


@transaction.atomic
def publish_path(
    actor: Actor,
    path: Path,
    languages: Iterable[str] | None = None,
    articles: Iterable[Article] | None = None,
) -> Path:
    """By default in every language, and with the pending articles that go by default."""
    actor.require("publish", Path)
    lock_site()
    path = lock(path)
    codes = languages_for(path, languages)
    draft = path.snapshot()
    supersede(actor, path, languages_going_live(path, draft, codes))
    if going := articles_going_along(path, codes, articles):
        publish_articles(actor, going, codes)
    if release_path(actor, path, draft, codes):
        announce([path])
    elif path.ready_by and path.status == Status.LIVE and not label_changes(path):
        end_review(path)
    return path


@transaction.atomic
def unpublish_path(actor: Actor, path: Path) -> Path:
    actor.require("publish", Path)
    lock_site()
    path = lock(path)
    cancel_all(actor, path)
    if withdraw_path(actor, path):
        announce([path])
    return path


@transaction.atomic
def mark_reviewed(actor: Actor, path: Path) -> Path:
    """Publishes today as the date of review, and none of the draft's other changes."""
    actor.require("publish", Path)
    lock_site()
    path = lock(path)
    if not path.is_live:
        raise Refused(_("Only a live path can be marked as reviewed."))
    path.reviewed_on = timezone.localdate()
    path.save(update_fields=["reviewed_on"])
    record(actor, path)
    review = {"reviewed_on": str(path.reviewed_on)}
    if path.live.reviewed_on != path.reviewed_on:
        _point_at(actor, path, path.live.revision.content | review, languages=[])
    # A second review on one day changes no date, but covers what has happened since the first.
    LivePath.objects.filter(pk=path.pk).update(reviewed_at=timezone.now())
    # Or a scheduled publish would bring the former date back.
    for schedule in Schedule.objects.of(path).filter(action=Schedule.Action.PUBLISH):
        schedule.draft |= review
        schedule.save(update_fields=["draft"])
    announce([path])
    return path


def articles_going_along(
    path: Path, languages: Sequence[str], chosen: Iterable[Article] | None
) -> list[Article]:
    if chosen is None:
        return [each.article for each in pending_articles(path, languages) if each.goes_by_default]
    articles, in_path = list(chosen), set(steps_of(path).values_list("article", flat=True))
    for index, article in enumerate(articles):
        if article.pk not in in_path:
            message = _("“%(title)s” is not in this path.") % {"title": article}
            raise invalid(f"/articles/{index}", message)
    return articles


def withdraw_path(actor: Actor, path: Path) -> bool:
    """The caller holds the locks, and announces the change if there is one."""
    if not path.is_live:
        return False
    guide_id = path.live.guide_id
    take_down(actor, path, path.live)
    follow_draft_order(guide_id)
    return True


def release_path(actor: Actor, path: Path, draft: Snapshot, languages: Sequence[str]) -> bool:
    """The caller holds the locks, and announces the change if there is one."""
    content = next_live(path, draft, languages)
    if content is None:
        return False
    if content["guide"] is None:
        raise invalid("/guide", _("A path needs a guide to be published."))
    if not LiveArticle.objects.filter(pk__in=article_ids_in(content)).exists():
        raise Refused(_("A path needs at least one step whose article is live to be published."))
    _point_at(actor, path, content, languages)
    return True


def _point_at(actor: Actor, path: Path, content: Snapshot, languages: Sequence[str]) -> None:
    row = path.live if path.is_live else LivePath(item=path)
    guide_ids = {row.guide_id, content["guide"]} - {None}
    go_live(actor, path, row, content, languages)
    _list_steps(row, content)
    for guide_id in guide_ids:
        follow_draft_order(guide_id)


def _list_steps(row: LivePath, content: Snapshot) -> None:
    # A step whose article was replaced counts as added.
    added = {(str(step.uuid), step.article_id): step.added_at for step in row.steps.all()}
    row.steps.all().delete()
    LiveStep.objects.bulk_create(
        LiveStep(
            path=row,
            order=order,
            uuid=step["id"],
            article_id=step["article"],
            added_at=added.get((step["id"], step["article"]), row.updated_at),
        )
        for order, step in enumerate(every_step(content["stages"]))
    )
