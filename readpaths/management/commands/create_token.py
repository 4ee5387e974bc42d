import datetime
from typing import Any

from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from readpaths.actions.tokens import LIFETIME, LONGEST_DAYS, create_token
from readpaths.management.base import ContentCommand
from readpaths.management.users import staff_named
from readpaths.models.tokens import Scope


class Command(ContentCommand):
    help = "Prints a new API token that acts as a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")
        parser.add_argument(
            "--scope",
            choices=Scope.values,
            default=Scope.PUBLISH.value,
            help="it never exceeds the user's own permissions (default: %(default)s)",
        )
        parser.add_argument(
            "--days",
            type=int,
            default=LIFETIME.days,
            help="until it expires (default: %(default)s)",
        )

    def handle(self, *args: Any, username: str, scope: str, days: int, **options: Any) -> None:
        user = staff_named(username)
        if not 1 <= days <= LONGEST_DAYS:
            raise CommandError(f"--days must be from 1 to {LONGEST_DAYS}.")
        lifetime = datetime.timedelta(days=days)
        self.stdout.write(create_token(SYSTEM, user, Scope(scope), "create_token", lifetime))
