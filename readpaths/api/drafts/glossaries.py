"""The terms that a language's translators have agreed on."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Actor
from articles.errors import Missing
from articles.languages import no_such_language, site_languages
from readpaths.actions.glossary import edit_glossary, require_translator
from readpaths.api.drafts.base import READING
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.strict import Body, Text
from readpaths.api.drafts.translations import Translating
from readpaths.models import glossary_for
from readpaths.upkeep import todo

_TERMS = {"Readpaths": "Readpaths", "starter": "biang"}


class DraftGlossary(Shape):
    language = serializers.CharField()
    terms = serializers.DictField(
        child=serializers.CharField(), help_text="A term that maps to itself is not translated."
    )

    example = {"language": "id", "terms": _TERMS}


class DraftGlossaryChanges(Body):
    terms = serializers.DictField(
        child=Text(allow_null=True, allow_blank=True),
        required=False,
        help_text="`null` removes a term. Those that you leave out stay.",
    )

    example = {"terms": _TERMS}


@extend_schema(parameters=[OpenApiParameter("language", str, "path")])
class Glossaries(Translating):
    lookup_field = "language"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        actor = Actor(self.actor.user) if request.method in READING else self.actor
        if (language := self.kwargs["language"]) not in site_languages() and todo.work_of(actor):
            raise Missing(no_such_language(language[:40]))
        require_translator(actor, language)

    @extend_schema(summary="See a language's glossary", responses=DraftGlossary)
    def retrieve(self, request: Request, language: str) -> Response:
        return self.answer({"language": language, "terms": glossary_for(language)})

    @extend_schema(
        summary="Add, change or remove terms", request=DraftGlossaryChanges, responses=DraftGlossary
    )
    def partial_update(self, request: Request, language: str) -> Response:
        changes = DraftGlossaryChanges.read(request.data).get("terms", {})
        terms = edit_glossary(self.actor, language, changes)
        return self.answer({"language": language, "terms": terms})
