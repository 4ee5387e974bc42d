"""The query parameters that narrow and order a list."""

import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django_filters.filters import CharFilter, IsoDateTimeFilter, OrderingFilter
from django_filters.rest_framework.filterset import FilterSet

from articles.languages import no_such_language, site_languages

Rows = QuerySet[Any]

COMMON_ORDERINGS = {name: name for name in ("slug", "published_at", "updated_at")}


def validate_language(code: str) -> None:
    if code not in site_languages():
        raise ValidationError(no_such_language(code))


def validate_storable_time(time: datetime.datetime) -> None:
    try:
        time.astimezone(datetime.UTC)
    except OverflowError:
        raise ValidationError("Enter a time within the years 1 to 9999.") from None


class ThroughSteps(CharFilter):
    """Matches in a subquery, so that a row which matches through many steps comes once."""

    def filter(self, qs: Rows, value: str) -> Rows:
        if not value:
            return qs
        return qs.filter(pk__in=qs.filter(**{self.field_name: value}).values("pk"))


class Ordering(OrderingFilter):
    """Empty values come last and ties go by id, so pages are alike on both databases."""

    def filter(self, qs: Rows, value: list[str] | None) -> Rows:
        names = [self.get_ordering_value(name) for name in value or () if name]
        keys = [
            F(name[1:]).desc(nulls_last=True) if name[0] == "-" else F(name).asc(nulls_last=True)
            for name in names
        ]
        return qs.order_by(*keys, "pk") if keys else qs


class BySlug(FilterSet):
    ordering = Ordering(fields=["slug"])


class Published(FilterSet):
    author = CharFilter("author__slug", help_text="An author's slug.")
    language = CharFilter(
        method="existing_in",
        validators=[validate_language],
        help_text="Only what exists in this language. `lang` chooses the language of the answer.",
    )
    updated_since = IsoDateTimeFilter(
        "updated_at",
        "gte",
        validators=[validate_storable_time],
        help_text="An ISO 8601 time or date. Write the + of an offset as %2B.",
    )

    def existing_in(self, rows: Rows, name: str, code: str) -> Rows:
        return rows.filter(languages__contains=f",{code},")


class Paths(Published):
    guide = CharFilter("guide__slug", help_text="A guide's slug.")
    category = ThroughSteps(
        "steps__article__live__category__slug", help_text="The category of any of its articles."
    )
    ordering = Ordering(fields=COMMON_ORDERINGS | {"reviewed_on": "reviewed_on"})


class Articles(Published):
    guide = ThroughSteps(
        "item__live_steps__path__guide__slug", help_text="A guide whose paths use it."
    )
    path = ThroughSteps("item__live_steps__path__slug", help_text="A path that uses it.")
    category = CharFilter("category__slug", help_text="A category's slug.")
    tag = CharFilter("taggings__tag__slug", help_text="A tag's slug.")
    ordering = Ordering(fields=COMMON_ORDERINGS | {"listed_on": "date"})
