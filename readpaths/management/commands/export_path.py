import json
import pathlib
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation

from articles.errors import Refused
from readpaths import live
from readpaths.actions.documents.identity import by_slug
from readpaths.exchange.export import path_document
from readpaths.exchange.outlines import require_site_language
from readpaths.management.base import ContentCommand
from readpaths.models import Path
from readpaths.web.twins import path_twin


def _document(path: Path, language: str | None) -> str:
    if language:
        raise Refused("A path document holds every language. Leave out --language.")
    return json.dumps(path_document(path), ensure_ascii=False, indent=2) + "\n"


def _markdown(path: Path, language: str | None) -> str:
    language = language or path.source_language
    require_site_language(language)
    if not path.is_live:
        raise Refused(f"“{path}” is not live. Publish it, or export its draft with --format json.")
    with translation.override(language):
        return path_twin(live.find_path(path.live.slug, language), language)


WRITERS = {"json": _document, "md": _markdown}


class Command(ContentCommand):
    help = "Writes a path out: its draft as a path document, or its live page as Markdown."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--format", choices=WRITERS, required=True)
        parser.add_argument("--language", help="for Markdown; the source language by default")
        parser.add_argument("--output", metavar="FILE", help="instead of standard output")

    def handle(self, *args: Any, slug: str, output: str | None, **options: Any) -> None:
        path = by_slug(Path, slug)
        if path is None:
            raise CommandError(f"There is no path “{slug}”.")
        text = WRITERS[options["format"]](path, options["language"])
        if not output:
            self.stdout.write(text)
            return
        try:
            pathlib.Path(output).write_text(text, encoding="utf-8")
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
