import json
import sys
from collections.abc import Callable
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation

from articles.errors import Refused
from readpaths import live
from readpaths.actions.documents.identity import by_slug
from readpaths.exchange.export import path_document
from readpaths.exchange.outlines import require_site_language
from readpaths.management.base import ContentCommand
from readpaths.management.files import write_output
from readpaths.models import Path
from readpaths.web.books import path_book
from readpaths.web.twins import path_twin


def _document(path: Path, language: str | None) -> str:
    if language:
        raise Refused("A path document holds every language. Leave out --language.")
    return json.dumps(path_document(path), ensure_ascii=False, indent=2) + "\n"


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
    "epub": _book,
}


class Command(ContentCommand):
    help = "Writes a path out: its draft as a path document, or what is live as Markdown or EPUB."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--format", choices=WRITERS, required=True)
        parser.add_argument("--language", help="for md and epub; the source language by default")
        parser.add_argument("--output", metavar="FILE", help="instead of standard output")

    def handle(self, *args: Any, slug: str, output: str | None, **options: Any) -> None:
        path = by_slug(Path, slug)
        if path is None:
            raise CommandError(f"There is no path “{slug}”.")
        content = WRITERS[options["format"]](path, options["language"])
        if output:
            write_output(output, content)
        else:
            self._print(content)

    def _print(self, content: str | bytes) -> None:
        if isinstance(content, str):
            self.stdout.write(content)
        elif self.stdout.isatty():
            raise CommandError("A book cannot be shown in a terminal. Add --output FILE.")
        else:
            sys.stdout.buffer.write(content)
