"""The links that did not check out, and where each of them stands."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Case, Max, QuerySet, When
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from articles.actors import Actor
from articles.languages import column, language_name, stored_languages
from articles.models import Article, Translated
from readpaths.models import Link, Mention, Path, Verdict
from readpaths.models.paths import part_label, stages_by_path, walk

WORST_FIRST = [Verdict.GONE, Verdict.MOVED, Verdict.UNKNOWN, Verdict.OK]


class Group(models.TextChoices):
    """Most urgent first."""

    GONE = "gone", gettext_lazy("Gone")
    MOVED = "moved", gettext_lazy("Moved")
    UNKNOWN = "unknown", gettext_lazy("Unknown")
    DISMISSED = "dismissed", gettext_lazy("Dismissed")


class Part(NamedTuple):
    model: type[Translated]
    number: int


@dataclass(frozen=True)
class Place:
    """One field in one language."""

    item: Path | Article
    part_id: str
    # None for the item's own fields, and for a stage or step that the draft no longer has.
    part: Part | None
    field: str
    language: str
    # "draft", "live" or both.
    versions: list[str]

    @property
    def label(self) -> str:
        if self.part:
            return part_label(*self.part)
        if self.part_id:
            return _("A removed stage or step")
        return str(capfirst(self.item.content_fields[self.field].verbose_name))

    @property
    def language_name(self) -> str:
        return language_name(self.language)


@dataclass(frozen=True)
class Finding:
    link: Link
    places: list[Place]

    @property
    def is_mended(self) -> bool:
        """Only what is live still has the link."""
        return not any("draft" in place.versions for place in self.places)

    @property
    def is_dismissed(self) -> bool:
        return self.link.dismissed_at is not None

    @property
    def can_adopt(self) -> bool:
        return self.link.status == Verdict.MOVED and not self.is_mended


class Coverage(NamedTuple):
    # Of the link that was checked last.
    checked_at: datetime.datetime | None
    unchecked: int


def of(actor: Actor, item: Path | Article) -> list[Finding]:
    """Those that have not been dismissed. A path's include those of its articles."""
    mentions = mentions_in(actor, item)
    return with_places(list(links_of(mentions)), mentions)


def mentions_in(actor: Actor, item: Path | Article | None = None) -> QuerySet[Mention]:
    """Those that `actor` may see, on the whole site or in one item."""
    mentions = Mention.objects.on_site()
    for model in (Path, Article):
        if not actor.may_see(model):
            mentions = mentions.filter(**{model.kind(): None})
    if not isinstance(item, Path):
        return mentions.filter(article=item) if item else mentions
    return mentions.within(item.pk)


def links_of(mentions: QuerySet[Mention], group: str = "") -> QuerySet[Link]:
    """Without a group, all that have not been dismissed. The most urgent come first."""
    links = Link.objects.filter(key__in=mentions.values("link"))
    if group == Group.DISMISSED:
        links = links.exclude(status=Verdict.OK).exclude(dismissed_at=None)
    else:
        links = links.findings().filter(status=group) if group else links.findings()
    urgency = Case(*(When(status=each, then=rank) for rank, each in enumerate(WORST_FIRST)))
    return links.order_by(urgency, "url")


def coverage(mentions: QuerySet[Mention]) -> Coverage:
    keys = mentions.values("link").distinct()
    checked = Link.objects.filter(key__in=keys)
    last = checked.aggregate(last=Max("checked_at"))["last"]
    return Coverage(last, keys.count() - checked.count())


def with_places(links: Sequence[Link], mentions: QuerySet[Mention]) -> list[Finding]:
    """In the same number of queries, however many there are."""
    mentions = mentions.filter(link__in=links).order_by("path", "article", "pk")
    rows = versions_by(mentions, "link", "path", "article", "part", "field", "language")
    # OrderedModel reads a path's guide as soon as the path is loaded.
    paths = _titled(Path, (path for _key, path, *_rest in rows), "guide")
    articles = _titled(Article, (article for _key, _path, article, *_rest in rows))
    parts = _parts({path for _key, path, _article, part, *_rest in rows if path and part})
    places = defaultdict(list)
    for (key, path, article, part, field, code), versions in rows.items():
        if item := paths.get(path) or articles.get(article):
            places[key].append(Place(item, part, parts.get((path, part)), field, code, versions))
    return [Finding(link, places[link.key]) for link in links]


def versions_by(mentions: QuerySet[Mention], *columns: str) -> dict[Any, list[str]]:
    """For each distinct row of these columns, where it stands: in "draft", "live" or both."""
    versions = defaultdict(set)
    for *values, is_live in mentions.values_list(*columns, "is_live"):
        versions[tuple(values)].add("live" if is_live else "draft")
    return {key: sorted(names) for key, names in versions.items()}


def _titled(
    model: type[Path | Article], ids: Iterable[int | None], *more: str
) -> dict[Any, Path | Article]:
    titles = [column("title", code) for code in stored_languages()]
    rows = model._default_manager.filter(pk__in=set(ids) - {None})
    return {row.pk: row for row in rows.only("slug", "source_language", *titles, *more)}


def _parts(path_ids: set[int]) -> dict[tuple[int | None, str], Part]:
    return {
        (path_id, part.id): Part(part.model, part.number)
        for path_id, stages in stages_by_path(path_ids).items()
        for part in walk({"stages": stages})
        if part.id
    }
