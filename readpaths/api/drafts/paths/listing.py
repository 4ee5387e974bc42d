"""The list of paths: enough of each to choose one by."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet
from rest_framework import serializers

from articles.models import Status
from readpaths.api.drafts.item_input import DraftSearch
from readpaths.exchange.export import texts_of
from readpaths.models import Path

LOOKUPS = {"status": "status", "guide": "guide__slug", "article": "stages__steps__article__slug"}
ORDERINGS = ["slug", "-slug", "updated_at", "-updated_at"]


class Filters(DraftSearch):
    status = serializers.ChoiceField(Status.values, required=False)
    guide = serializers.CharField(required=False, allow_blank=True, help_text="A guide's slug.")
    article = serializers.CharField(
        required=False, allow_blank=True, help_text="The slug of an article that it uses."
    )
    ordering = serializers.ChoiceField(ORDERINGS, default="slug")


def matching(filters: Mapping[str, str]) -> QuerySet[Path]:
    wanted = Q(**{lookup: filters[name] for name, lookup in LOOKUPS.items() if name in filters})
    if words := filters.get("search"):
        wanted &= Path.containing(words, "slug")
    # In a subquery, so that filtering by a step does not narrow the count of steps.
    paths = Path.objects.filter(pk__in=Path.objects.filter(wanted).values("pk"))
    counted = paths.select_related("guide").annotate(step_count=Count("stages__steps"))
    return counted.order_by(filters["ordering"], "pk")


def entry(path: Any) -> dict[str, object]:
    return {
        "slug": path.slug,
        "status": path.status,
        "source_language": path.source_language,
        "title": texts_of(path, path.source_language)["title"],
        "guide": path.guide and path.guide.slug,
        "step_count": path.step_count,
        "updated_at": path.updated_at,
    }
