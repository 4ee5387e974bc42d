from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from articles.images import Picture
from readpaths.management.backups.save import save_backup
from readpaths.management.backups.summary import summary
from readpaths.management.base import ContentCommand
from readpaths.management.database import migrations
from readpaths.management.own_apps import unlisted_apps, unlisted_notice


class Command(ContentCommand):
    help = "Writes the whole site into one ZIP file. The site can go on serving meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="replaced once the backup is whole")

    def prepare(self) -> None:
        """Only a new site is set up: a backup from before an upgrade must not start it."""
        if not migrations().applied_migrations:
            super().prepare()

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            saved = save_backup(Path(file), self.show_progress)
        finally:
            self.show_progress("")
        for name in saved.lost_images:
            what = f"image {name}" if Picture.named(name) else f"file {name}"
            self.tell(f"Warning: the {what} is missing from the storage, and so is left out.")
        for label in unlisted_apps(migrations()):
            self.tell(f"Warning: “{label}” is left out. {unlisted_notice(label)}")
        self.stdout.write(f"Wrote {file}: {summary(saved.manifest)}.")
