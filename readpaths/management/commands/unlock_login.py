from typing import Any

from django.core.management import CommandParser

from articles.actors import SYSTEM
from readpaths.actions.sign_in import lift_lock_out
from readpaths.management.base import ContentCommand
from readpaths.management.users import staff_named


class Command(ContentCommand):
    help = "Lets a user who is locked out try to log in again at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        lift_lock_out(SYSTEM, staff_named(username))
        self.stdout.write(f"{username} can try to log in again.")
