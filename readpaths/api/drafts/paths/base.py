"""What the routes of a path and of its parts have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import transaction
from rest_framework import serializers

from articles.actions.items import lock
from articles.models import Article
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_input import query_in
from readpaths.models import Path

Route = TypeVar("Route", bound=Callable[..., Any])


class Expansion(serializers.Serializer[Any]):
    expand = serializers.ChoiceField(
        ["articles"], required=False, help_text="Shows each article whole, and not just its slug."
    )


class EditingPaths(EditingItems[Path]):
    model = Path

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """Locked, or a write between two queries could put a new ETag on an old document."""
        with transaction.atomic():
            yield lock(self.find())

    def expands(self) -> bool:
        asked = bool(query_in(self.request, Expansion).get("expand"))
        if asked and not self.actor.may("change", Article):
            self.actor.require("view", Article)
        return asked
