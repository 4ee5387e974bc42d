from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from articles.errors import Refused
from articles.languages import language_name
from readpaths.exchange.catalogues.imports import import_catalogue, preview
from readpaths.exchange.catalogues.languages import LanguageNeeded
from readpaths.exchange.catalogues.plan import Plan
from readpaths.management.base import ContentCommand
from readpaths.management.files import read_input


class Command(ContentCommand):
    help = "Imports a translator's PO or XLIFF file into the drafts."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="the file to import, or - for standard input")
        add("--language", default="", help="needed if the file does not name its language")
        add("--dry-run", action="store_true", help="report the result, but save nothing")

    def handle(self, *args: Any, file: str, language: str, dry_run: bool, **options: Any) -> None:
        try:
            plan = (preview if dry_run else import_catalogue)(SYSTEM, read_input(file), language)
        except Refused as refusal:
            hint = " Add --language." if isinstance(refusal, LanguageNeeded) else ""
            raise CommandError(f"{file} was not imported. {refusal}{hint}") from refusal
        for line in _details(plan):
            # A file's text must not be able to steer the terminal.
            self.stdout.write("".join(char if char.isprintable() else " " for char in line))
        self.stdout.write(_summary(plan, dry_run=dry_run))


def _details(plan: Plan) -> Iterator[str]:
    for change in plan.notable:
        yield " ".join([f"{change.outcome.label}: {change.placed.label}.", *change.warnings])
    for entry in plan.unknown:
        yield f"Unknown: {entry.id[:100]} “{entry.source[:60]}”"


def _summary(plan: Plan, *, dry_run: bool) -> str:
    counts = ", ".join(f"{count} {label.lower()}" for label, count in plan.counts) or "no units"
    outcome = "Saved." if plan.writes else "There was nothing to save."
    if dry_run:
        outcome = "This was a dry run: nothing was saved."
    return f"{language_name(plan.language)}: {counts}. {outcome}"
