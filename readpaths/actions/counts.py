"""Adds readers' reports to the totals. It takes no item's lock, and announces nothing."""

import datetime
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db import connection, transaction

from readpaths.models import LivePath, LiveStep, Site
from readpaths.models.counts import FACTS, WHOLE_PATH

_Rows = dict[tuple[int, str, str, str], Counter[str]]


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
    """Takes what is `countable`, and returns the number of daily rows that it added to."""
    paths = LivePath.objects.filter(pk__in={each.path_id for each in counts})
    reviews = dict(paths.values_list("pk", "reviewed_at"))
    daily: _Rows = defaultdict(Counter)
    running: _Rows = defaultdict(Counter)
    for (pk, day, language, step, fact), number in counts.items():
        daily[pk, step, language, str(day)][fact] += number
        if since := connection.ops.adapt_datetimefield_value(reviews.get(pk)):
            running[pk, step, str(since), str(day)][fact] += number
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = 100")
    _add("readpaths_readercount", "language", "language, day", daily)
    _add("readpaths_reviewcount", "since", "since", running)
    return len(daily)


def _add(table: str, column: str, unique: str, rows: _Rows) -> None:
    """One statement for each row, so that workers that write at the same moment lose nothing."""
    sql = f"""
        INSERT INTO {table} AS total (path_id, step, {column}, day, {", ".join(FACTS)})
        VALUES (%s, %s, %s, %s{", %s" * len(FACTS)})
        ON CONFLICT (path_id, step, {unique}) DO UPDATE SET
        {", ".join(f"{fact} = total.{fact} + excluded.{fact}" for fact in FACTS)}
    """
    # In one order, or two workers could each hold a row that the other wants.
    values: list[Any] = [(*key, *(rows[key][fact] for fact in FACTS)) for key in sorted(rows)]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)
