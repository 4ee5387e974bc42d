"""Fires schedules from their rows, not from the task queue, where they could wait or get lost."""

import logging

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from articles.actions.schedule import fire, give_up
from articles.actors import SYSTEM
from articles.models import Schedule

logger = logging.getLogger(__name__)


def fire_next() -> bool:
    """Fires the schedule that has been due the longest. False if none is due."""
    schedule = Schedule.objects.due().defer("draft").first()
    if schedule is None:
        return False
    try:
        fire(SYSTEM, schedule)
    except (OperationalError, InterfaceError):
        raise  # The database is busy or away: the row stays due.
    except Exception:
        # Tried again and again, it would stand in the way of all those after it.
        logger.exception("Schedule %s failed.", schedule.pk)
        give_up(SYSTEM, schedule, _("Something went wrong. The server's log has the details."))
    return True
