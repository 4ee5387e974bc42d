from typing import Any

from django.conf.locale import LANG_INFO
from django.core.management import CommandError, CommandParser
from django.utils.translation import to_language

from readpaths.management.base import PlainCommand
from readpaths.management.catalogues import blank_catalogue


class Command(PlainCommand):
    help = "Prints the interface's strings as a .po file to translate."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", required=True, type=to_language, help="such as ko")
        parser.add_argument("--admin", action="store_true", help="include the admin's strings")

    def handle(self, *args: Any, **options: Any) -> None:
        if (code := options["language"]) not in LANG_INFO:
            raise CommandError(f"“{code}” is not a known language code. Use one like ko or pt-br.")
        self.stdout.write(str(blank_catalogue(code, admin=options["admin"])))
