"""A path in each format that it can be exported in."""

import json
from collections.abc import Callable

from django.utils import translation

from articles.errors import Refused
from readpaths import live
from readpaths.exchange.export import path_document
from readpaths.exchange.outlines import require_site_language
from readpaths.exchange.table_export import path_table
from readpaths.models import Path
from readpaths.web.books import path_book
from readpaths.web.twins import path_twin


def _document(path: Path, language: str | None) -> str:
    _require_no_language("A path document", language)
    return json.dumps(path_document(path), ensure_ascii=False, indent=2) + "\n"


def _table(path: Path, language: str | None) -> str:
    _require_no_language("A table", language)
    return path_table(path)


def _require_no_language(what: str, language: str | None) -> None:
    if language:
        raise Refused(f"{what} holds every language. Leave out --language.")


def _live(path: Path, language: str | None) -> live.Path:
    language = language or path.source_language
    require_site_language(language)
    if not path.is_live:
        raise Refused(f"“{path}” is not live. Publish it, or export its draft with --format json.")
    with translation.override(language):
        return live.find_path(path.live.slug, language)


def _markdown(path: Path, language: str | None) -> str:
    found = _live(path, language)
    return path_twin(found, found.language)


def _book(path: Path, language: str | None) -> bytes:
    return path_book(_live(path, language))


WRITERS: dict[str, Callable[[Path, str | None], str | bytes]] = {
    "json": _document,
    "md": _markdown,
    "csv": _table,
    "epub": _book,
}


def export_path(path: Path, format: str, language: str | None = None) -> str | bytes:
    """`format` is one of `WRITERS`, and also the file's suffix."""
    return WRITERS[format](path, language)
