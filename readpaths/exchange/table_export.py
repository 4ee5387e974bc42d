"""Writes a path's draft as a table with a row for each step."""

from collections.abc import Iterator
from typing import Any

from readpaths.actions.documents.shape import Document
from readpaths.exchange.export import path_document
from readpaths.exchange.table_fields import in_cells
from readpaths.formats.sheets import write_csv
from readpaths.formats.table_columns import NAMES, OPTIONAL, TITLE, TRANSLATED, URL, Column
from readpaths.models import Path

# Excel's cells hold 32,767 UTF-16 units, and one character can take two.
CELL_LENGTH = 16_000
ALWAYS = {Column(field) for field in ("stage.title", TITLE, URL, "step.note", OPTIONAL)}


def path_table(path: Path) -> str:
    """A column that names no language is in the path's source language."""
    rows = [dict(_cells(parts, path.source_language)) for parts in _rows(path_document(path))]
    order = sorted(NAMES, key=lambda field: (field.startswith("path."), ".guide." in field))
    columns = sorted(ALWAYS.union(*rows), key=lambda c: (order.index(c.field), c.language, c.part))
    cells = ([row.get(column, "") for column in columns] for row in rows)
    return write_csv([[column.heading for column in columns], *cells])


def _rows(document: Document) -> list[Document]:
    """The first row also holds the path's own fields, and a stage with no steps has a row too."""
    rows = [
        {"stage": {**stage, "number": number}, "step": step, "article": step.get("article")}
        for number, stage in enumerate(document["stages"], 1)
        for step in stage["steps"] or [{}]
    ] or [{}]
    rows[0]["path"] = document
    return rows


def _cells(parts: Document, source: str) -> Iterator[tuple[Column, str]]:
    for field in NAMES:
        value: Any = parts
        for name in field.split("."):
            value = (value or {}).get(name, {})
            if isinstance(value, list):
                value = in_cells(value)
        if field == OPTIONAL:
            value = "yes" if value else {}
        texts: Document = value if field in TRANSLATED or value == {} else {source: str(value)}
        for code, text in texts.items():
            for part, piece in enumerate(_pieces(text)):
                yield Column(field, "" if code == source else code, part), piece


def _pieces(text: str) -> Iterator[str]:
    return (text[start : start + CELL_LENGTH] for start in range(0, len(text), CELL_LENGTH))
