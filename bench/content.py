"""Fills an empty site with live articles and paths.

The actions would take an hour over 50,000 articles, so this writes their rows in bulk. A test
holds the two to the same result.
"""

import datetime
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from articles.actions.items import create
from articles.actors import SYSTEM
from articles.languages import Texts, site_languages
from articles.languages.status import digest, units_by_item
from articles.link_keys import link_key
from articles.models import (
    Alias,
    Article,
    ArticleLink,
    Author,
    Basis,
    Category,
    LiveArticle,
    LiveItem,
    Publishable,
    Reason,
    Revision,
    Snapshot,
    SourceText,
    Status,
    Tag,
    Tagging,
    Todo,
)
from bench.prose import Writer
from readpaths.actions.changes import list_changes
from readpaths.actions.derived import follow_draft_order, refresh_live_paths
from readpaths.actions.mentions import places_in
from readpaths.models import DraftWords, Guide, Link, LivePath, LiveStep, Mention, Path, Stage, Step
from readpaths.models.paths import every_step
from readpaths.search import draft_index, engines, index

# The same at every size, so ten times the site has ten times the paths in each guide.
GUIDES, CATEGORIES, AUTHORS = 8, 20, 40
TAGS = 100
STAGES, STEPS_PER_STAGE = 5, 5
HOSTED, TRANSLATED = 0.3, 0.6
BATCH = 500

Progress = Callable[[str], object]


@transaction.atomic
def fill(articles: int, paths: int, progress: Progress = str) -> None:
    drafts = Drafts()
    for numbers in _batches(articles):
        progress(f"Article {numbers.stop} of {articles}")
        _add_articles([drafts.article(number) for number in numbers])
    article_ids = list(Article.objects.values_list("pk", flat=True))
    for numbers in _batches(paths):
        progress(f"Path {numbers.stop} of {paths}")
        rows = _insert([drafts.path(number) for number in numbers])
        stages = _insert([stage for path in rows for stage in drafts.stages(path)])
        _insert([step for stage in stages for step in drafts.steps(stage, article_ids)])
        _publish_paths(rows)
    for guide in drafts.guides:
        follow_draft_order(guide.pk)
    index.rebuild(lambda done: progress(f"Indexed {done} of {articles + paths}"))


@transaction.atomic
def fill_drafts(articles: int, paths: int) -> None:
    """Only what the editors' library reads, with two tags an article. It is much quicker."""
    drafts = Drafts()
    tags = [create(SYSTEM, Tag, {"name": {"en": f"Tag {n}"}}).pk for n in range(TAGS)]
    for numbers in _batches(articles):
        rows = [drafts.article(number) for number in numbers]
        for row in rows:
            row.status, row.tags = Status.DRAFT, drafts.chance.sample(tags, 2)
        _insert([Tagging(item=row, tag_id=pk) for row in _insert(rows) for pk in row.tags])
        _insert([m for row in rows for m in _mentions(row, row.snapshot()) if not m.is_live])
    article_ids = list(Article.objects.values_list("pk", flat=True))
    for path in _insert([drafts.path(number) for number in range(paths)]):
        stages = _insert(list(drafts.stages(path)))
        _insert([step for stage in stages for step in drafts.steps(stage, article_ids)])
    draft_index.rebuild()


@transaction.atomic
def copy_drafts(copies: int) -> None:
    """Adds copies of the articles of `fill_drafts`, in SQLite, so each word has more matches."""
    count = Article.objects.count()
    owners: dict[type[Model], str] = {Article: "id", Tagging: "item_id"}
    owners |= {Mention: "article_id", DraftWords: "article_id"}
    tables = [(engines.DRAFT_TERMS, "rowid", ["title", "body"])]
    for model, owner in owners.items():
        columns = {str(field.column) for field in model._meta.concrete_fields} - {"id", owner}
        tables.append((model._meta.db_table, owner, sorted(columns)))
    with connection.cursor() as cursor:
        for shift in range(count, count * copies + 1, count):
            changed = {"slug": f"slug || '-{shift}'", "lot": f"lot * {shift + 1} % 2147483647"}
            for table, owner, names in tables:
                values = ", ".join(changed.get(name, f'"{name}"') for name in names)
                cursor.execute(
                    f"""INSERT INTO {table} ({owner}, "{'", "'.join(names)}")
                        SELECT {owner} + {shift}, {values} FROM {table} WHERE {owner} <= {count}"""
                )


