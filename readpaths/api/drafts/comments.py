"""Threads of comments on drafts."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Verb
from articles.errors import Missing, invalid
from articles.models import Article, Publishable
from readpaths.actions import comments
from readpaths.api.drafts.base import Editing, require_item
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.strict import Body, Text
from readpaths.models import Comment, Path, Thread
from readpaths.models.comments import no_such_comment
from readpaths.upkeep.comments import PlacedThread, find_thread, placed, visible_threads

_ID = OpenApiParameter("id", int, "path", description="Of the thread.")
_MODELS: dict[str, type[Publishable]] = {"path": Path, "article": Article}
_SLUG = "Its draft's slug."
_PART = "The id of one of the path's stages or steps."


def _optional(help_text: str) -> Text:
    return Text(required=False, allow_null=True, allow_blank=True, help_text=help_text)


class DraftReplyInput(Body):
    text = Text(help_text="Plain text, not Markdown.")

    example = {"text": "Moved to the end."}


class DraftThreadInput(DraftReplyInput):
    """Name one of `path` and `article`."""

    path = _optional(_SLUG)
    article = _optional(_SLUG)
    part = _optional(_PART)
    language = _optional("Of the text that it is about. By default the source language.")
    quote = _optional("A passage of the article's body, as Markdown or as readers see it.")
    before = _optional("The text right before `quote`, to tell it from others like it.")
    after = _optional("The text right after `quote`.")

    example = {"path": "bread", "text": "Does this need a stage on ovens?"}


class DraftResolveInput(Body):
    seen = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=2**63 - 1,
        help_text="The id of the last comment that you read. A later one by someone else is a 409.",
    )

    example = {"seen": 1}


class DraftComment(Shape):
    id = serializers.IntegerField()
    by = serializers.CharField(help_text="A guest's name is whatever they typed.")
    guest = serializers.BooleanField(help_text="It came through a share link.")
    at = serializers.DateTimeField()
    text = serializers.CharField(help_text="Plain text: escape it.")

    example = {"id": 1, "by": "editor", "guest": False, "at": "2030-01-01T09:00:00Z"}
    example |= {"text": DraftThreadInput.example["text"]}


class DraftThread(Shape):
    id = serializers.IntegerField()
    on = serializers.CharField(help_text="`path`, `stage`, `step`, `article` or `passage`.")
    path = serializers.CharField(allow_null=True, help_text=_SLUG)
    article = serializers.CharField(allow_null=True, help_text=_SLUG)
    part = serializers.UUIDField(allow_null=True, help_text=_PART)
    number = serializers.IntegerField(allow_null=True, help_text="Of that stage or step, today.")
    title = serializers.CharField(help_text="Of its stage, step or item.")
    language = serializers.CharField()
    quote = serializers.CharField(allow_null=True, help_text="As it was selected.")
    start = serializers.IntegerField(
        allow_null=True, help_text="Where the passage now begins in the body, in code points."
    )
    end = serializers.IntegerField(allow_null=True)
    gone = serializers.BooleanField(help_text="Its stage, step or passage has been removed.")
    shared = serializers.BooleanField(help_text="Whoever holds its share link sees all of it.")
    resolved_by = serializers.CharField(allow_null=True)
    resolved_at = serializers.DateTimeField(allow_null=True)
    comments = DraftComment(many=True, help_text="Oldest first.")

    example = {
        "id": 1,
        "on": "path",
        "path": "bread",
        "title": "Bread",
        "language": "en",
        **dict.fromkeys(("article", "part", "number", "quote", "start", "end")),
        **dict.fromkeys(("resolved_by", "resolved_at")),
        "gone": False,
        "shared": False,
        "comments": [DraftComment.example],
    }


class DraftThreadFilter(serializers.Serializer[Any]):
    path = serializers.CharField(required=False, help_text=_SLUG)
    article = serializers.CharField(required=False, help_text=_SLUG)
    part = serializers.UUIDField(required=False, help_text=_PART)
    language = serializers.CharField(required=False)
    status = serializers.RegexField(
        "^(open|resolved)$", required=False, help_text="`open` or `resolved`."
    )


class Comments(Editing):
    """Whoever may see a draft may read its comments. They are never published."""

    model = Comment
    lookup_field = "id"
    lookup_value_regex = "[0-9]{1,18}"

    def require(self, verb: Verb) -> None:
        """The actions say who may resolve or delete which."""
        if not self.actor.may_see(Article):
            self.actor.require_view(Path)
        if verb != "view" and not (verb == "delete" and self.actor.may("delete", Comment)):
            self.actor.require("add", Comment)

    @extend_schema(
        summary="List the threads, newest first",
        parameters=[DraftThreadFilter],
        responses=DraftThread(many=True),
    )
    def list(self, request: Request) -> Response:
        asked, threads = query_in(request, DraftThreadFilter), visible_threads(self.actor)
        if status := asked.pop("status", None):
            threads = threads.filter(resolved_at__isnull=status == "open")
        tests = {f"{key}__slug" if key in _MODELS else key: str(asked[key]) for key in asked}
        newest = threads.filter(**tests).order_by("-pk").prefetch_related("comments")
        return self.answer_page([*map(_document, placed(self.paginate_queryset(newest) or ()))])

    @extend_schema(summary="Start a thread", request=DraftThreadInput, responses={201: DraftThread})
    def create(self, request: Request) -> Response:
        given = {key: value for key, value in DraftThreadInput.read(request.data).items() if value}
        with transaction.atomic():
            thread = comments.start_thread(self.actor, self._take_item(given), **given)
            return self._answer(thread, created_at=f"{request.path}{thread.pk}/")

    @extend_schema(summary="Read a thread", parameters=[_ID], responses=DraftThread)
    def retrieve(self, request: Request, id: str) -> Response:
        return self._answer(self._find())

    @extend_schema(
        summary="Delete a thread with all its comments", parameters=[_ID], responses={204: None}
    )
    def destroy(self, request: Request, id: str) -> Response:
        comments.delete_thread(self.actor, self._find())
        return Response(status=204)

    @extend_schema(
        summary="Reply, which reopens a resolved thread",
        parameters=[_ID],
        request=DraftReplyInput,
        responses=DraftThread,
    )
    @action(["POST"], detail=True)
    def reply(self, request: Request, id: str) -> Response:
        thread, text = self._find(), DraftReplyInput.read(request.data)["text"]
        with transaction.atomic():
            comments.reply(self.actor, thread, text)
            return self._answer(self._find())

    @extend_schema(
        summary="Resolve a thread",
        parameters=[_ID],
        request=DraftResolveInput,
        responses=DraftThread,
    )
    @action(["POST"], detail=True)
    def resolve(self, request: Request, id: str) -> Response:
        thread, given = self._find(), DraftResolveInput.read(request.data)
        return self._answer(comments.resolve(self.actor, thread, **given))

    @extend_schema(summary="Reopen a thread", parameters=[_ID], request=None, responses=DraftThread)
    @action(["POST"], detail=True)
    def reopen(self, request: Request, id: str) -> Response:
        thread = self._find()
        Body.read(request.data)
        return self._answer(comments.reopen(self.actor, thread))

    @extend_schema(
        summary="Delete one comment. The thread goes with its last.",
        parameters=[_ID, OpenApiParameter("comment", int, "path")],
        responses={204: None},
    )
    @action(["DELETE"], detail=True, url_path="comments/(?P<comment>[0-9]{1,18})", verb="delete")
    def delete_one(self, request: Request, id: str, comment: str) -> Response:
        if not (found := self._find().comments.filter(pk=comment).first()):
            raise no_such_comment()
        comments.delete_comment(self.actor, found)
        return Response(status=204)

    def _find(self) -> Thread:
        return find_thread(self.actor, int(self.kwargs["id"]))

    def _take_item(self, given: dict[str, Any]) -> Publishable:
        if len(kinds := _MODELS.keys() & given) != 1:
            raise invalid("", "Name exactly one of `path` and `article`.")
        [kind] = kinds
        self.actor.require_view(_MODELS[kind])
        try:
            return require_item(_MODELS[kind], given.pop(kind))
        except Missing as error:
            raise invalid(f"/{kind}", str(error)) from error

    def _answer(self, thread: Thread, created_at: str = "") -> Response:
        if not (found := placed([thread])):
            raise no_such_comment()
        return self.answer(_document(found[0]), created_at=created_at)


def _document(found: PlacedThread) -> dict[str, Any]:
    thread, (start, end) = found.thread, found.span or (None, None)
    said = [
        {"id": c.pk, "by": c.name, "guest": c.is_guest, "at": c.created_at, "text": c.text}
        for c in found.comments
    ]
    document = dict.fromkeys(_MODELS) | {
        "id": thread.pk,
        "on": found.kind,
        found.item.kind(): found.item.slug,
        "part": thread.part or None,
        "number": found.number,
        "title": found.title,
        "language": thread.language,
        "quote": thread.quote or None,
        "start": start,
        "end": end,
        "gone": found.is_gone,
        "shared": bool(thread.link_token),
        "resolved_by": thread.resolved_by or None,
        "resolved_at": thread.resolved_at,
        "comments": said,
    }
    return dict(DraftThread(document).data)
