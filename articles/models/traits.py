"""What a field of content means beyond its type. Forms, documents, tables and search follow it."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import models
from django_stubs_ext import StrOrPromise

FieldT = TypeVar("FieldT", bound="models.Field[Any, Any]")


@dataclass(frozen=True)
class Traits:
    translated: bool = False
    markdown: bool = False
    searched: bool = False
    # Gets the full editor, below the other fields.
    long: bool = False
    # Its column in a spreadsheet, if not its name. "{}" stands for its owner, as in "stage".
    heading: str = ""
    # What a sentence calls it, if its label is no noun.
    noun: StrOrPromise = ""
    # The kind of item that it holds a list of, by id.
    lists: Any = None
    # It holds the address of one of the site's images.
    picture: bool = False


def declare(field: FieldT, **traits: Any) -> FieldT:
    """Gives `field` these `Traits`. A field that has none is a plain value."""
    vars(field)["traits"] = Traits(**traits)
    return field


def traits_of(field: "models.Field[Any, Any]") -> Traits:
    return getattr(field, "traits", Traits())
