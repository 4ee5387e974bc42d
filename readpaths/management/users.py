from django.contrib.auth.models import User
from django.core.management import CommandError

from readpaths.models.users import staff


def staff_named(username: str) -> User:
    user = staff().filter(username=username).first()
    if user is None:
        raise CommandError(f"There is no user “{username}” who can log in to the admin.")
    return user
