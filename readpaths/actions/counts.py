"""Adds readers' reports to the daily totals. It takes no item's lock, and announces nothing."""

import datetime
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db import connection, transaction

from readpaths.models import LivePath, LiveStep, Site
from readpaths.models.counts import PATH_FACTS, STEP_FACTS, WHOLE_PATH

_FACTS = (*PATH_FACTS, *STEP_FACTS)
# One statement, so that workers that write at the same moment lose nothing.
_ADD = f"""
    INSERT INTO readpaths_readercount AS total (path_id, day, language, step, {", ".join(_FACTS)})
    VALUES (%s, %s, %s, %s{", %s" * len(_FACTS)})
    ON CONFLICT (path_id, day, language, step) DO UPDATE SET
    {", ".join(f"{fact} = total.{fact} + excluded.{fact}" for fact in _FACTS)}
"""


class Reported(NamedTuple):
    path_id: int
    day: datetime.date
    language: str
    step: str
    fact: str


def countable(reported: Counter[Reported]) -> Counter[Reported]:
    """Only what is live, so that no report can make a row that a reader could not."""
    if not (reported and Site.objects.filter(count_readers=True).exists()):
        return Counter()
    # Not a query for the reported ids, of which a flood can bring more than a query takes.
    paths = {each.path_id for each in reported} & {*LivePath.objects.values_list("pk", flat=True)}
    steps = LiveStep.objects.filter(path__in=paths).order_by().values_list("path", "uuid")
    live = {(pk, str(step)) for pk, step in steps} | {(pk, WHOLE_PATH) for pk in paths}
    return Counter({each: n for each, n in reported.items() if (each.path_id, each.step) in live})


@transaction.atomic
def add_counts(counts: Counter[Reported]) -> int:
    """Takes what is `countable`, and returns the number of rows that it added to."""
    rows: dict[tuple[int, str, str, str], Counter[str]] = defaultdict(Counter)
    for each, number in counts.items():
        rows[each.path_id, str(each.day), each.language, each.step][each.fact] += number
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL lock_timeout = 100")
        # In one order, or two workers could each hold a row that the other wants.
        values: list[Any] = [(*key, *(rows[key][fact] for fact in _FACTS)) for key in sorted(rows)]
        cursor.executemany(_ADD, values)
    return len(rows)
