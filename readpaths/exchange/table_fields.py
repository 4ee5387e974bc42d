"""The column that each field of content has in a table, and how its cells are read."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.db.models import BooleanField, Field

from articles.models import Article, Translated
from articles.models.base import target_of
from articles.models.traits import traits_of
from readpaths.actions.documents.shape import Document
from readpaths.formats import table_columns
from readpaths.formats.article_fields import NO, YES
from readpaths.formats.entries import Entry
from readpaths.formats.table_values import join_list, split_list
from readpaths.models import Path, Stage, Step


def _fields_of(model: type[Translated], place: str) -> Iterator[tuple[str, "Field[Any, Any]"]]:
    for name in (*model.translated_fields, *model.plain_fields):
        field = model.content_fields[name]
        if not (target := target_of(field)):
            yield f"{place}.{name}", field
        elif target is not Article:
            yield from _fields_of(target, f"{place}.{name}")


# By their places in a row, such as "article.category.name".
FIELDS_BY_PLACE = {
    place: field
    for model in (Article, Step, Stage, Path)
    for place, field in _fields_of(model, str(model._meta.model_name))
}


# An article's list fields. Each field of their items has one cell, with a value for each item.
LISTS = Article.fields_that_are("lists")


def declare_columns() -> None:
    """A row is a step with its article, so only the other headings name their owner."""
    for place, field in FIELDS_BY_PLACE.items():
        owner = place.rpartition(".")[0].removeprefix("article.").replace(".", " ")
        owner, name = owner.replace("path guide", "guide"), field.name.replace("_", " ")
        traits, in_full = traits_of(field), f"{owner} {name}"
        heading = traits.heading.format(owner) or (
            name if owner in ("step", "article") else in_full
        )
        table_columns.add_column(place, [heading, in_full], is_translated=traits.translated)


def other_fields(entry: Entry) -> Iterator[tuple[str, object]]:
    """The values of an article's fields that an entry has no attribute of its own for."""
    for name, field in Article.content_fields.items():
        if not hasattr(entry, name) and (value := entry.fields.get(name)) not in (None, ""):
            yield name, from_text(field, value) if isinstance(value, str) else value


def from_text(field: "Field[Any, Any] | None", text: str) -> object:
    """As a path document has it. What is unclear stays text, for the document's check to refuse."""
    if isinstance(field, BooleanField):
        return True if text.lower() in YES else False if text.lower() in NO else text
    return text


def in_cells(nodes: list[Document]) -> Document:
    """A list of items as one, whose every value lists theirs: `{"slug": "gpu, linux"}`."""
    cells: Document = {}
    for key, value in {key: value for node in nodes for key, value in node.items()}.items():
        if isinstance(value, dict):
            cells[key] = in_cells([node.get(key, {}) for node in nodes])
        else:
            cells[key] = join_list(node.get(key, "") for node in nodes)
    return cells


def from_cells(cells: Document) -> list[Document]:
    """The reverse. An item of which no cell says anything is empty."""
    columns = {
        key: from_cells(value) if isinstance(value, dict) else split_list(value)
        for key, value in cells.items()
    }
    return [
        {key: value for key, value in zip(columns, values, strict=True) if value}
        for values in zip_longest(*columns.values())
    ]
