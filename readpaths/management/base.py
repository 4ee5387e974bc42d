import io
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError
from django.utils import translation

from articles.errors import Refused
from readpaths.faults.outages import outage_of
from readpaths.management.database import prepare_database


class PlainCommand(BaseCommand):
    # Django's options still work, but would crowd a command's own out of its help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }
    # The checks load the whole admin and API, which would double a command's start-up time.
    requires_system_checks = []


class ContentCommand(PlainCommand):
    """Works on an empty data folder, and refuses with one message rather than a traceback."""

    def run_from_argv(self, argv: list[str]) -> None:
        # Exports are UTF-8, and some say so, whatever the locale.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        except (DatabaseError, OSError) as error:
            if outage := outage_of(error):
                with translation.override("en"):
                    raise CommandError(f"{outage.message} ({error})") from error
            if isinstance(error, OperationalError):
                raise CommandError(f"The database cannot be used: {error}") from error
            raise

    def prepare(self) -> None:
        if copy := prepare_database():
            self.tell(f"The database was upgraded. A copy of it as it was is in {copy}.")

    def tell(self, text: str) -> None:
        """For what is neither the command's output nor an error."""
        self.stderr.write(text, style_func=str)

    def show_progress(self, text: str) -> None:
        """Rewrites one line on a terminal, and prints nothing elsewhere. "" clears the line."""
        if self.stderr.isatty():
            self.stderr.write(f"\r\x1b[K{text}", style_func=str, ending="")
