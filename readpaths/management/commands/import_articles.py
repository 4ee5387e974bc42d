from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from articles.actors import SYSTEM
from readpaths.exchange.articles import ImportedArticles, import_articles
from readpaths.exchange.options import Options
from readpaths.management.files import read_source
from readpaths.management.imports import ImportCommand


class Command(ImportCommand):
    help = "Creates or updates articles from Markdown files, a feed or a blog's export."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--publish", action="store_true", help="publish all but drafts and empty articles")

    def report(self, file: str, options: Options) -> tuple[dict[str, Any], str, str]:
        result = self.run(file, options)
        total, new, changed = len(result.by_key), len(result.created), len(result.changed)
        facts = {"articles": total, "created": new, "warnings": result.warnings}
        facts |= {"conflicts": result.conflicts}
        outcome = f"{len(result.published)} published." if options.publish else "Saved as drafts."
        return facts, f"{total} article{pluralize(total)}: {new} new, {changed} changed", outcome

    def run(self, file: str, options: Options) -> ImportedArticles:
        self.show_progress("Reading…")
        try:
            return import_articles(SYSTEM, read_source(file), options, self.count)
        finally:
            self.show_progress("")

    def count(self, done: int, total: int) -> None:
        self.show_progress(f"Article {done} of {total}")
