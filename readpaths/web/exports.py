"""The formats that a path is written in, for the export command, the admin and readers."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from articles.errors import Refused
from readpaths import live
from readpaths.exchange.export import path_document
from readpaths.exchange.outlines import require_site_language
from readpaths.exchange.path_files import path_zip
from readpaths.exchange.table_export import path_table
from readpaths.formats import epub
from readpaths.models import Path
from readpaths.web.books import path_book
from readpaths.web.feeds import ATOM, path_feed
from readpaths.web.full_text import full_text
from readpaths.web.twins import path_twin

_MARKDOWN = "text/markdown; charset=utf-8"


class Format(NamedTuple):
    label: StrOrPromise
    content_type: str
    write: Callable[[Any], str | bytes]
    # For `export_path --format` and the admin's Export menu, if editors can have it.
    suffix: str = ""
    # Its name under a live path's URL, if readers can have it.
    file: str = ""
    # If it is written from the draft, in every language: what a refusal calls it.
    draft_name: str = ""


def _document(path: Path) -> str:
    return json.dumps(path_document(path), ensure_ascii=False, indent=2) + "\n"


def _twin(path: live.Path) -> str:
    return path_twin(path, path.language)


# In the order of menus. The key of one that has a `file` is the name of its route.
FORMATS = {
    "json": Format("JSON", "application/json", _document, "json", draft_name="A path document"),
    "zip": Format(
        gettext_lazy("Zip with files"), "application/zip", path_zip, "zip", draft_name="A zip"
    ),
    "csv": Format("CSV", "text/csv; charset=utf-8", path_table, "csv", draft_name="A table"),
    "twin": Format("Markdown", _MARKDOWN, _twin, "md"),
    "book": Format("EPUB", epub.CONTENT_TYPE, path_book, "epub", file="book.epub"),
    "full": Format("Markdown", _MARKDOWN, full_text, file="full.md"),
    "path-feed": Format(gettext_lazy("Feed"), ATOM, path_feed, file="feed.xml"),
}
EXPORTS = {each.suffix: each for each in FORMATS.values() if each.suffix}
PATH_FILES = {route: each for route, each in FORMATS.items() if each.file}


def export_path(path: Path, format: str, language: str | None = None) -> str | bytes:
    """`format` is one of `EXPORTS`, and also the file's suffix."""
    return WRITERS[format](path, language)


def _export(format: Format, path: Path, language: str | None) -> str | bytes:
    if format.draft_name and language:
        raise Refused(f"{format.draft_name} holds every language. Leave out --language.")
    if format.draft_name:
        return format.write(path)
    language = language or path.source_language
    require_site_language(language)
    if not path.is_live:
        raise Refused(f"“{path}” is not live. Publish it, or export its draft with --format json.")
    with translation.override(language):
        return format.write(live.find_path(path.live.slug, language))


WRITERS = {suffix: partial(_export, each) for suffix, each in EXPORTS.items()}
