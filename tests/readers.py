"""Sends what readers' browsers send, and reads the totals back."""

import datetime
from collections import Counter

from articles.actors import SYSTEM
from readpaths.actions.counts import Reported, add_counts
from readpaths.actions.site import update_site
from readpaths.models.counts import STEP_FACTS, WHOLE_PATH
from readpaths.upkeep.funnel import funnel_of, site_day
from readpaths.web.tally import tally


def count_readers(on=True):
    update_site(SYSTEM, {"count_readers": on})


def step_ids(path):
    return [str(step.uuid) for stage in path.stages.all() for step in stage.steps.all()]


def settle():
    """Waits until this process has written what it was told."""
    if writer := tally.writer:
        writer.join()


def totals(path):
    settle()
    funnel = funnel_of(path)
    steps = [(step.opened, step.read, step.skipped) for step in funnel.steps]
    return funnel.started, funnel.finished, steps


def store(path, steps, *, days_ago=0, language="en", finished=0):
    """`steps` has (opened, read, skipped) for each, or a number that both opened and read it."""
    steps = [(each, each, 0) if isinstance(each, int) else each for each in steps]
    numbers = {(WHOLE_PATH, "started"): max(map(max, steps)), (WHOLE_PATH, "finished"): finished}
    for id_, each in zip(step_ids(path), steps, strict=False):
        numbers |= {(id_, fact): n for fact, n in zip(STEP_FACTS, each, strict=True)}
    where = (path.pk, site_day() - datetime.timedelta(days_ago), language)
    add_counts(Counter({Reported(*where, *key): n for key, n in numbers.items() if n}))
