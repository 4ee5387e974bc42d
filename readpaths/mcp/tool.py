"""Makes a tool of a function. Its docstring and its annotations are what an agent reads."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model, field_validator

from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.errors import Forbidden, Invalid, Problem
from readpaths.faults.reading import one_moment
from readpaths.models.tokens import VERBS

Answer = dict[str, Any]

_PROBLEMS_NAMED = 20
# By pydantic's name for the fault, where its own words are about Python.
_REWORDED = {
    "extra_forbidden": "There is no such argument. See the tool's schema",
    "model_type": "This must be an object. See the tool's schema",
}


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @field_validator("*")
    @classmethod
    def _require_storable(cls, value: object) -> object:
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str) and UNSTORABLE.search(each):
                raise ValueError("This holds a NUL or half of a surrogate pair")
        return value


@dataclass(frozen=True)
class Tool:
    # Takes the actor, and then the arguments by name. It answers in Markdown or with an object.
    function: Callable[..., str | Answer]
    # Who is offered it. The actions check for themselves, and more closely.
    allows: Callable[[Actor], bool] = lambda _actor: True
    writes: bool = False
    # Whether a write can replace or remove something, and not only add.
    replaces: bool = False

    @property
    def description(self) -> str:
        paragraphs = (inspect.getdoc(self.function) or "").split("\n\n")
        return "\n\n".join(each.replace("\n", " ") for each in paragraphs)

    @cached_property
    def schema(self) -> dict[str, Any]:
        whole = self._arguments.model_json_schema()
        return dict(_simplified(whole, whole.pop("$defs", {})))

    @cached_property
    def _arguments(self) -> type[Arguments]:
        _actor, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in parameters
        }
        return create_model(self.function.__name__, __base__=Arguments, **fields)

    def call(self, actor: Actor, arguments: Mapping[str, Any]) -> str | Answer:
        if not self.allows(actor):
            raise Forbidden(self._lacking(actor))
        try:
            # Many models write null for an argument that they mean to leave out.
            checked = self._arguments.model_validate(_without_nulls(arguments))
        except ValidationError as error:
            raise Invalid(*map(_problem, error.errors()[:_PROBLEMS_NAMED])) from None
        with nullcontext() if self.writes else one_moment():
            return self.function(actor, **dict(checked))

    def _lacking(self, actor: Actor) -> str:
        if not actor.user_id:
            return "This tool needs an API token, sent as `Authorization: Bearer TOKEN`."
        for scope, verbs in VERBS.items():
            if self.allows(Actor(actor.user, verbs)):
                return f"This tool needs a token with the scope `{scope}`, and this one has less."
        return "The role of this token's user does not allow this tool, whatever the scope."


def _without_nulls(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value


def _problem(error: Any) -> Problem:
    detail = _REWORDED.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    return Problem("".join(f"/{step}" for step in error["loc"]), f"{detail}.")


def _simplified(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without references and unions with null, which some clients refuse, and without titles."""
    if reference := schema.get("$ref"):
        return _simplified(definitions[reference.rpartition("/")[2]], definitions)
    plain = schema | schema.get("anyOf", [{}])[0]
    if "items" in plain:
        plain["items"] = _simplified(plain["items"], definitions)
    if properties := plain.get("properties"):
        plain["properties"] = {name: _simplified(s, definitions) for name, s in properties.items()}
    return {k: v for k, v in plain.items() if k not in ("anyOf", "title") and v not in (None, "")}
