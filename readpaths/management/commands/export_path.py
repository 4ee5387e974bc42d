import sys
from typing import Any

from django.core.management import CommandError, CommandParser

from readpaths.actions.documents.identity import by_slug
from readpaths.management.base import ContentCommand
from readpaths.management.files import write_output
from readpaths.models import Path
from readpaths.web.exports import WRITERS, export_path


class Command(ContentCommand):
    help = "Writes a path out: its draft as JSON, zip or CSV, or what is live as Markdown or EPUB."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--format", choices=WRITERS, required=True)
        parser.add_argument("--language", help="for md and epub; the source language by default")
        parser.add_argument("--output", metavar="FILE", help="instead of standard output")

    def handle(self, *args: Any, slug: str, output: str | None, **options: Any) -> None:
        path = by_slug(Path, slug)
        if path is None:
            raise CommandError(f"There is no path “{slug}”.")
        content = export_path(path, options["format"], options["language"])
        if output:
            write_output(output, content)
        else:
            self._print(content)

    def _print(self, content: str | bytes) -> None:
        if isinstance(content, str):
            self.stdout.write(content)
        elif self.stdout.isatty():
            raise CommandError("A book or a zip cannot be shown in a terminal. Add --output FILE.")
        else:
            sys.stdout.buffer.write(content)
