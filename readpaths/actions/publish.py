"""Publishes and unpublishes a path or an article, now or later. Doors start here."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.handover import end_review, mark_ready
from articles.actions.items import create, lock_all, lock_for, record, update
from articles.actions.publish import publish_articles, unpublish_now
from articles.actions.schedule import publisher_of, schedule_publish, schedule_unpublish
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
from articles.publishing.schedules import supersede
from articles.publishing.shown import ANY_VERSION, Shown
from articles.publishing.version import announce
from readpaths.actions.derived import follow_draft_order
from readpaths.actions.outline import steps_of
from readpaths.history.labels import LABELS, label_changes
from readpaths.models import Guide, LivePath, LiveStep, Path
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


def pending_articles(
    path: Publishable, languages: Iterable[str] | None = None
) -> list[PendingArticle]:
    """In reading order. An article has none."""
    if not isinstance(path, Path):
        return []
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
def publish(
    actor: Actor,
    item: Publishable,
    languages: Iterable[str] | None = None,
    articles: Iterable[Article] | None = None,
    *,
    at: datetime.datetime | None = None,
    shown: Shown = ANY_VERSION,
    guide: Guide | str | None = None,
) -> Schedule | None:
    """By default now, in every language, and with the pending articles that go by default.

    With `at`, returns the schedule. A path that has no guide gets `guide`, or one of that title.
    """
    codes = None if languages is None else list(languages)
    item, along = lock_to_publish(actor, item, shown, codes, articles)
    if guide and isinstance(item, Path) and item.guide_id is None:
        if isinstance(guide, str):
            guide = create(actor, Guide, {"title": {item.source_language: guide}})
        item = update(actor, item, {"guide": guide})
    codes = languages_for(item, codes)
    if at:
        return schedule_publish(actor, item, at, codes, along)
    draft = item.snapshot()
    supersede(actor, item, languages_going_live(item, draft, codes))
    if along:
        publish_articles(actor, along, codes)
    if publisher_of(item).release(actor, item, draft, codes):
        announce([item])
    elif item.ready_by and item.status == Status.LIVE and not label_changes(item):
        end_review(item)
    return None


@transaction.atomic
def unpublish(
    actor: Actor, item: Publishable, at: datetime.datetime | None = None
) -> Schedule | None:
    """With `at`, returns the schedule. Without, cancels all that was scheduled for it."""
    if at:
        return schedule_unpublish(actor, item, at)
    unpublish_now(actor, item, publisher_of(item).withdraw)
    return None


def lock_to_publish(
    actor: Actor,
    item: Publishable,
    shown: Shown,
    languages: Iterable[str] | None = None,
    articles: Iterable[Article] | None = None,
) -> tuple[Publishable, list[Article]]:
    """The item and the articles that go along, all locked, and all as the editor saw them."""
    item = lock_for(actor, "publish", item)
    shown.require([item])
    along = articles_going_along(item, languages, articles)
    shown.require(lock_all(Article, (article.pk for article in along)))
    return item, along


def publish_path(
    actor: Actor,
    path: Path,
    languages: Iterable[str] | None = None,
    articles: Iterable[Article] | None = None,
) -> Path:
    """As `publish`, returning the path as it then is."""
    publish(actor, path, languages, articles)
    return Path.objects.get(pk=path.pk)


def unpublish_path(actor: Actor, path: Path) -> Path:
    return unpublish_now(actor, path, withdraw_path)


@transaction.atomic
def mark_reviewed(actor: Actor, path: Path) -> Path:
    """Publishes today as the date of review, and none of the draft's other changes."""
    path = lock_for(actor, "publish", path)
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
    path: Publishable, languages: Iterable[str] | None, chosen: Iterable[Article] | None
) -> list[Article]:
    if chosen is None:
        return [each.article for each in pending_articles(path, languages) if each.goes_by_default]
    articles, in_path = list(chosen), set[int]()
    if isinstance(path, Path):
        in_path.update(steps_of(path).values_list("article", flat=True))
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
            optional=step.get("optional", False),
        )
        for order, step in enumerate(every_step(content["stages"]))
    )
