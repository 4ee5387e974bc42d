from typing import Any

from django.core.management import CommandParser

from readpaths.management.backups.restore import restore_backup
from readpaths.management.backups.summary import summary
from readpaths.management.base import ContentCommand


class Command(ContentCommand):
    help = "Makes this site the one in a backup, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument("--force", action="store_true", help="replace a site that has content")

    def prepare(self) -> None:
        """The tables are about to be replaced, so they can be of any release, or missing."""

    def handle(self, *args: Any, file: str, force: bool, **options: Any) -> None:
        try:
            restored = restore_backup(file, self.show_progress, force=force)
        finally:
            self.show_progress("")
        self.stdout.write(f"Restored {file}: {summary(restored.manifest)}.")
        if restored.copy:
            self.stdout.write(f"The database that it replaced is in {restored.copy}.")
        if restored.changed_files:
            self.stdout.write(
                "If the site is running, restart it to take up the backup's secret and own files."
            )
