"""Publishes and unpublishes, now or later, and keeps the marks that go with that."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.items import lock_all
from articles.actions.withdraw import withdraw_language
from articles.errors import Invalid, Problem, invalid
from articles.models import Article, Publishable
from articles.publishing.pointer import chosen_languages
from articles.publishing.schedules import cancellations
from readpaths.actions.publish import (
    articles_going_along,
    hand_over,
    mark_reviewed,
    publish,
    unpublish,
)
from readpaths.actions.restore import discard_changes
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.etags import require_articles_match
from readpaths.api.drafts.publication import (
    CONCERN,
    PUBLICATION,
    ConcernSerializer,
    OutcomeSerializer,
    PublicationSerializer,
    PublishedSerializer,
    RestoredSerializer,
    publication,
)
from readpaths.api.drafts.revisions import CHANGE, ChangeSerializer
from readpaths.api.drafts.strict import Body, Moment, Text
from readpaths.history import unpublished_changes
from readpaths.models import Path
from readpaths.upkeep.concerns import concerns

MOST_NAMED = 2000


def names(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=Text(), required=False, max_length=MOST_NAMED, help_text=help_text, **options
    )


class PublishSerializer(Body):
    languages = names("By default all, but for those that were withdrawn.", min_length=1)
    articles = names("For a path: the slugs of the articles to go along, instead of the default.")
    at = Moment(required=False, help_text="Publishes the draft as it is now, at this later time.")

    example = {"languages": ["en", "id"]}


class UnpublishSerializer(Body):
    languages = names("Withdraws just these, and leaves the rest live.", min_length=1)
    articles = names("For a path: the slugs of its articles to treat alike. By default none.")
    at = Moment(required=False, help_text="A later time. It cannot be sent with `languages`.")

    example = {"languages": ["id"]}


class StandingSerializer(PublicationSerializer):
    changes = ChangeSerializer(many=True, help_text="How the draft differs from what is live.")
    concerns = ConcernSerializer(many=True, help_text="For a publish with no body.")

    example = PUBLICATION | {"changes": [CHANGE], "concerns": [CONCERN]}


class Publishing(EditingItems[Any]):
    @extend_schema(summary="See what is live, scheduled and changed", responses=StandingSerializer)
    @action(detail=True)
    def status(self, request: Request, slug: str) -> Response:
        item = self.find()
        found = concerns(item, articles_going_along(item, None, None))
        standing = publication(item, changes=unpublished_changes(item), concerns=found)
        return self.answer(StandingSerializer(standing).data, item)

    @extend_schema(
        summary="Publish, now or later", request=PublishSerializer, responses=PublishedSerializer
    )
    @action(["POST"], detail=True, verb="publish")
    def publish(self, request: Request, slug: str) -> Response:
        with self.writing() as item, cancellations() as cancelled:
            body = PublishSerializer.read(request.data)
            languages, at = body.get("languages"), body.get("at")
            along = articles_going_along(item, languages, _articles(item, body.get("articles")))
            if tags := request.headers.get("If-Match"):
                require_articles_match(tags, lock_all(Article, (each.pk for each in along)))
            publish(self.actor, item, languages, along, at=at)
            # Those that went along just now are live, and no longer differ from their drafts.
            found = concerns(item, along if at else [])
            return self.standing(PublishedSerializer, item, cancelled=cancelled, concerns=found)

    @extend_schema(
        summary="Unpublish, now or later, or withdraw languages",
        request=UnpublishSerializer,
        responses=OutcomeSerializer,
    )
    @action(["POST"], detail=True, verb="publish")
    def unpublish(self, request: Request, slug: str) -> Response:
        with self.writing() as item, cancellations() as cancelled:
            body = UnpublishSerializer.read(request.data)
            if "at" in body and "languages" in body:
                raise invalid("/at", "Withdrawing a language cannot be scheduled.")
            along = _articles(item, body.get("articles")) or []
            for each in dict.fromkeys([item, *along]):
                if "languages" in body:
                    for code in chosen_languages(body["languages"]):
                        withdraw_language(self.actor, each, code)
                else:
                    unpublish(self.actor, each, body.get("at"))
            return self.standing(OutcomeSerializer, item, cancelled=cancelled)

    @extend_schema(
        summary="Put what is live back into the draft", request=None, responses=RestoredSerializer
    )
    @action(["POST"], detail=True)
    def discard(self, request: Request, slug: str) -> Response:
        with self.writing() as item:
            Body.read(request.data)
            warnings = discard_changes(self.actor, item).warnings
            return self.standing(RestoredSerializer, item, warnings=warnings)

    @extend_schema(
        summary="Mark as ready for review", request=None, responses=PublicationSerializer
    )
    @action(["POST"], detail=True)
    def ready(self, request: Request, slug: str) -> Response:
        with self.writing() as item:
            Body.read(request.data)
            return self.standing(PublicationSerializer, hand_over(self.actor, item))

    @extend_schema(summary="Take back the mark of ready for review", responses={204: None})
    @ready.mapping.delete
    def not_ready(self, request: Request, slug: str) -> Response:
        with self.writing() as item:
            hand_over(self.actor, item, ready=False)
        return Response(status=204)

    def standing(self, shape: type[PublicationSerializer], item: Any, **more: Any) -> Response:
        return self.answer(shape(publication(item, **more)).data, item)


class ArticlePublishing(Publishing):
    model = Article


class PathPublishing(Publishing):
    model = Path

    @extend_schema(
        summary="Publish today as the date of review, and nothing else",
        request=None,
        responses=PublicationSerializer,
    )
    @action(["POST"], detail=True, verb="publish")
    def reviewed(self, request: Request, slug: str) -> Response:
        with self.writing() as path:
            Body.read(request.data)
            return self.standing(PublicationSerializer, mark_reviewed(self.actor, path))


def _articles(item: Publishable, slugs: list[str] | None) -> list[Article] | None:
    """Those of the path that `slugs` names. None, for no list at all, asks for the default."""
    if not slugs:
        return None if slugs is None else []
    if not isinstance(item, Path):
        raise invalid("/articles", "Only a path takes articles along.")
    found = Article.objects.in_bulk(slugs, field_name="slug")
    unknown = [
        Problem(f"/articles/{index}", f"There is no article “{slug}”.")
        for index, slug in enumerate(slugs)
        if slug not in found
    ]
    if unknown:
        raise Invalid(*unknown)
    return articles_going_along(item, None, [found[slug] for slug in slugs])
