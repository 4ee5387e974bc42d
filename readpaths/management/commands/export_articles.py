from typing import Any

from django.core.management import CommandParser

from readpaths.exchange.article_export import article_files
from readpaths.management.base import ContentCommand
from readpaths.management.files import write_folder


class Command(ContentCommand):
    help = "Writes every article's draft into a folder, as Markdown with front matter and images."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", help="no file in it is overwritten")

    def handle(self, *args: Any, folder: str, **options: Any) -> None:
        count = write_folder(folder, article_files())
        self.stdout.write(f"Wrote {count} {'file' if count == 1 else 'files'} to {folder}.")
