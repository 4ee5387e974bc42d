"""Live content as one reader sees it. `language` is the one asked for; each Text has its own."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from articles.images import Picture
from articles.languages import Text
from readpaths.live.addresses import location


@dataclass(frozen=True)
class Duration:
    minutes: int
    # Some reading times are unknown, so the true total is longer.
    at_least: bool

    @classmethod
    def of(cls, parts: Iterable[int | None]) -> Self:
        minutes = list(parts)
        return cls(sum(filter(None, minutes)), None in minutes)


@dataclass(frozen=True)
class Site:
    name: Text
    tagline: Text
    about: Text
    accent: str
    logo: Picture | None
    count_readers: bool = False


@dataclass(frozen=True)
class Category:
    slug: str
    name: Text


@dataclass(frozen=True)
class Page:
    """Something with a page of its own."""

    id: int
    slug: str
    language: str
    # The languages that it exists in, and the one that its page is canonical in elsewhere.
    languages: tuple[str, ...]
    source_language: str

    @property
    def segments(self) -> tuple[str, ...]:
        """Its page's URL after the language, which is the same in all of them."""
        raise NotImplementedError

    @property
    def url(self) -> str:
        return location(self.language, *self.segments)


@dataclass(frozen=True)
class Author(Page):
    name: str
    website: str
    bio: Text

    @property
    def segments(self) -> tuple[str, ...]:
        return ("about", self.slug)


@dataclass(frozen=True)
class Tag(Page):
    name: Text

    @property
    def segments(self) -> tuple[str, ...]:
        return ("blog", "tag", self.slug)


@dataclass(frozen=True)
class Guide(Page):
    title: Text
    summary: Text

    @property
    def segments(self) -> tuple[str, ...]:
        return (self.slug,)


@dataclass(frozen=True)
class Article(Page):
    """All but the body, which `article_body` reads."""

    title: Text
    summary: Text
    # Where it is read if that is on another site, and the language of what is read.
    link: str
    reading_language: str
    minutes: int | None
    category: Category | None
    author: Author | None
    date: datetime.date | None
    published_at: datetime.datetime
    updated_at: datetime.datetime
    revision_id: int
    # The languages whose readers get a link.
    linked_in: tuple[str, ...] = ()
    tags: tuple[Tag, ...] = ()
    cover: Picture | None = None
    # The date that its editors give. `updated_at` moves with every publish.
    updated_on: datetime.date | None = None

    @property
    def segments(self) -> tuple[str, ...]:
        return ("blog", self.slug)

    @property
    def is_hosted(self) -> bool:
        return not self.link

    @property
    def reading_url(self) -> str:
        return self.link or self.url


@dataclass(frozen=True)
class Step:
    id: str
    number: int
    note: Text
    article: Article
    # Its page within the path, which a linked article has too.
    page_url: str
    # Ends `page_url` when the article has already stood in the path, to tell its places apart.
    fragment: str = ""
    optional: bool = False

    @property
    def url(self) -> str:
        """Where it is read."""
        return self.article.link or self.page_url


@dataclass(frozen=True)
class Stage:
    id: str
    number: int
    title: Text
    summary: Text
    steps: tuple[Step, ...]

    @property
    def article_ids(self) -> tuple[int, ...]:
        return tuple(step.article.id for step in self.steps)

    @property
    def duration(self) -> Duration:
        return Duration.of(step.article.minutes for step in self.steps)

    @property
    def required_duration(self) -> Duration:
        return Duration.of(step.article.minutes for step in self.steps if not step.optional)

    @property
    def is_optional(self) -> bool:
        return all(step.optional for step in self.steps)

    @property
    def counted_ids(self) -> tuple[int, ...]:
        """As a path's."""
        required = tuple(step.article.id for step in self.steps if not step.optional)
        return required or self.article_ids


@dataclass(frozen=True)
class PathCard(Page):
    title: Text
    short_title: Text
    topic: Text
    summary: Text
    teaser: Text
    intro: Text
    takeaway: Text
    guide: Guide
    author: Author | None
    reviewed_on: datetime.date | None
    published_at: datetime.datetime
    updated_at: datetime.datetime
    # One for each visible step.
    article_ids: tuple[int, ...]
    duration: Duration
    cover: Picture | None = field(default=None, kw_only=True)
    # The numbers of the optional steps, and the minutes of every step.
    optional_steps: frozenset[int] = field(default=frozenset(), kw_only=True)
    step_minutes: tuple[int | None, ...] = field(default=(), kw_only=True)

    @property
    def segments(self) -> tuple[str, ...]:
        return (self.guide.slug, self.slug)

    @property
    def article_count(self) -> int:
        return len(self.article_ids)

    @property
    def optional_count(self) -> int:
        return len(self.optional_steps)

    @property
    def required_duration(self) -> Duration:
        if not self.optional_steps:
            return self.duration
        numbered = enumerate(self.step_minutes, 1)
        return Duration.of(minutes for n, minutes in numbered if n not in self.optional_steps)

    @property
    def uncounted_steps(self) -> frozenset[int]:
        """Those that progress leaves out. If all are optional, all count, or nothing would."""
        return self.optional_steps if self.optional_count < self.article_count else frozenset()

    @property
    def counted_ids(self) -> tuple[int, ...]:
        """The article of each step that progress counts."""
        if not (uncounted := self.uncounted_steps):
            return self.article_ids
        return tuple(pk for n, pk in enumerate(self.article_ids, 1) if n not in uncounted)


@dataclass(frozen=True)
class Shelf:
    """A guide's first paths, and how many it has in all."""

    guide: Guide
    paths: tuple[PathCard, ...]
    total: int

    @property
    def has_more(self) -> bool:
        return self.total > len(self.paths)


@dataclass(frozen=True)
class Path(PathCard):
    stages: tuple[Stage, ...]
    # Others of the guide's live paths, in order: the nearest few, unless all were asked for.
    related: tuple[PathCard, ...]

    @property
    def steps(self) -> list[Step]:
        return [step for stage in self.stages for step in stage.steps]
