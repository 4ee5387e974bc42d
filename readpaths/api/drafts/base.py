"""What the editing routes have in common: a token, permission before all else, and ETags."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Generic, cast

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils.cache import patch_cache_control
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from articles.actions.items import ItemT, lock
from articles.actions.values import UNSTORABLE
from articles.actors import Actor, Verb
from articles.errors import Missing
from articles.models import Item
from articles.publishing.version import lock_site
from readpaths import live
from readpaths.actions.tokens import actor_of
from readpaths.api.drafts import etags
from readpaths.api.drafts.authentication import BearerToken
from readpaths.api.drafts.parsing import MergePatch, StrictJSON, measure_body
from readpaths.api.schema import EditingSchema
from readpaths.faults.reading import one_moment
from readpaths.models import Token

READING = ("GET", "HEAD", "OPTIONS")
_RETURN = re.compile(r'(?:^|,)\s*return\s*=\s*"?([^\s",;]*)', re.IGNORECASE)


class Editing(GenericViewSet[Any]):
    """Checks the permission that the route needs on `model`, before it looks anything up."""

    authentication_classes = [BearerToken]
    parser_classes = [StrictJSON, MergePatch]
    filter_backends: Any = ()
    schema = EditingSchema()

    model: type[Model]
    # What a write needs, where that is not add, delete or change: `@action(verb="publish")`.
    verb: Verb | None = None
    actor: Actor

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        with ExitStack() as self._until_answered:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in READING:
            # Or a write between two queries could put a new ETag on an old document. Not sooner,
            # since the line above writes: it counts the request.
            self._until_answered.enter_context(one_moment())
        else:
            measure_body(request._request)

    @property
    def wants_no_body(self) -> bool:
        """Whether this is a write with `Prefer: return=minimal`. The first `return` counts."""
        asked = _RETURN.search(self.request.headers.get("Prefer", ""))
        return self.request.method not in READING and bool(asked and asked[1].lower() == "minimal")

    def check_permissions(self, request: Request) -> None:
        self.actor = actor_of(cast(Token, request.auth))
        if hasattr(self, str(request.method).lower()):
            self.require(self.needed_verb(request))

    def needed_verb(self, request: Request) -> Verb:
        if request.method in READING:
            return "view"
        usual: dict[str, Verb] = {"create": "add", "destroy": "delete"}
        return self.verb or usual.get(self.action, "change")

    def require(self, verb: Verb) -> None:
        self.actor.require(verb, self.model)
        # Every answer shows what it touched.
        self.actor.require_view(self.model)

    def options(self, request: Any, *args: Any, **kwargs: Any) -> Response:
        """Only `Allow`. DRF would describe the input from a serializer, and these have none."""
        return Response(status=204)

    def answer(self, data: object, item: Item | None = None, *, created_at: str = "") -> Response:
        """With the ETag of `item`. `created_at` is the URL of what was made, and makes it a 201."""
        if self.wants_no_body:
            headers = {"ETag": etags.etag(item, None)} if item else {}
        else:
            headers = {"ETag": etags.etag(item, data)}
        if created_at:
            return Response(data, 201, headers=headers | {"Location": live.absolute(created_at)})
        return Response(data, headers=headers)

    def answer_page(self, results: object) -> Response:
        """For what `paginate_queryset` gave."""
        return self.answer(self.get_paginated_response(results).data)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        patch_cache_control(response, private=True, no_cache=True)
        if self.wants_no_body and response.status_code < 300:
            response.data, response["Preference-Applied"] = None, "return=minimal"
            if response.status_code == 200:
                response.status_code = 204
        return super().finalize_response(request, response, *args, **kwargs)


class EditingItems(Editing, Generic[ItemT]):
    """For routes under an item's slug, which is its draft's."""

    model: type[ItemT]
    lookup_field = "slug"
    lookup_value_regex = "[^/]+"

    def find(self) -> ItemT:
        return require_item(self.model, self.kwargs["slug"])

    @contextmanager
    def writing(self, *, needs_match: bool = False) -> Iterator[ItemT]:
        """The item, locked and as `If-Match` saw it. Answer inside, so that the ETag is true."""
        # Read before locking, or a slow sender would hold up every other writer.
        self.request.data  # noqa: B018
        with transaction.atomic():
            lock_site()
            item = lock(self.find())
            etags.require_conditions(self.request, item, needs_match=needs_match)
            yield item


def require_item(model: type[ItemT], slug: str) -> ItemT:
    """By its draft's slug alone: a write must not reach an item through a former one."""
    rows: QuerySet[Any] = model._default_manager.all()
    if not UNSTORABLE.search(slug) and (item := rows.filter(slug=slug).first()):
        return cast(ItemT, item)
    raise Missing(f"There is no {model.kind()} with that slug.")