def add_long_path(steps: int, per_stage: int = 50) -> Path:
    """A live path whose every step has an article of its own."""
    return add_twin_paths(Drafts(), 1, steps, per_stage)[0]


@transaction.atomic
def add_twin_paths(drafts: "Drafts", count: int, steps: int, per_stage: int) -> list[Path]:
    """Live paths that all have the same new articles, and a note on each step."""
    articles = [drafts.article(number) for number in _next_numbers(Article, steps)]
    _add_articles(articles)
    paths = _insert([drafts.path(number) for number in _next_numbers(Path, count)])
    rows = []
    for path in paths:
        stages = _insert([Stage(path=path, order=order) for order in range(steps // per_stage)])
        for number, article in enumerate(articles):
            stage, order = divmod(number, per_stage)
            rows.append(Step(stage=stages[stage], order=order, article=article))
            rows[-1].set_texts({"note": drafts._texts(Writer.sentence)})
    _insert(rows)
    _publish_paths(paths)
    return paths


def _next_numbers(model: type[Publishable], count: int) -> range:
    first = model._default_manager.count()
    return range(first, first + count)


class Drafts:
    """Makes unsaved rows, and saves the guides, categories and authors that they share."""

    def __init__(self) -> None:
        self.chance = random.Random(0)
        self.languages = site_languages()
        self.writers = {code: Writer(code) for code in self.languages}
        self.guides = [
            create(SYSTEM, Guide, {"slug": f"guide-{n}", "title": self._texts(Writer.title)})
            for n in range(GUIDES)
        ]
        self.categories = [
            create(SYSTEM, Category, {"slug": f"category-{n}", "name": self._texts(_name)})
            for n in range(CATEGORIES)
        ]
        self.authors = [
            create(SYSTEM, Author, {"slug": f"author-{n}", "name": f"Author {n}"})
            for n in range(AUTHORS)
        ]

    def article(self, number: int) -> Article:
        chance, codes = self.chance, self._some_languages()
        article = Article(
            **self._common(f"article-{number}"),
            category=chance.choice(self.categories),
            date=datetime.date(2015, 1, 1) + datetime.timedelta(chance.randrange(3650)),
        )
        text = {
            "title": self._texts(Writer.title, codes),
            "summary": self._texts(Writer.sentence, codes),
        }
        if chance.random() < HOSTED:
            link = f"/{codes[0]}/blog/article-{chance.randint(0, number)}/"
            text["body"] = self._texts(lambda writer: writer.body(link), codes)
        else:
            text["url"] = {codes[0]: f"https://example.org/articles/{number}/"}
            article.minutes = chance.randint(3, 30)
        article.set_texts(text)
        return article

    def path(self, number: int) -> Path:
        order, guide = divmod(number, GUIDES)
        path = Path(**self._common(f"path-{number}"), guide=self.guides[guide], order=order)
        path.set_texts(
            {
                "title": self._texts(Writer.title),
                "topic": self._texts(_name),
                "summary": self._texts(Writer.sentence),
                "intro": self._texts(Writer.paragraph),
                "takeaway": self._texts(Writer.paragraph, self._some_languages()),
            }
        )
        return path

    def stages(self, path: Path) -> Iterator[Stage]:
        for order in range(STAGES):
            stage = Stage(path=path, order=order)
            stage.set_texts({"title": self._texts(Writer.title)})
            yield stage

    def steps(self, stage: Stage, article_ids: Sequence[int]) -> Iterator[Step]:
        for order in range(STEPS_PER_STAGE):
            step = Step(stage=stage, order=order, article_id=self.chance.choice(article_ids))
            step.set_texts({"note": self._texts(Writer.sentence, self._some_languages())})
            yield step

    def _common(self, slug: str) -> dict[str, Any]:
        now = timezone.now()
        return {
            "slug": slug,
            "source_language": self.languages[0],
            "author": self.chance.choice(self.authors),
            "status": Status.LIVE,
            "first_published_at": now,
            "updated_at": now,
        }

    def _some_languages(self) -> list[str]:
        return self.languages if self.chance.random() < TRANSLATED else self.languages[:1]

    def _texts(self, write: Callable[[Writer], str], codes: Sequence[str] = ()) -> Texts:
        return {code: write(self.writers[code]) for code in codes or self.languages}


def _name(writer: Writer) -> str:
    return writer.words(1, 2).title()


def _batches(count: int) -> Iterator[range]:
    return (range(start, min(start + BATCH, count)) for start in range(0, count, BATCH))


def _insert(rows: list[Any], **options: bool) -> list[Any]:
    # A plain queryset, because OrderedModel's own would overwrite the given orders.
    return QuerySet[Model](type(rows[0])).bulk_create(rows, **options) if rows else []


def _add_articles(articles: list[Article]) -> None:
    _publish(_insert(articles), LiveArticle)
    urls = ((article, url) for article in articles for url in article.texts("url").values())
    _insert([ArticleLink(article=article, key=link_key(url)) for article, url in urls])
    list_changes(articles)


def _publish_paths(paths: list[Path]) -> None:
    _insert(
        [
            LiveStep(
                path=row,
                order=order,
                uuid=step["id"],
                article_id=step["article"],
                added_at=row.updated_at,
            )
            for row in _publish(paths, LivePath)
            for order, step in enumerate(every_step(row.revision.content["stages"]))
        ]
    )
    refresh_live_paths(paths)
    list_changes(paths)


def _publish(items: Sequence[Publishable], model: type[LiveItem]) -> list[Any]:
    """All that creating and then publishing leaves, for items of one kind."""
    contents = {item: item.snapshot() for item in items}
    _insert([_revision(item, 1, Reason.CREATED, contents[item], []) for item in items])
    published = _insert(
        [_revision(item, 2, Reason.PUBLISHED, contents[item], site_languages()) for item in items]
    )
    rows = []
    for item, revision in zip(items, published, strict=True):
        times = {"published_at": item.first_published_at, "updated_at": item.updated_at}
        rows.append(model(item=item, revision=revision, **times))
        rows[-1].fill(revision.content)
    _insert([Alias(kind=item.kind(), item_id=item.pk, name=item.slug) for item in items])
    _insert([mention for item in items for mention in _mentions(item, contents[item])])
    _track_translations(items)
    return _insert(rows)


def _revision(
    item: Publishable, number: int, reason: Reason, content: Snapshot, languages: list[str]
) -> Revision:
    what = {"number": number, "reason": reason, "content": content, "languages": languages}
    return Revision(kind=item.kind(), item_id=item.pk, actor_name=SYSTEM.name, **what)


def _mentions(item: Publishable, content: Snapshot) -> Iterator[Mention]:
    for place in set(places_in(content)):
        for is_live in (False, True):
            owner = {f"{item.kind()}_id": item.pk, "is_live": is_live}
            yield Mention(**owner, **place._asdict(), link_id=Link.key_of(place.url))


def _track_translations(items: Sequence[Publishable]) -> None:
    sources, bases, todos = [], [], []
    for item, units in units_by_item(items, site_languages()).items():
        owner = {"kind": item.kind(), "item_id": item.pk}
        for unit in (unit for unit in units if unit.text):
            sources.append(SourceText(digest(unit.source), unit.source))
            key = dict(zip(("part", "field", "language", "digest"), unit.key, strict=True))
            bases.append(
                Basis(**owner, **key, source_language=unit.source_language, source=sources[-1])
            )
        missing = [unit.language for unit in units if not unit.text]
        todos += [
            Todo(**owner, language=code, missing=missing.count(code), outdated=0)
            for code in set(missing)
        ]
    _insert(sources, ignore_conflicts=True)
    _insert(bases)
    _insert(todos)
