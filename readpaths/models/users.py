from django.contrib.auth.models import User
from django.db.models import QuerySet


def staff() -> QuerySet[User]:
    """Those who can log in."""
    return User.objects.filter(is_active=True, is_staff=True)
