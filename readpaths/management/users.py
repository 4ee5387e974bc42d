from django.contrib.auth.models import User
from django.core.management import CommandError


def staff_named(username: str) -> User:
    user = User.objects.filter(username=username, is_active=True, is_staff=True).first()
    if user is None:
        raise CommandError(f"There is no user “{username}” who can log in to the admin.")
    return user
