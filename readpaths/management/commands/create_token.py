import datetime
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from readpaths.actions.tokens import LIFETIME, LONGEST_DAYS, create_token
from readpaths.management.base import ContentCommand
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
        user = User.objects.filter(username=username, is_active=True, is_staff=True).first()
        if user is None:
            raise CommandError(f"There is no user “{username}” who can log in to the admin.")
        if not 1 <= days <= LONGEST_DAYS:
            raise CommandError(f"--days must be from 1 to {LONGEST_DAYS}.")
        lifetime = datetime.timedelta(days=days)
        self.stdout.write(create_token(SYSTEM, user, Scope(scope), "create_token", lifetime))
