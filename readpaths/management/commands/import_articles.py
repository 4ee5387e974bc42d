import json
from typing import Any

from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from articles.errors import Refused
from readpaths.exchange.articles import ImportedArticles, import_articles
from readpaths.exchange.options import Options
from readpaths.formats.files import Unreadable
from readpaths.management.base import ContentCommand
from readpaths.management.files import read_source


class Command(ContentCommand):
    help = "Creates or updates articles from Markdown files, a feed or a WordPress export."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE_OR_FOLDER", help="a file, folder or zip, or - for standard input")
        add("--language", default="", help="the language that the articles are written in")
        add("--publish", action="store_true", help="publish all but drafts and empty articles")
        add("--dry-run", action="store_true", help="report the result, but save nothing")
        add("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, file: str, **given: Any) -> None:
        options = Options(**{name: given[name] for name in ("language", "publish", "dry_run")})
        result = self.run(file, options)
        if given["json"]:
            counts = {"articles": len(result.by_key), "created": len(result.created)}
            self.stdout.write(json.dumps({**counts, "warnings": result.warnings}))
            return
        for warning in result.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write(_summary(result, options))

    def run(self, file: str, options: Options) -> ImportedArticles:
        self.show_progress("Reading…")
        try:
            source = read_source(file)
            return import_articles(SYSTEM, source, options, self.count)
        except (Refused, Unreadable) as refusal:
            raise CommandError(f"{file} was not imported. {refusal}") from refusal
        finally:
            self.show_progress("")

    def count(self, done: int, total: int) -> None:
        self.show_progress(f"Article {done} of {total}")


def _summary(result: ImportedArticles, options: Options) -> str:
    total = len(result.by_key)
    sizes = f"{len(result.created)} new, {len(result.changed)} changed"
    outcome = f"{len(result.published)} published." if options.publish else "Saved as drafts."
    if options.dry_run:
        outcome = "This was a dry run: nothing was saved."
    return f"{total} article{'s' * (total != 1)}: {sizes}. {outcome}"
