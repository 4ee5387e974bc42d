"""How far readers got in a path, and where they stopped."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import F, Min, QuerySet, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from articles.models import Reason
from articles.publishing.revisions import revisions_of
from readpaths.models import LivePath, LiveStep, Path, ReaderCount, ReviewCount, Step
from readpaths.models.counts import FACTS, PATH_FACTS, STEP_FACTS, WHOLE_PATH

# A drop is sharp if this many readers reached a step, and this share of them went no further.
_ENOUGH_READERS, _SHARP_PERCENT = 20, 50


class _Listed(NamedTuple):
    id: str
    article_id: int
    optional: bool
    shown_at: datetime.datetime | None = None


@dataclass(frozen=True)
class CountedStep:
    id: str
    number: int
    article_id: int
    optional: bool
    # The day on which readers first got it, if they had been counted for a while by then.
    added_on: datetime.date | None
    # Of the whole path.
    started: int
    opened: int = 0
    read: int = 0
    skipped: int = 0

    # One reader can be in several totals, so those who reached it lie between these two.
    @property
    def at_least(self) -> int:
        # Few readers both skip and read a step, but a sum above all who started must hold some.
        marked = min(self.read + self.skipped, self.started)
        return max(self.opened, self.read, self.skipped, marked)

    @property
    def at_most(self) -> int:
        return max(self.opened, self.read) + self.skipped


class Drop(NamedTuple):
    after: CountedStep
    lost: int

    @property
    def reached(self) -> int:
        return self.after.at_least

    @property
    def percent(self) -> int:
        return self.lost * 100 // self.reached

    @property
    def is_sharp(self) -> bool:
        return self.reached >= _ENOUGH_READERS and self.percent >= _SHARP_PERCENT


@dataclass(frozen=True)
class Funnel:
    steps: list[CountedStep]
    started: int = 0
    finished: int = 0

    @property
    def drops(self) -> list[Drop]:
        """The largest first. A reader who shows up at any later step has not stopped."""
        found, went_on = [], None
        for step in reversed(list(self._comparable())):
            if went_on is not None and step.at_least > went_on:
                found.append(Drop(step, step.at_least - went_on))
            went_on = max(went_on or 0, step.at_most)
        return sorted(found, key=lambda drop: (-drop.lost, drop.after.number))

    def _comparable(self) -> Iterator[CountedStep]:
        # An article that stands twice is ticked in both places at once.
        seen = set()
        for step in self.steps:
            if not (step.optional or step.added_on or step.article_id in seen):
                yield step
            seen.add(step.article_id)


def counts_of(
    path: Path, since: datetime.date | None = None, language: str = ""
) -> QuerySet[ReaderCount]:
    """`since` is the first day that is included."""
    counts = ReaderCount.objects.filter(path=path, day__gte=since or datetime.date.min)
    return counts.filter(language=language) if language else counts


def funnel_of(path: Path, since: datetime.date | None = None, language: str = "") -> Funnel:
    """Of the steps that readers see, or of the draft's while the path is not live."""
    if path.is_live:
        steps = _live_steps([path.pk])[path.pk]
    else:
        drafted = Step.objects.filter(stage__path=path).order_by("stage__order", "order")
        rows = drafted.values_list("uuid", "article", "optional")
        steps = [_Listed(str(id_), article, optional) for id_, article, optional in rows]
    return _funnel(steps, _totals(counts_of(path, since, language))[path.pk])


def started_by_day(
    path: Path, since: datetime.date | None, language: str
) -> dict[datetime.date, int]:
    counts = counts_of(path, since, language).filter(step=WHOLE_PATH)
    return dict(counts.values_list("day").annotate(Sum("started")))


def republished_on(path: Path) -> set[datetime.date]:
    published = revisions_of(path).filter(reason=Reason.PUBLISHED).order_by("number")
    moments = published.values_list("created_at", "languages")[1:]
    # Marking it as reviewed publishes no language.
    return {site_day(moment) for moment, languages in moments if languages}


def sharp_drops(paths: QuerySet[LivePath]) -> dict[int, Drop]:
    """By path, the largest of those that are sharp, among the readers since its review."""
    counts = ReviewCount.objects.filter(path__in=paths.values("pk"))
    counts = counts.filter(since=F("path__live__reviewed_at"))
    busy = counts.filter(step=WHOLE_PATH, started__gte=_ENOUGH_READERS)
    ids = list(busy.values_list("path", flat=True))
    steps, found = _live_steps(ids), {}
    for pk, totals in _totals(counts.filter(path__in=ids)).items():
        if sharp := [drop for drop in _funnel(steps[pk], totals).drops if drop.is_sharp]:
            found[pk] = sharp[0]
    return found


def site_day(moment: datetime.datetime | None = None) -> datetime.date:
    """Counts go by the site's clock, whatever an editor's says."""
    return timezone.localdate(moment, timezone.get_default_timezone())


def first_of_last(days: int) -> datetime.date:
    return site_day() - datetime.timedelta(days - 1)


def _live_steps(path_ids: list[int]) -> dict[int, list[_Listed]]:
    visible = LiveStep.objects.filter(path__in=path_ids, article__live__isnull=False)
    rows = visible.annotate(shown_at=Greatest("added_at", "article__live__published_at"))
    steps = defaultdict(list)
    columns = rows.values_list("path", "uuid", "article", "optional", "shown_at")
    for pk, id_, article, optional, shown_at in columns:
        steps[pk].append(_Listed(str(id_), article, optional, shown_at))
    return steps


def _totals(counts: QuerySet[Any]) -> dict[int, dict[str, dict[str, Any]]]:
    """By path and step, the sum of each fact and the `first_day` of any."""
    rows = counts.values_list("path", "step").annotate(Min("day"), *map(Sum, FACTS))
    totals: dict[int, dict[str, dict[str, Any]]] = defaultdict(dict)
    for pk, step, *values in rows:
        totals[pk][step] = dict(zip(("first_day", *FACTS), values, strict=True))
    return totals


def _funnel(steps: list[_Listed], totals: dict[str, dict[str, Any]]) -> Funnel:
    first_day = min((each["first_day"] for each in totals.values()), default=datetime.date.max)
    oldest = min((step.shown_at for step in steps if step.shown_at), default=None)

    def sums(step: str, facts: tuple[str, ...]) -> dict[str, int]:
        return {fact: totals[step][fact] for fact in facts} if step in totals else {}

    def added_on(step: str, shown_at: datetime.datetime | None) -> datetime.date | None:
        if shown_at is None or shown_at == oldest:
            return None
        day = site_day(shown_at)
        # On the first day, only having no readers at all tells that it came after them.
        return day if day > first_day or (day == first_day and step not in totals) else None

    whole = sums(WHOLE_PATH, PATH_FACTS)
    started = whole.get("started", 0)
    counted = [
        CountedStep(
            step, number, article, optional, added_on(step, at), started, **sums(step, STEP_FACTS)
        )
        for number, (step, article, optional, at) in enumerate(steps, 1)
    ]
    return Funnel(counted, **whole)
