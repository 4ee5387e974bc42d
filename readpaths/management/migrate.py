"""`readpaths migrate`. It is not in commands/, because code that calls `migrate` wants Django's."""

from typing import Any

from django.core.management import CommandParser

from articles.own_apps import own_labels
from readpaths.management.base import ContentCommand
from readpaths.management.own_apps import drop_app


class Migrate(ContentCommand):
    """Django's would take no copy, convert no snapshots and not wait for another server."""

    help = "Sets up or upgrades the database, as serve does when it starts."

    def add_arguments(self, parser: CommandParser) -> None:
        # Deployment scripts pass it out of habit.
        parser.add_argument("--noinput", "--no-input", action="store_true", help="has no effect")
        parser.add_argument(
            "--drop-app",
            choices=own_labels(),
            metavar="LABEL",
            help="delete the tables of one of your own apps, with all that is in them",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if label := options.get("drop_app"):
            if copy := drop_app(label):
                self.tell(f"A copy of the database as it was is in {copy}.")
            self.stdout.write(f"“{label}” has no tables now. It gets new ones if it stays listed.")
        elif options["verbosity"]:
            self.stdout.write("The database is up to date.")
