"""What link checks found, starting a check, and adopting or dismissing a finding."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Actor, Verb
from articles.errors import Missing, invalid
from readpaths import live
from readpaths.actions import mending
from readpaths.api.drafts.base import Editing, require_item
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.publication import strings
from readpaths.api.drafts.strict import Body, Text
from readpaths.jobs.link_checks import check_soon, is_checking
from readpaths.models import Link, Path, Verdict
from readpaths.upkeep import findings

PATH = "A path's slug, for only its links and those of its articles."
ID = OpenApiParameter("id", str, "path", description="A finding's `id`.")
OLD, NEW = "https://example.org/flour", "https://example.org/baking/flour"
STATUSES = [each.value for each in Verdict if each != Verdict.OK]


@extend_schema_field({"type": "string", "enum": STATUSES}, component_name="FindingStatus")
class StatusField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(STATUSES, **options)


class LinkCheckQuery(serializers.Serializer[Any]):
    path = serializers.CharField(required=False, allow_blank=True, help_text=PATH)


class FindingQuery(LinkCheckQuery):
    status = serializers.ChoiceField(
        findings.Group.values, required=False, help_text="By default, all but the dismissed."
    )


class LinkHolderSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`path` or `article`.")
    slug = serializers.CharField()
    title = serializers.CharField(source="__str__")


class LinkPlaceSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(source="item.kind", help_text="`path` or `article`.")
    slug = serializers.CharField(source="item.slug")
    title = serializers.CharField(source="item")
    part = serializers.CharField(
        source="part_id", help_text="The id of a stage or a step. Empty for the item's own fields."
    )
    field = serializers.CharField()
    language = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # A keyword, so no attribute can have that name.
        versions = serializers.ListField(
            child=serializers.CharField(), source="versions", help_text="`draft`, `live` or both."
        )
        return super().get_fields() | {"in": versions}


class AddressField(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return live.absolute(value) or None


FLOUR = {"kind": "article", "slug": "flour", "title": "Flour"}
PLACE = {**FLOUR, "part": "", "field": "url", "language": "en", "in": ["draft", "live"]}


class FindingSerializer(Shape):
    id = serializers.CharField(source="link.key")
    url = AddressField(source="link.url")
    status = StatusField(source="link.status")
    explanation = serializers.CharField(source="link.explanation")
    moved_to = AddressField(source="link.moved_to", allow_null=True)
    checked_at = serializers.DateTimeField(source="link.checked_at")
    since = serializers.DateTimeField(source="link.since", help_text="When it got this status.")
    dismissed = serializers.BooleanField(source="is_dismissed")
    places = LinkPlaceSerializer(many=True)

    example = {
        "id": Link.key_of(OLD),
        "url": OLD,
        "status": "moved",
        "explanation": "It redirects permanently to another address.",
        "moved_to": NEW,
        "checked_at": "2030-01-31T09:00:00Z",
        "since": "2030-01-24T09:00:00Z",
        "dismissed": False,
        "places": [PLACE],
    }


class LinkCheckRequestSerializer(Body):
    path = Text(required=False, help_text=PATH)

    example = {"path": "bread"}


class LinkCheckSerializer(Shape):
    is_checking = serializers.BooleanField(help_text="Also while it waits for the job worker.")
    checked_at = serializers.DateTimeField(allow_null=True, help_text="Of the latest link.")
    unchecked = serializers.IntegerField(help_text="How many links have never been checked.")

    example = {"is_checking": True, "checked_at": "2030-01-31T09:00:00Z", "unchecked": 2}


class AdoptSerializer(Body):
    moved_to = Text(help_text="As you saw it. If a check has changed it since, the answer is 409.")

    example = {"moved_to": NEW}


class AdoptionSerializer(Shape):
    changed = LinkHolderSerializer(many=True, help_text="The drafts that have the new address.")
    warnings = strings("Where the old address is left, and which articles now share an address.")

    example = {"changed": [FLOUR], "warnings": []}


class DismissSerializer(Body):
    status = StatusField(required=False, help_text="As you saw it, to get 409 if it has changed.")

    example = {"status": "unknown"}


class Links(Editing):
    lookup_field = "id"

    def require(self, verb: Verb) -> None:
        # Findings are for those who could mend them, even if this token only reads.
        mending.require_may_mend(Actor(self.actor.user) if verb == "view" else self.actor)

    @extend_schema(
        summary="List the links that are gone, moved or unknown, in that order",
        parameters=[FindingQuery],
        responses=FindingSerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        query = query_in(request, FindingQuery)
        mentions = findings.mentions_in(self.actor, self._path(query.get("path")))
        page = self.paginate_queryset(findings.links_of(mentions, query.get("status", ""))) or []
        found = findings.with_places(page, mentions)
        return self.answer_page(FindingSerializer(found, many=True).data)

    @extend_schema(
        summary="Start a check of the links",
        request=LinkCheckRequestSerializer,
        responses={202: LinkCheckSerializer},
    )
    @action(["POST"], detail=False)
    def check(self, request: Request) -> Response:
        path = self._path(LinkCheckRequestSerializer.read(request.data).get("path"))
        check_soon(self.actor, path)
        return Response(self._progress(path), 202)

    @extend_schema(
        summary="See whether a check is running",
        parameters=[LinkCheckQuery],
        responses=LinkCheckSerializer,
    )
    @check.mapping.get
    def check_progress(self, request: Request) -> Response:
        path = self._path(query_in(request, LinkCheckQuery).get("path"))
        return self.answer(self._progress(path))

    @extend_schema(
        summary="Put a moved link's new address in every draft that has the link",
        parameters=[ID],
        request=AdoptSerializer,
        responses=AdoptionSerializer,
    )
    @action(["POST"], detail=True)
    def adopt(self, request: Request, id: str) -> Response:
        adoption = mending.adopt(self.actor, id, AdoptSerializer.read(request.data)["moved_to"])
        return self.answer(AdoptionSerializer(adoption).data)

    @extend_schema(
        summary="Dismiss a finding until its status changes",
        parameters=[ID],
        request=DismissSerializer,
        responses={204: None},
    )
    @action(["POST"], detail=True)
    def dismiss(self, request: Request, id: str) -> Response:
        mending.dismiss(self.actor, id, DismissSerializer.read(request.data).get("status"))
        return Response(status=204)

    @extend_schema(summary="Take back a dismissal", parameters=[ID], responses={204: None})
    @dismiss.mapping.delete
    def undismiss(self, request: Request, id: str) -> Response:
        mending.undismiss(self.actor, id)
        return Response(status=204)

    def _path(self, slug: str | None) -> Path | None:
        if slug is None:
            return None
        self.actor.require_view(Path)
        try:
            return require_item(Path, slug)
        except Missing as error:
            raise invalid("/path", str(error)) from error

    def _progress(self, path: Path | None) -> object:
        coverage = findings.coverage(findings.mentions_in(self.actor, path))
        return LinkCheckSerializer({"is_checking": is_checking(path), **coverage._asdict()}).data
