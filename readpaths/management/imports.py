"""What import_path and import_articles have in common."""

import json
from abc import ABC, abstractmethod
from dataclasses import fields
from typing import Any

from django.core.management import CommandError, CommandParser

from articles.errors import Refused
from readpaths.exchange.options import Options
from readpaths.formats.files import Unreadable
from readpaths.management.base import ContentCommand


class ImportCommand(ContentCommand, ABC):
    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="a file, folder or zip, or - for standard input")
        add("--language", default="", help="the language that the file is written in")
        add("--encoding", default="", metavar="NAME", help="that of files that are not Unicode")
        add("--old-site", default="", metavar="URL", help="where the content was served before")
        add("--overwrite", action="store_true", help="let the files win where an editor disagrees")
        add("--prune", action="store_true", help="unpublish the articles whose files have left")
        add("--dry-run", action="store_true", help="report the result, but save nothing")
        add("--json", action="store_true", help="print the result as JSON")

    @abstractmethod
    def report(self, file: str, options: Options) -> tuple[dict[str, Any], str, str]:
        """Imports. Returns what --json prints, what came in, and what became of it."""

    def handle(self, *args: Any, file: str, **given: Any) -> None:
        options = Options(**{f.name: given[f.name] for f in fields(Options) if f.name in given})
        try:
            facts, summary, outcome = self.report(file, options)
        except (Refused, Unreadable) as refusal:
            raise CommandError(f"{file} was not imported. {refusal}") from refusal
        if given["json"]:
            self.stdout.write(json.dumps(facts))
            return
        for warning in facts["warnings"]:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        if options.dry_run:
            outcome = "This was a dry run: nothing was saved."
        self.stdout.write(f"{summary}. {outcome}")
