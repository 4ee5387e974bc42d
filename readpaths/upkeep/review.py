"""Which live paths need an editor's eye, and why."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from articles.languages import site_languages
from articles.models import Article, Reason, Revision, Status, Todo
from readpaths.models import LivePath, LiveStep, Mention, Path, Site, Verdict
from readpaths.upkeep.funnel import Drop, sharp_drops


@dataclass(frozen=True)
class Review:
    """How a live path stands. It is due if any reason holds."""

    path_id: int
    # The date that readers see, which a path that has never been reviewed lacks.
    reviewed_on: datetime.date | None
    # Since then, or else since it was first published.
    days: int
    is_overdue: bool
    gone_links: frozenset[str]
    # Ids of articles.
    withdrawn: frozenset[int]
    republished: frozenset[int]
    # Fields, of the path and of its articles.
    outdated_translations: int
    # Those of the gone links that the draft is rid of. Readers meet them until it is published.
    mended_links: frozenset[str]
    # A sharp one, among the readers since the review.
    drop: Drop | None = None

    @property
    def urgency(self) -> tuple[int, ...]:
        """What readers stumble over comes before what may merely have aged."""
        counts = map(len, (self.gone_links, self.withdrawn, self.republished))
        return (*counts, self.outdated_translations, self.days if self.is_overdue else 0)

    @property
    def is_due(self) -> bool:
        return any(self.urgency) or self.drop is not None


def queue() -> list[Review]:
    """The most urgent first."""
    due = [review for review in _reviews(LivePath.objects.all()) if review.is_due]
    return sorted(due, key=_rank, reverse=True)


def _rank(review: Review) -> tuple[int, ...]:
    *faults, overdue = review.urgency
    lost = review.drop.lost if review.drop else 0
    return (*faults, lost, overdue, review.days, -review.path_id)


def review_of(path: Path) -> Review | None:
    """None unless it is live."""
    return reviews_of([path.pk]).get(path.pk)


def reviews_of(path_ids: list[int]) -> dict[int, Review]:
    """By id, of those that are live."""
    return {each.path_id: each for each in _reviews(LivePath.objects.filter(pk__in=path_ids))}


def steps_since_review(paths: QuerySet[LivePath]) -> QuerySet[Any]:
    """Live steps, each with `seen_at`: whoever added a step after the review saw its article."""
    seen_at = Greatest("path__reviewed_at", "added_at")
    return LiveStep.objects.filter(path__in=paths).annotate(seen_at=seen_at).order_by()


def _reviews(paths: QuerySet[LivePath]) -> list[Review]:
    steps = steps_since_review(paths)
    (gone, mended), outdated = _gone_links(paths), _outdated(paths)
    withdrawn = _articles_by_path(_withdrawn(steps))
    republished = _articles_by_path(
        # The first condition follows from the second, and is far quicker to test.
        steps.filter(article__live__updated_at__gt=F("added_at")).filter(
            article__live__updated_at__gt=F("seen_at")
        )
    )
    interval, today = Site.load().review_days, timezone.localdate()
    reviews, drops = [], sharp_drops(paths)
    for pk, reviewed_on, published_at in paths.values_list("pk", "reviewed_on", "published_at"):
        days = (today - (reviewed_on or timezone.localdate(published_at))).days
        found = (frozenset(gone[pk]), frozenset(withdrawn[pk]), frozenset(republished[pk]))
        age = (reviewed_on, days, days > interval)
        reviews.append(Review(pk, *age, *found, outdated[pk], frozenset(mended[pk]), drops.get(pk)))
    return reviews


def _withdrawn(steps: QuerySet[Any]) -> QuerySet[Any]:
    taken_down = Revision.objects.filter(
        kind=Article.kind(),
        item_id=OuterRef("article"),
        reason=Reason.UNPUBLISHED,
        created_at__gt=OuterRef("seen_at"),
    )
    down = Article.objects.filter(status=Status.DRAFT, first_published_at__isnull=False)
    return steps.filter(Exists(taken_down), article__in=down)


def _articles_by_path(steps: QuerySet[Any]) -> dict[int, set[int]]:
    articles = defaultdict(set)
    for path_id, article_id in steps.values_list("path", "article"):
        articles[path_id].add(article_id)
    return articles


def _gone_links(paths: QuerySet[LivePath]) -> tuple[dict[int, set[str]], dict[int, set[str]]]:
    """By path, those that readers meet, and those of them that the draft is rid of."""
    gone = Mention.objects.found(Verdict.GONE)
    live, drafted = gone.filter(is_live=True), gone.filter(is_live=False)
    in_draft = {
        *drafted.filter(path__live__in=paths).values_list("path", "url"),
        *drafted.filter(article__steps__stage__path__live__in=paths).values_list(
            "article__steps__stage__path", "url"
        ),
    }
    met, mended = defaultdict(set), defaultdict(set)
    for way in ("path__live", "article__live_steps__path"):
        for pk, url in live.filter(**{f"{way}__in": paths}).values_list(way, "url"):
            met[pk].add(url)
            if (pk, url) not in in_draft:
                mended[pk].add(url)
    return met, mended


def _outdated(paths: QuerySet[LivePath]) -> Counter[int]:
    todos = Todo.objects.filter(outdated__gt=0, language__in=site_languages())
    own, of_articles = todos.filter(kind=Path.kind()), todos.filter(kind=Article.kind())
    steps = LiveStep.objects.filter(path__in=paths, article__in=of_articles.values("item_id"))
    by_article = _sums(of_articles.filter(item_id__in=steps.values("article")))
    counts = Counter(_sums(own.filter(item_id__in=paths.values("pk"))))
    for path_id, article_ids in _articles_by_path(steps.exclude(article__live=None)).items():
        counts[path_id] += sum(by_article.get(pk, 0) for pk in article_ids)
    return counts


def _sums(todos: QuerySet[Todo]) -> dict[int, int]:
    return dict(todos.values_list("item_id").annotate(Sum("outdated")))
