import datetime
from unittest import mock

from django.utils import timezone

from readpaths.jobs.schedules import fire_next


def day(number):
    """Noon, so many days from today."""
    noon = timezone.now().replace(hour=12, minute=0, second=0, microsecond=0)
    return noon + datetime.timedelta(days=number)


def reach(moment):
    """Does what a worker that woke at `moment` would."""
    with mock.patch("django.utils.timezone.now", return_value=moment):
        while fire_next():
            pass
