"""Where a path or an article stands: what is live, what is scheduled, and what still waits."""

from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from articles.languages import on_site
from articles.models import Publishable, Schedule, Status
from articles.publishing.snapshots import languages_of
from readpaths.actions.publish import pending_articles
from readpaths.api.drafts.item_shapes import Shape
from readpaths.upkeep.concerns import Code

SCHEDULE = {
    "id": 7,
    "action": "publish",
    "at": "2030-01-31T02:00:00Z",
    "languages": ["id"],
    "articles": ["flour"],
    "by": "editor",
    "problem": "",
}
PUBLICATION: dict[str, Any] = {
    "slug": "bread",
    "status": "changed",
    "live": {
        "slug": "bread",
        "languages": ["en"],
        "revision": 3,
        "updated_at": "2030-01-30T08:00:00Z",
    },
    "scheduled": [SCHEDULE],
    "pending_articles": [{"slug": "flour", "status": "changed", "goes_by_default": True}],
    "ready": None,
}
CONCERN = {
    "code": "missing_notes",
    "detail": "1 step has no note.",
    "places": [
        {
            "pointer": "/stages/0/steps/1",
            "id": "7d9c1f0e-5b1a-4c53-9a55-0c6f3f1b2a44",
            "article": "flour",
            "url": None,
            "field": None,
            "language": None,
        }
    ],
}


def strings(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class ScheduleSerializer(Shape):
    id = serializers.IntegerField()
    action = serializers.ChoiceField(Schedule.Action.choices)
    at = serializers.DateTimeField()
    languages = strings("Empty for an unpublish.")
    articles = serializers.SerializerMethodField(help_text="The slugs of those that go along.")
    by = serializers.CharField(source="actor_name")
    problem = serializers.CharField(help_text="Why it could not take effect. Empty while it waits.")

    example = SCHEDULE

    def get_articles(self, schedule: Schedule) -> list[str]:
        return list(schedule.companions.order_by("pk").values_list("article__slug", flat=True))


class LiveVersionSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(help_text="Its slug in the public API. The draft's may differ.")
    languages = serializers.SerializerMethodField(help_text="Those in which any text is live.")
    revision = serializers.IntegerField(source="revision.number")
    updated_at = serializers.DateTimeField()

    def get_languages(self, row: Any) -> list[str]:
        return on_site(languages_of(row.revision.content))


class PendingArticleSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="article.slug")
    status = serializers.ChoiceField(Status.choices, source="article.status")
    goes_by_default = serializers.BooleanField(help_text="If a publish has no `articles`.")


class ReadyMarkSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField(source="ready_at")
    by = serializers.CharField(source="ready_by")


class ConcernPlaceSerializer(serializers.Serializer[Any]):
    pointer = serializers.CharField(help_text="A JSON pointer into the item's draft.")
    id = serializers.UUIDField(allow_null=True, help_text="Of the stage or the step.")
    article = serializers.CharField(allow_null=True, help_text="The slug of the step's article.")
    url = serializers.CharField(allow_null=True, help_text="Of the link or the image.")
    field = serializers.CharField(allow_null=True, help_text="The text that has the `url`.")
    language = serializers.CharField(allow_null=True, help_text="Of that text.")
    later_step = serializers.IntegerField(
        required=False, help_text="Only for `forward_links`: the number of the step linked to."
    )
    thread = serializers.IntegerField(required=False, help_text="Only for `open_comments`: its id.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {key: value for key, value in shown.items() if value or self.fields[key].required}


class ConcernSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text=f"One of {', '.join(Code)}. More may be added.")
    detail = serializers.CharField()
    places = ConcernPlaceSerializer(many=True)


class PublicationSerializer(Shape):
    slug = serializers.CharField()
    status = serializers.ChoiceField(Status.choices)
    live = LiveVersionSerializer(allow_null=True, help_text="What readers see.")
    scheduled = ScheduleSerializer(many=True, help_text="The soonest first.")
    pending_articles = PendingArticleSerializer(
        many=True, help_text="A path's articles that have something unpublished."
    )
    ready = ReadyMarkSerializer(allow_null=True, help_text="Who marked it as ready for review.")

    example = PUBLICATION


class OutcomeSerializer(PublicationSerializer):
    cancelled = strings("A sentence on each schedule that this request cancelled or narrowed.")

    example = PUBLICATION | {"cancelled": []}


class PublishedSerializer(OutcomeSerializer):
    concerns = ConcernSerializer(many=True, help_text="What may be worth mending.")

    example = OutcomeSerializer.example | {"concerns": [CONCERN]}


class RestoredSerializer(PublicationSerializer):
    warnings = strings("A sentence on each thing that could not come back.")

    example = PUBLICATION | {"warnings": []}


def publication(item: Publishable, **more: Sequence[object]) -> dict[str, object]:
    """What the serializers above take. Actions work on their own copy, so this reads it again."""
    item.refresh_from_db()
    return {
        "slug": item.slug,
        "status": item.status,
        "live": getattr(item, "live", None),
        "scheduled": item.schedules,
        "pending_articles": pending_articles(item),
        "ready": item if item.ready_at else None,
        **more,
    }
