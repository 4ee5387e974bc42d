from typing import Any

from django.core.management import CommandParser

from articles.actors import SYSTEM
from readpaths.actions.sign_in import turn_off_two_factor
from readpaths.management.base import ContentCommand
from readpaths.management.users import staff_named


class Command(ContentCommand):
    help = "Turns off two-factor sign-in for a user who has lost their codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        turn_off_two_factor(SYSTEM, staff_named(username))
        self.stdout.write(f"{username} now logs in with the password alone.")
