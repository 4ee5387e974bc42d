from typing import Any

from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from readpaths.actions.documents.identity import by_slug
from readpaths.exchange.catalogues.export import FORMATS, export_catalogue
from readpaths.management.base import ContentCommand
from readpaths.management.files import write_output
from readpaths.models import Path


class Command(ContentCommand):
    help = "Writes the text of the site, or of one path, as a PO or XLIFF file for a translator."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--language", required=True, help="the language to translate into")
        add("--path", metavar="SLUG", help="only this path and its articles")
        add("--format", choices=FORMATS, required=True)
        add(
            "--units", choices=["fields", "paragraphs"], default="fields", help="how bodies are cut"
        )
        add("--output", metavar="FILE", help="instead of standard output")

    def handle(self, *args: Any, path: str | None, output: str | None, **options: Any) -> None:
        found = None if path is None else by_slug(Path, path)
        if path is not None and found is None:
            raise CommandError(f"There is no path “{path}”.")
        paragraphs = options.get("units") == "paragraphs"
        catalogue = export_catalogue(SYSTEM, options["language"], found, paragraphs=paragraphs)
        content = FORMATS[options["format"]].write(catalogue)
        if output:
            write_output(output, content)
        else:
            self.stdout.write(content)
