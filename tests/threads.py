from readpaths.models import Thread
from readpaths.upkeep.comments import placed


def threads_of(item):
    """Open and resolved, oldest first."""
    return placed(Thread.objects.of(item))
