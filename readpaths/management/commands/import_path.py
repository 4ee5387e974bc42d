import json
from dataclasses import fields
from typing import Any

from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from articles.errors import Refused
from readpaths.exchange.options import Options
from readpaths.exchange.paths import Imported, import_source
from readpaths.formats.files import Unreadable
from readpaths.management.base import ContentCommand
from readpaths.management.files import read_source


class Command(ContentCommand):
    help = "Creates or updates a path from a path document, a Markdown outline or a spreadsheet."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="a file, folder or zip, or - for standard input")
        add("--guide", default="", metavar="SLUG", help="the path's guide; created if missing")
        add("--slug", default="", help="the path to create or update")
        add("--title", default="", help="the path's title")
        add("--language", default="", help="the language that the file is written in")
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
        add("--dry-run", action="store_true", help="report the result, but save nothing")
        add("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, file: str, **given: Any) -> None:
        options = Options(**{f.name: given[f.name] for f in fields(Options) if f.name in given})
        try:
            result = import_source(SYSTEM, read_source(file), options)
        except (Refused, Unreadable) as refusal:
            raise CommandError(f"{file} was not imported. {refusal}") from refusal
        if given["json"]:
            self.stdout.write(json.dumps(_as_json(result)))
            return
        for warning in result.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write(_summary(result, options))


def _title(result: Imported) -> str:
    return result.path.texts("title")[result.path.source_language]


def _as_json(result: Imported) -> dict[str, object]:
    counts = {"stages": result.stages, "steps": result.steps}
    return {
        "slug": result.path.slug,
        "title": _title(result),
        **counts,
        "warnings": result.warnings,
    }


def _summary(result: Imported, options: Options) -> str:
    counts = {"stage": result.stages, "step": result.steps, "new article": result.new_articles}
    sizes = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    outcome = "Published." if options.publish else "Saved as a draft."
    if options.dry_run:
        outcome = "This was a dry run: nothing was saved."
    return f"“{_title(result)}” ({result.path.slug}): {sizes}. {outcome}"
