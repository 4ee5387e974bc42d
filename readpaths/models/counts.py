from django.db import models

from articles.models.record import Record
from readpaths.models.paths import Path

PATH_FACTS = ("started", "finished")
STEP_FACTS = ("opened", "read", "skipped")
# In place of a step's id, in the rows that hold `PATH_FACTS`.
WHOLE_PATH = ""


class ReaderCount(Record):
    """How many browsers reported each fact of a step, or of a path, on one day in one language."""

    # Without a constraint: a deleted path can come back, and checking one would wait for its lock.
    path = models.ForeignKey(Path, models.DO_NOTHING, "+", db_constraint=False, db_index=False)
    day = models.DateField()
    language = models.CharField(max_length=15)
    step = models.CharField(max_length=36, blank=True)
    started = models.PositiveBigIntegerField(default=0)
    finished = models.PositiveBigIntegerField(default=0)
    opened = models.PositiveBigIntegerField(default=0)
    read = models.PositiveBigIntegerField(default=0)
    skipped = models.PositiveBigIntegerField(default=0)

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["path", "day", "language", "step"], name="reader_count")
        ]
