"""The live pointer of a path, and which articles its live revision refers to."""

import datetime

from django.db import models
from django.utils import timezone

from articles.models import Article, Author, LiveItem, Snapshot
from articles.models.live import as_date
from articles.models.record import Record
from readpaths.models.paths import Guide, Path

# The kind of the aliases that hold a path's "guide-slug/path-slug".
ADDRESS = "address"


class LivePath(LiveItem):
    item = models.OneToOneField(Path, models.PROTECT, primary_key=True, related_name="live")
    guide = models.ForeignKey(Guide, models.PROTECT, "live_paths")
    author = models.ForeignKey(Author, models.PROTECT, "live_paths", null=True)
    reviewed_on = models.DateField(null=True)
    # The moment of that review, or of going live: what changes later needs another.
    reviewed_at = models.DateTimeField(default=timezone.now)
    # Its own order: a draft that moves to another guide must not shift the live one.
    order = models.PositiveIntegerField(default=0)
    # The article of each visible step, and their minutes by language, so that cards need no steps.
    article_ids = models.JSONField(default=list)
    minutes = models.JSONField(default=dict)
    # The numbers of those that are optional.
    optional_steps = models.JSONField(default=list)

    class Meta(LiveItem.Meta):
        indexes = [models.Index(fields=["guide", "order"], name="live_path_order")]

    def fill(self, content: Snapshot) -> None:
        super().fill(content)
        self.guide_id, self.author_id = content["guide"], content["author"]
        day = as_date(content["reviewed_on"])
        if day and day != self.reviewed_on:
            end = datetime.datetime.combine(day, datetime.time.max, timezone.get_default_timezone())
            self.reviewed_at = min(end, timezone.now())
        self.reviewed_on = day

    def step_minutes(self, language: str) -> list[int | None]:
        """A language that was added since has no text of its own, so it reads like "*"."""
        return list(self.minutes.get(language) or self.minutes.get("*", []))


class LiveStep(Record):
    """A step of the live revision, whether or not its article is live."""

    path = models.ForeignKey(LivePath, models.CASCADE, "steps")
    article = models.ForeignKey(Article, models.PROTECT, "live_steps")
    uuid = models.UUIDField()
    order = models.PositiveIntegerField()
    added_at = models.DateTimeField()
    optional = models.BooleanField(default=False)
    shown_by = "uuid"

    class Meta(Record.Meta):
        ordering = ["order"]

    @property
    def item(self) -> Path:
        return self.path.item
