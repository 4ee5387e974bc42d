"""Lists, creates, reads, changes and deletes articles, guides, categories, tags and authors."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.items import ItemT, delete
from articles.actors import Actor
from articles.errors import InUse
from articles.models import Author, Category, Item, Tag
from readpaths.actions.documents.items import create_from, update_from
from readpaths.actions.documents.shape import Document
from readpaths.api import problems
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_input import DraftSearch, object_in, query_in
from readpaths.api.drafts.item_shapes import input_of, output_of
from readpaths.exchange.export import item_document

ViewT = TypeVar("ViewT", bound=type["Items[Any]"])

APPLIES = "What is absent is left alone, in a field or a language, and `null` clears it."


class DraftItemUser(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="Such as `path` or `article`.")
    slug = serializers.CharField()
    title = serializers.CharField()


class DraftItemInUse(problems.ProblemSerializer):
    """A refusal to delete, with some of the users of the item that this token may see."""

    used_by = DraftItemUser(many=True)


def described_users(actor: Actor, users: Sequence[Item]) -> list[Document]:
    """Those that the actor may see. The site has no slug."""
    return [
        {"kind": user.kind(), "slug": getattr(user, "slug", ""), "title": str(user)}
        for user in users
        if actor.may("view", type(user))
    ]


def in_use(actor: Actor, thing: object, refusal: InUse) -> Response:
    users = described_users(actor, refusal.users)
    hidden = f"“{thing}” is used by something that this token may not see."
    problem = problems.document(409, str(refusal) if len(users) == len(refusal.users) else hidden)
    return Response(problem | {"used_by": users}, 409, content_type=problems.MEDIA_TYPE)


class Items(EditingItems[ItemT]):
    filters: type[DraftSearch] = DraftSearch

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.matching(query_in(request, self.filters))) or ()
        self.model.load_lists(page)
        return self.answer(self.get_paginated_response([self.summary(row) for row in page]).data)

    def create(self, request: Request) -> Response:
        item = create_from(self.actor, self.model, self.sent(None))
        url = reverse(f"api:{self.basename}-detail", args=[item.serializable_value("slug")])
        return self.answer(self.document(item), item, created_at=url)

    def retrieve(self, request: Request, slug: str) -> Response:
        item = self.find()
        return self.answer(self.document(item), item)

    def update(self, request: Request, slug: str) -> Response:
        with self.writing(needs_match=request.method == "PUT") as item:
            stored = update_from(self.actor, item, self.sent(item))
            return self.answer(self.document(stored), stored)

    def partial_update(self, request: Request, slug: str) -> Response:
        return self.update(request, slug)

    def destroy(self, request: Request, slug: str) -> Response:
        with self.writing() as item:
            try:
                delete(self.actor, item)
            except InUse as refusal:
                return self.in_use(item, refusal)
        return Response(status=204)

    def in_use(self, item: ItemT, refusal: InUse) -> Response:
        return in_use(self.actor, item, refusal)

    def matching(self, query: Document) -> QuerySet[Any]:
        rows = self.model._default_manager.all()
        return (
            rows.filter(self.model.containing(query["search"], "slug"))
            if "search" in query
            else rows
        )

    def sent(self, item: ItemT | None) -> Document:
        return object_in(self.request)

    def document(self, item: ItemT) -> Document:
        return item_document(item)

    def summary(self, item: ItemT) -> Document:
        return self.document(item)


def described(order: str) -> Callable[[ViewT], ViewT]:
    """Gives a view's six routes their place in OpenAPI. `order` says how its list is sorted."""

    def describe(view: ViewT) -> ViewT:
        model: Any = vars(view)["model"]
        kind, sent, stored = model.kind(), input_of(model), output_of(model)
        in_use = OpenApiResponse(DraftItemInUse, "It is live, scheduled or in use.")
        change = {"request": sent, "responses": stored, "description": APPLIES}
        routes: dict[str, dict[str, Any]] = {
            "list": {
                "summary": f"List the {model._meta.verbose_name_plural}, {order}",
                "parameters": [view.filters],
                "responses": output_of(model, listed=True)(many=True),
            },
            "create": {"summary": f"Add one {kind}", "request": sent, "responses": {201: stored}},
            "retrieve": {"summary": f"Read the {kind}", "responses": stored},
            "update": {"summary": f"Store the {kind}, if it is as you last saw it", **change},
            "partial_update": {"summary": f"Change parts of the {kind}", **change},
            "destroy": {
                "summary": f"Delete the {kind}",
                "responses": {204: None, (409, problems.MEDIA_TYPE): in_use},
            },
        }
        schemas = {name: extend_schema(**facts) for name, facts in routes.items()}
        return extend_schema_view(**schemas)(view)

    return describe


@described("by slug")
class Categories(Items[Category]):
    """A category has no draft: readers see a change at once."""

    model = Category


@described("by slug")
class Tags(Items[Tag]):
    """A tag has no draft: readers see a change at once."""

    model = Tag


@described("by name")
class Authors(Items[Author]):
    """An author has no draft: readers see a change at once."""

    model = Author
