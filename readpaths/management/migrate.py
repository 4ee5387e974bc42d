"""`readpaths migrate`. It is not in commands/, because code that calls `migrate` wants Django's."""

from typing import Any

from django.core.management import CommandParser

from readpaths.management.base import ContentCommand


class Migrate(ContentCommand):
    """Django's would take no copy, convert no snapshots and not wait for another server."""

    help = "Sets up or upgrades the database, as serve does when it starts."

    def add_arguments(self, parser: CommandParser) -> None:
        # Deployment scripts pass it out of habit.
        parser.add_argument("--noinput", "--no-input", action="store_true", help="has no effect")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["verbosity"]:
            self.stdout.write("The database is up to date.")
