from django.db import models

from articles.models.record import Record
from readpaths.models.paths import Path

PATH_FACTS = ("started", "finished")
STEP_FACTS = ("opened", "read", "skipped")
FACTS = (*PATH_FACTS, *STEP_FACTS)
# In place of a step's id, in the rows that hold `PATH_FACTS`.
WHOLE_PATH = ""


class _Counts(Record):
    """How many browsers reported each fact of a step, or of a path."""

    # Without a constraint: a deleted path can come back, and checking one would wait for its lock.
    path = models.ForeignKey(Path, models.DO_NOTHING, "+", db_constraint=False, db_index=False)
    day = models.DateField()
    step = models.CharField(max_length=36, blank=True)
    started = models.PositiveBigIntegerField(default=0)
    finished = models.PositiveBigIntegerField(default=0)
    opened = models.PositiveBigIntegerField(default=0)
    read = models.PositiveBigIntegerField(default=0)
    skipped = models.PositiveBigIntegerField(default=0)

    class Meta(Record.Meta):
        abstract = True


class ReaderCount(_Counts):
    """Of one day, in one language."""

    language = models.CharField(max_length=15)

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["path", "day", "language", "step"], name="reader_count")
        ]


class ReviewCount(_Counts):
    """The running total since one review, so that the review queue need not add up the days.

    `day` is that of its first reader.
    """

    # The path's `LivePath.reviewed_at` at the time. So a review begins new rows by itself.
    since = models.DateTimeField()

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["path", "since", "step"], name="review_count")
        ]
