from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from articles.actors import SYSTEM
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.management.files import read_source
from readpaths.management.imports import ImportCommand


class Command(ImportCommand):
    help = "Creates or updates a path from a path document, an outline, bookmarks or a spreadsheet."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--guide", default="", metavar="SLUG", help="the path's guide; created if missing")
        add("--slug", default="", help="the path to create or update")
        add("--title", default="", help="the path's title")
        add("--link-base", default="", metavar="URL", help="what relative links are relative to")
        add(
            "--skip-stage",
            dest="skip_stages",
            action="append",
            default=[],
            metavar="NAME",
            help="leave out the stage with this title or number; can be repeated",
        )
        add("--update-articles", action="store_true", help="overwrite articles that differ")
        add("--publish", action="store_true", help="publish, in the file's languages")

    def report(self, file: str, options: Options) -> tuple[dict[str, Any], str, str]:
        result = import_source(SYSTEM, read_source(file), options)
        slug, title = result.path.slug, result.path.texts("title")[result.path.source_language]
        facts = {"slug": slug, "title": title, "stages": result.stages, "steps": result.steps}
        counts = {"stage": result.stages, "step": result.steps, "new article": result.new_articles}
        sizes = ", ".join(f"{count} {noun}{pluralize(count)}" for noun, count in counts.items())
        facts |= {"conflicts": result.conflicts}
        outcome = "Published." if result.is_published else "Saved as a draft."
        return facts | {"warnings": result.warnings}, f"“{title}” ({slug}): {sizes}", outcome
