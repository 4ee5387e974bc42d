"""What is to happen later. A row lasts until it takes effect or is cancelled."""

from functools import cached_property

from django.apps import apps
from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from articles.languages import language_name
from articles.models.base import SLUG_LENGTH, Item, Publishable
from articles.models.content import Article
from articles.models.history import SNAPSHOT_FORMAT
from articles.models.record import Record


class ScheduleQuerySet(models.QuerySet["Schedule"]):
    def of(self, item: Item) -> "ScheduleQuerySet":
        return self.filter(kind=item.kind(), item_id=item.pk)

    def waiting(self) -> "ScheduleQuerySet":
        return self.filter(problem="")

    def due(self) -> "ScheduleQuerySet":
        return self.waiting().filter(at__lte=timezone.now())


class Schedule(Record):
    class Action(models.TextChoices):
        PUBLISH = "publish", _("Publish")
        UNPUBLISH = "unpublish", _("Unpublish")

    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField(db_index=True)
    action = models.CharField(max_length=10, choices=Action)
    at = models.DateTimeField(db_index=True)
    actor_name = models.CharField(max_length=320)
    # Of a publish: the draft as it was when this was set, and that draft's slug.
    languages = models.JSONField(default=list)
    format = models.PositiveSmallIntegerField(default=SNAPSHOT_FORMAT)
    draft = models.JSONField(default=dict)
    slug = models.CharField(max_length=SLUG_LENGTH, blank=True, db_index=True)
    # Why it could not take effect. It then stays for editors to see, and is not tried again.
    problem = models.TextField(blank=True)

    objects = ScheduleQuerySet.as_manager()

    class Meta(Record.Meta):
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        names = ", ".join(map(language_name, self.languages))
        facts = {"time": self.local_time, "languages": names}
        if self.action == self.Action.UNPUBLISH:
            return gettext("Unpublish on %(time)s") % facts
        return gettext("Publish on %(time)s (%(languages)s)") % facts

    @property
    def local_time(self) -> str:
        at = timezone.localtime(self.at)
        return f"{date_format(at, 'DATETIME_FORMAT')} {at.tzname()}"

    @property
    def model(self) -> type[Publishable]:
        return next(
            m for m in apps.get_models() if issubclass(m, Publishable) and m.kind() == self.kind
        )

    @cached_property
    def item(self) -> Publishable:
        return self.model._default_manager.get(pk=self.item_id)


class Companion(Record):
    """An article that goes along with a scheduled publish, as it was when that was set."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, "companions")
    article = models.ForeignKey(Article, models.CASCADE, "+")
    languages = models.JSONField()
    format = models.PositiveSmallIntegerField(default=SNAPSHOT_FORMAT)
    draft = models.JSONField()
    slug = models.CharField(max_length=SLUG_LENGTH, db_index=True)
    shown_by = "slug"


class Hold(Record):
    """Keeps an item that a schedule refers to from being deleted."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, "holds")
    kind = models.CharField(max_length=20)
    item_id = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.item_id}"
