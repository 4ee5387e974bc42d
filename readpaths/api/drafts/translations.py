"""One item's texts to translate into one language. This is all that a Translator can write."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Forbidden, Invalid, Missing, Problem, invalid
from articles.languages import site_languages, status
from articles.languages.status import State, Unit
from articles.models import Item
from articles.publishing.version import lock_site
from readpaths.actions.tokens import actor_of
from readpaths.actions.translate import BadTranslation, Translation, translate
from readpaths.api.drafts import etags
from readpaths.api.drafts.base import READING, Editing, require_item
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.strict import Body, Flag, Text
from readpaths.models import KINDS, Site, Token
from readpaths.upkeep import todo

MOST_UNITS = 3000
UNIT = {
    "part": "",
    "field": "title",
    "state": "outdated",
    "source_language": "en",
    "source": "Good bread",
    "former_source": "Bread",
    "text": "Roti",
    "machine": False,
    "proposal": "",
}


class UnitSerializer(serializers.Serializer[Any]):
    part = serializers.CharField(help_text="A stage's or step's id. Empty for the item's own text.")
    field = serializers.CharField()
    state = serializers.ChoiceField(State.choices)
    source_language = serializers.CharField()
    source: Any = serializers.CharField()
    former_source = serializers.CharField(help_text="If outdated: what `text` translated.")
    text = serializers.CharField()
    machine = serializers.BooleanField(help_text="Nobody has checked `text`, or a paragraph of it.")
    proposal = serializers.CharField(help_text="A machine's text, for a kind that has no drafts.")


class UnitsSerializer(Shape):
    kind = serializers.ChoiceField(list(KINDS))
    slug = serializers.CharField()
    language = serializers.CharField()
    units = UnitSerializer(many=True, help_text="In reading order.")

    example = {"kind": "path", "slug": "bread", "language": "id", "units": [UNIT]}


class TranslationSerializer(Body):
    part = Text(default="", allow_blank=True, help_text="As in the unit.")
    field = Text()
    text = Text(allow_blank=True, help_text="The text that is there confirms it. Empty clears it.")
    source: Any = Text(
        required=False,
        allow_blank=True,
        help_text="The source that you translated. If that has changed, the unit stays outdated.",
    )
    machine = Flag(required=False, help_text="Nobody has checked it. It yields to a person's text.")

    example = {"field": "title", "text": "Roti enak"}


class TranslationsSerializer(Body):
    units = serializers.ListField(
        child=TranslationSerializer(), max_length=MOST_UNITS, required=False
    )
    replace = Flag(required=False, help_text="Lets a machine's text replace a person's.")

    example = {"units": [TranslationSerializer.example]}


class Translating(Editing):
    """Asks for languages to translate into, and not for a permission on one model."""

    def check_permissions(self, request: Request) -> None:
        self.actor = actor_of(cast(Token, request.auth))
        # Without the scope, so that a token that only reads sees its user's work.
        self.work = todo.work_of(Actor(self.actor.user))
        if not self.work:
            raise Forbidden("You do not have permission to translate.")


UNIT_PARAMETERS = [
    OpenApiParameter("kind", str, "path", enum=list(KINDS)),
    OpenApiParameter("slug", str, "path", description="The site's is `site`."),
    OpenApiParameter("language", str, "path"),
]


@extend_schema(parameters=UNIT_PARAMETERS)
class Units(Translating):
    lookup_field = "language"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method not in READING and not self.actor.is_in_scope("change"):
            raise Forbidden("This token's scope does not allow that.")
        kind, self.language = self.kwargs["kind"], self.kwargs["language"]
        if kind not in KINDS or self.language not in site_languages():
            raise Missing("This site has no such kind of item, or no such language.")
        Actor(self.actor.user).require_language(self.language, KINDS[kind])

    @extend_schema(
        summary="See an item's units, each with its state",
        responses=UnitsSerializer,
    )
    def retrieve(self, request: Request, kind: str, slug: str, language: str) -> Response:
        item = find_item(KINDS[kind], slug)
        return self._answer(item, status.units(item, [language]))

    @extend_schema(
        summary="Write or confirm translations, all or none",
        request=TranslationsSerializer,
        responses=UnitsSerializer,
    )
    def partial_update(self, request: Request, kind: str, slug: str, language: str) -> Response:
        # Read before locking, or a slow sender would hold up every other writer.
        data = request.data
        with transaction.atomic():
            lock_site()
            item = find_item(KINDS[kind], slug)
            item = lock(Site.stored() if isinstance(item, Site) else item)
            etags.require_conditions(request, item)
            sent = TranslationsSerializer.read(data)
            translations = [Translation(**each) for each in sent.get("units", [])]
            units = self._translate(item, translations, sent.get("replace", False))
            item.refresh_from_db()
            return self._answer(item, units)

    def _translate(
        self, item: Item, translations: Sequence[Translation], replace: bool
    ) -> list[Unit]:
        if problems := list(_strays(translations, status.units(item, [self.language]))):
            raise Invalid(*problems)
        try:
            return translate(self.actor, item, self.language, translations, replace=replace)
        except BadTranslation as error:
            raise invalid(f"/units/{error.index}/text", str(error)) from None

    def _answer(self, item: Item, units: Sequence[Unit]) -> Response:
        if self.wants_no_body:
            return self.answer(None, item)
        former = status.former_sources(unit for unit in units if unit.state == State.OUTDATED)
        rows = [_row(unit, former.get(unit.basis, "")) for unit in units]
        whose = {"kind": item.kind(), "slug": slug_of(item), "language": self.language}
        return self.answer(UnitsSerializer(whose | {"units": rows}).data, item)


def slug_of(item: Item) -> str:
    return str(getattr(item, "slug", Site.kind()))


def find_item(model: type[Item], slug: str) -> Item:
    if model is not Site:
        return require_item(model, slug)
    if slug != Site.kind():
        raise Missing("The site's slug is `site`.")
    return Site.load()


def _strays(translations: Sequence[Translation], units: Sequence[Unit]) -> Iterator[Problem]:
    """Those that name no unit, or the same as an earlier one."""
    parts, seen = {"", *(unit.part for unit in units)}, set()
    known = {(unit.part, unit.field) for unit in units}
    for index, each in enumerate(translations):
        if each.part not in parts:
            yield Problem(f"/units/{index}/part", "No stage or step with that id has a unit here.")
        elif (each.part, each.field) not in known:
            yield Problem(f"/units/{index}/field", "There is no such text to translate.")
        elif (each.part, each.field) in seen:
            yield Problem(f"/units/{index}", "This unit is in the list twice.")
        seen.add((each.part, each.field))


def _row(unit: Unit, former_source: str) -> dict[str, object]:
    names = ("part", "field", "state", "source_language", "source", "text", "machine", "proposal")
    return {name: getattr(unit, name) for name in names} | {"former_source": former_source}
