"""What the routes of a path and of its parts have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rest_framework import serializers

from articles.models import Article
from readpaths.api.drafts.base import EditingItems
from readpaths.api.drafts.item_input import query_in
from readpaths.faults.reading import one_moment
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
        with one_moment():
            yield self.find()

    def expands(self) -> bool:
        asked = bool(query_in(self.request, Expansion).get("expand"))
        if asked and not self.actor.may("change", Article):
            self.actor.require("view", Article)
        return asked
