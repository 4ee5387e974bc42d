"""The live pointers. Each also copies from its revision what lists filter by and cards show."""

import datetime
from typing import Any, NamedTuple

from django.db import models

from articles.models.base import Snapshot, slug_field
from articles.models.content import Article, Author, Category, Tag
from articles.models.history import Revision
from articles.models.record import Record
from articles.reading import reading_minutes


def as_date(value: str | None) -> datetime.date | None:
    return datetime.date.fromisoformat(value) if value else None


class LiveItem(Record):
    revision = models.ForeignKey(Revision, models.PROTECT, "+")
    slug = slug_field()
    source_language = models.CharField(max_length=15)
    # The languages that have a title, as ",en,id,": both databases can search that.
    languages = models.TextField()
    text = models.JSONField()
    # Its plain fields that have no column here.
    plain = models.JSONField(default=dict)
    published_at = models.DateTimeField()
    updated_at = models.DateTimeField(db_index=True)
    shown_by = "slug"

    class Meta(Record.Meta):
        abstract = True

    def fill(self, content: Snapshot) -> None:
        self.slug = content["slug"]
        self.source_language = content["source_language"]
        self.languages = f",{','.join(content['text']['title'])},"
        self.text = content["text"]
        others = content.keys() - {"stages", *dir(type(self))}
        self.plain = {name: content[name] for name in others}


class Reading(NamedTuple):
    """What a reader gets of an article: a body here if `url` is empty, else that link."""

    language: str
    url: str
    minutes: int | None


class LiveArticle(LiveItem):
    item = models.OneToOneField(Article, models.PROTECT, primary_key=True, related_name="live")
    category = models.ForeignKey(Category, models.PROTECT, "live_articles", null=True)
    author = models.ForeignKey(Author, models.PROTECT, "live_articles", null=True)
    date = models.DateField(null=True)
    # The date, or else the day it was first published.
    listed_on = models.DateField()
    minutes = models.PositiveIntegerField(null=True)
    # Bodies stay in the revision; this holds the reading time of each.
    body_minutes = models.JSONField()

    class Meta(LiveItem.Meta):
        indexes = [
            models.Index(fields=["-listed_on", "-item"], name="live_article_newest"),
            models.Index(fields=["category", "-listed_on", "-item"], name="live_article_category"),
            models.Index(fields=["author", "-listed_on", "-item"], name="live_article_author"),
            models.Index(fields=["-published_at", "-item"], name="live_article_published"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if not kwargs.get("force_insert"):
            self.taggings.all().delete()
        LiveTagging.objects.bulk_create(LiveTagging(article=self, tag_id=pk) for pk in self.tag_ids)

    @property
    def tag_ids(self) -> list[int]:
        return list(self.plain.get("tags", ()))

    def fill(self, content: Snapshot) -> None:
        super().fill(content)
        self.text = dict(self.text)
        bodies = self.text.pop("body", {})
        self.body_minutes = {code: reading_minutes(body) for code, body in bodies.items()}
        self.category_id, self.author_id = content["category"], content["author"]
        self.minutes = content["minutes"]
        self.date = as_date(content["date"])
        self.listed_on = self.date or self.published_at.date()

    def reading(self, language: str) -> Reading:
        """The language's body, else its link, else the source language's body, else its link."""
        urls = self.text.get("url", {})
        if language not in self.body_minutes and language not in urls:
            language = self.source_language
        if language in self.body_minutes:
            return Reading(language, "", self.minutes or self.body_minutes[language])
        return Reading(language, urls.get(language, ""), self.minutes)


class LiveTagging(Record):
    """An index from a tag to the live articles that have it."""

    article = models.ForeignKey(LiveArticle, models.CASCADE, "taggings")
    tag = models.ForeignKey(Tag, models.PROTECT, "live_taggings")

    @property
    def item(self) -> Article:
        return self.article.item
