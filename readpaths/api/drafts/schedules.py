"""What is to happen to a path or an article later. A publish or unpublish with `at` sets it."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.schedule import cancel_schedule
from articles.models import Article
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.publication import SCHEDULE, ScheduleSerializer
from readpaths.models import Path


class TimetableSerializer(Shape):
    scheduled = ScheduleSerializer(many=True, help_text="The soonest first.")

    example = {"scheduled": [SCHEDULE]}


class Schedules(EditingItems[Any]):
    verb = "publish"

    @extend_schema(summary="See what is scheduled", responses=TimetableSerializer)
    @action(detail=True)
    def schedule(self, request: Request, slug: str) -> Response:
        item = self.find()
        return self.answer(TimetableSerializer({"scheduled": item.schedules}).data, item)

    @extend_schema(summary="Cancel all that is scheduled", responses={204: None})
    @schedule.mapping.delete
    def cancel_schedules(self, request: Request, slug: str) -> Response:
        with self.writing() as item:
            for schedule in item.schedules:
                cancel_schedule(self.actor, item, schedule.pk)
        return Response(status=204)

    @extend_schema(
        summary="Cancel one schedule",
        parameters=[OpenApiParameter("id", int, "path")],
        responses={204: None},
    )
    @action(["DELETE"], detail=True, url_path="schedule/(?P<id>[0-9]{1,18})")
    def cancel_schedule(self, request: Request, slug: str, id: str) -> Response:
        with self.writing() as item:
            cancel_schedule(self.actor, item, int(id))
        return Response(status=204)


class PathSchedules(Schedules):
    model = Path


class ArticleSchedules(Schedules):
    model = Article
