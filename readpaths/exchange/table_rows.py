"""Restates each row of a table as the parts of a path document that it speaks of."""

from collections.abc import Iterator
from functools import cache

from django.conf.locale import LANG_INFO
from django.db.models import DateField
from django.utils.text import Truncator

from articles.errors import Refused
from articles.languages import no_such_language, stored_languages
from articles.models.base import TITLE_LENGTH
from readpaths.actions.documents.shape import Document
from readpaths.exchange.table_fields import FIELDS_BY_PLACE, LISTS, from_cells, from_text
from readpaths.exchange.wording import read_date
from readpaths.formats import table_values
from readpaths.formats.files import some
from readpaths.formats.optional_marks import read_optional
from readpaths.formats.table import Record, Table
from readpaths.formats.table_columns import (
    MINUTES,
    NAMES,
    OPTIONAL,
    TITLE,
    TRANSLATED,
    URL,
    words_of,
)

DATES = tuple(place for place, field in FIELDS_BY_PLACE.items() if isinstance(field, DateField))
ONE_LINE = ("title", "name")
# What a list of papers often has more of than the site has room for.
_SHORTENED = (TITLE, "article.author.name")


@cache
def language_names() -> dict[str, str]:
    """Every language, so that one which the site lacks can be named as such."""
    return {
        words_of(str(name)): code
        for code, info in LANG_INFO.items()
        for name in (info.get("name"), info.get("name_local"), code)
        if name
    }


def stated(table: Table, field: str) -> str:
    texts = (record.values.get((field, ""), "").strip() for record in table.records)
    return next(filter(None, texts), "")


def read_rows(table: Table, language: str) -> Iterator[tuple[int, Document]]:
    """Each line with its `path`, `stage`, `step` and `article`. Warnings go to the table's."""
    lacking = _lacking_languages(table)
    dates = (text for row in table.records for key, text in row.values.items() if key[0] in DATES)
    day_first = table_values.is_day_first(text.strip() for text in dates)
    unclear: list[str] = []
    for record in table.records:
        parts: Document = {"path": {}, "stage": {}, "step": {}, "article": {}}
        for (field, code), text in record.values.items():
            value: object = text
            if field == MINUTES:
                value = table_values.read_minutes(text, record.line)
            elif field in DATES:
                value = _date(unclear, record, text.strip(), language, day_first)
            elif field in _SHORTENED and _is_too_long(text):
                value = _shortened(table, record, field, text)
            elif field not in TRANSLATED and field != OPTIONAL:
                value = from_text(FIELDS_BY_PLACE.get(field), text.strip())
            if value not in (None, "") and code not in lacking:
                _put(parts, field, code or language, value, record.line)
        _untitle_links(parts["article"])
        _settle_optional(table, parts, record.line)
        for name in parts["article"].keys() & LISTS:
            parts["article"][name] = list(filter(None, from_cells(parts["article"][name])))
        yield record.line, parts
    if unclear:
        message = "Left out dates that are unclear or lack a day"
        table.warnings.append(f"{message}: {some(unclear, 10)}. Write them like 2026-03-31.")


def _settle_optional(table: Table, parts: Document, line: int) -> None:
    """People tick such a column, so here an empty cell says no."""
    text = parts["step"].pop("optional", "")
    if OPTIONAL not in table.fields or not names_article(parts):
        return
    if (optional := read_optional(text)) is None:
        message = f"Left out “{text[:50]}” in the column “optional”. Write yes or no."
        table.warnings.append(f"Line {line}: {message}")
    else:
        parts["step"]["optional"] = optional


def _is_too_long(text: str) -> bool:
    return len(" ".join(text.split())) > TITLE_LENGTH and not table_values.WEB_URL.fullmatch(text)


def _shortened(table: Table, record: Record, field: str, text: str) -> str:
    message = f"Shortened the column “{NAMES[field][0]}”, which is over {TITLE_LENGTH} characters."
    table.warnings.append(f"Line {record.line}: {message}")
    first, several, _others = text.partition(";")
    text = f"{first} et al." if several and field != TITLE else text
    return Truncator(" ".join(text.split())).chars(TITLE_LENGTH, "…")


def _lacking_languages(table: Table) -> set[str]:
    keys = {key for record in table.records for key in record.values}
    lacking = {code for _field, code in keys if code and code not in stored_languages()}
    if lacking:
        message = no_such_language(*sorted(lacking))
        if not any(field in (TITLE, URL) and code not in lacking for field, code in keys):
            raise Refused(message)
        table.warnings.append(f"{message} Columns in other languages were left out.")
    return lacking


def _date(
    unclear: list[str], record: Record, text: str, language: str, day_first: bool | None
) -> str:
    date = table_values.read_numeric_date(text, record.line, day_first)
    if date := date or read_date(text, language):
        return date.isoformat()
    if text.lower() not in table_values.NOTHING:
        unclear.append(f"“{text[:50]}” (line {record.line})")
    return ""


def _put(node: Document, field: str, language: str, value: object, line: int) -> None:
    *parents, name = field.split(".")
    if name in ONE_LINE and parents[-1] not in LISTS:
        value = " ".join(filter(None, (each.strip() for each in str(value).split("\n"))))
    if field in TRANSLATED:
        parents, name = [*parents, name], language
    for parent in parents:
        node = node.setdefault(parent, {})
    if node.setdefault(name, value) != value:
        message = f"Two columns give different text in “{language}”. Is --language right?"
        raise Refused(f"Line {line}: {message}")


def _untitle_links(article: Document) -> None:
    """Bookmark services put the address where they know no title."""
    if "slug" in article:
        return
    for code, title in list(article.get("title", {}).items()):
        if not table_values.WEB_URL.fullmatch(title):
            continue
        if article.setdefault("url", {}).setdefault(code, title) == title:
            del article["title"][code]


def names_article(parts: Document) -> bool:
    return any(parts["article"].get(name) for name in ("title", "url", "slug"))
