"""The screens of articles, categories, tags and authors."""

import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet, Value
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from articles.actions.items import ItemT
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import Actor
from articles.admin.base import ItemAdmin
from articles.admin.filters import (
    ShortRelatedFilter,
    StatusFilter,
    TagFilter,
    UntranslatedFilter,
    filtered_link,
)
from articles.admin.publishable import PublishableAdmin
from articles.models import Article, Author, Category, Tag
from articles.models.content import without_bodies


class ArticleAdmin(PublishableAdmin[Article]):
    form_template = "admin/article/form.html"
    frame_template = "admin/article/base.html"
    list_display = ["link", "badge", "category", "languages", "edited", "dated"]
    list_filter = [
        StatusFilter,
        ("category", ShortRelatedFilter),
        TagFilter,
        ("author", ShortRelatedFilter),
        UntranslatedFilter,
    ]
    list_select_related = ["category", "live"]
    search_fields = ["url"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Article]:
        return without_bodies(super().get_queryset(request))

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Article | None:
        # Its own page needs the text that lists leave out: one query, not one for each column.
        found = super().get_object(request, object_id, from_field)
        return Article.objects.filter(pk=found.pk).first() if found else None

    # Databases disagree on where an empty date sorts.
    @admin.display(description=_("Date"), ordering=Coalesce("date", Value(datetime.date.min)))
    def dated(self, item: Article) -> str:
        return date_format(item.date) if item.date else ""

    def autosaves(self, item: Article) -> bool:
        return True

    def publish(self, actor: Actor, item: Article) -> object:
        return publish_articles(actor, [item])

    def unpublish(self, actor: Actor, item: Article) -> object:
        return unpublish_article(actor, item)


class LabelAdmin(ItemAdmin[ItemT]):
    """For what articles are filed under."""

    list_display = ["link", "slug", "article_count"]
    # The relation that has a row for each of its articles.
    counted = "articles"

    def get_queryset(self, request: HttpRequest) -> QuerySet[ItemT]:
        rows: QuerySet[ItemT] = super().get_queryset(request)
        rows = rows.annotate(article_count=Count(self.counted))
        # A query that counts drops the model's own ordering.
        return rows.order_by(*self.opts.ordering or ())

    @admin.display(description=_("Articles"), ordering="article_count")
    def article_count(self, item: Any) -> str:
        count = item.article_count
        text = ngettext("%(count)s article", "%(count)s articles", count) % {"count": count}
        return filtered_link("admin:articles_article_changelist", item, text)


class CategoryAdmin(LabelAdmin[Category]):
    pass


class TagAdmin(LabelAdmin[Tag]):
    counted = "taggings"


class AuthorAdmin(LabelAdmin[Author]):
    pass
