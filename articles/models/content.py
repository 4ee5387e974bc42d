"""The rows that editors write: articles, and the categories, tags and authors that they share."""

from typing import TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from articles.languages import column, stored_languages
from articles.models.base import (
    Item,
    Publishable,
    list_field,
    picture_field,
    prose_field,
    slug_field,
    title_field,
)
from articles.models.record import Record
from articles.models.traits import declare

BODY_BYTES = 1024 * 1024
URL_LENGTH = 2000

_Row = TypeVar("_Row", bound=models.Model)


def validate_body_size(body: str) -> None:
    if len(body.encode()) > BODY_BYTES:
        raise ValidationError(_("A body can be at most 1 MB in each language."))


def validate_web_url(url: str) -> None:
    message = _("Enter a full address that starts with http:// or https://.")
    URLValidator(["http", "https"], message=message)(url)


class Category(Item):
    slug = slug_field()
    name = title_field(_("name"), heading="{}")

    name_field = "name"

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")
        ordering = ["slug"]

    @property
    def is_live(self) -> bool:
        return self.live_articles.exists()


class Tag(Item):
    slug = slug_field()
    name = title_field(_("name"), heading="{}")

    name_field = "name"

    class Meta:
        verbose_name = _("tag")
        verbose_name_plural = _("tags")
        ordering = ["slug"]

    @property
    def is_live(self) -> bool:
        return self.live_taggings.exists()


class Author(Item):
    slug = slug_field()
    name = title_field(_("name"), heading="{}", translated=False)
    url = models.CharField(
        _("website"), max_length=URL_LENGTH, blank=True, validators=[validate_web_url]
    )
    bio = prose_field(_("bio"))

    name_field = "name"

    class Meta:
        verbose_name = _("author")
        verbose_name_plural = _("authors")
        ordering = ["name", "slug"]

    @property
    def is_live(self) -> bool:
        # Every kind of live item names its author under a relation called live_….
        relations = (str(relation.get_accessor_name()) for relation in self._meta.related_objects)
        return any(getattr(self, name).exists() for name in relations if name.startswith("live_"))


class Article(Publishable):
    title = title_field(_("title"))
    summary = prose_field(_("summary"))
    body = declare(
        models.TextField(
            _("body"),
            blank=True,
            validators=[validate_body_size],
            help_text=_("In Markdown. With a body, the article is read on this site."),
        ),
        translated=True,
        markdown=True,
        searched=True,
        long=True,
    )
    url = declare(
        models.CharField(
            _("link"),
            max_length=URL_LENGTH,
            blank=True,
            validators=[validate_web_url],
            help_text=_("Where readers go when there is no body."),
        ),
        translated=True,
    )
    category = models.ForeignKey(
        Category, models.PROTECT, "articles", verbose_name=_("category"), null=True, blank=True
    )
    author = models.ForeignKey(
        Author, models.PROTECT, "articles", verbose_name=_("author"), null=True, blank=True
    )
    minutes = models.PositiveIntegerField(
        _("minutes to read"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text=_("Leave empty to work it out from the body."),
    )
    date = models.DateField(_("date"), null=True, blank=True)
    updated_on = models.DateField(
        _("updated on"),
        null=True,
        blank=True,
        help_text=_("Set it after a change that readers should know of."),
    )
    tags = list_field(_("tags"), Tag, _("Put a comma after each."), searched=True)
    cover = picture_field(_("cover"), _("Shown on its page, on cards and where it is shared."))

    class Meta:
        verbose_name = _("article")
        verbose_name_plural = _("articles")
        permissions = [("publish_article", "Can publish article")]
        indexes = [
            models.Index(fields=["-updated_at", "-id"], name="article_recent"),
            models.Index(fields=["status", "-updated_at", "-id"], name="article_status"),
            models.Index(fields=["category", "-updated_at", "-id"], name="article_category"),
            models.Index(fields=["author", "-updated_at", "-id"], name="article_author"),
        ]

    @property
    def is_hosted(self) -> bool:
        return bool(self.texts("body"))

    @property
    def is_placeholder(self) -> bool:
        return self.source_language not in self.texts("body") | self.texts("url")


def without_bodies(rows: models.QuerySet[_Row], through: str = "") -> models.QuerySet[_Row]:
    """A body can be a megabyte in each language. `through` leads to it, as "article__" does."""
    names = ["body", *(column("body", code) for code in stored_languages())]
    return rows.defer(*(through + name for name in names))


class ArticleLink(models.Model):
    """An index from `link_key(url)` to the drafts that have that URL in any language."""

    article = models.ForeignKey(Article, models.CASCADE, "links")
    key = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.key


class Tagging(Record):
    """An index from a tag to the drafts that have it."""

    item = models.ForeignKey(Article, models.CASCADE, "taggings")
    tag = models.ForeignKey(Tag, models.PROTECT, "taggings")
