import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from articles.models import Article, Publishable
from articles.models.record import Record
from readpaths.models.paths import Path
from readpaths.models.users import staff

LIFETIME = datetime.timedelta(days=7)


class ShareLink(Record):
    """Lets whoever knows its token read the draft of one path, or of one article."""

    # Not hashed: editors copy it again later, and whoever reads this table can read the drafts.
    token = models.CharField(max_length=32, unique=True)
    path = models.ForeignKey(Path, models.CASCADE, "share_links", null=True)
    article = models.ForeignKey(Article, models.CASCADE, "share_links", null=True)
    # None for a link that a command made.
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "share_links", null=True)
    created_by = models.CharField(max_length=320)
    expires_at = models.DateTimeField()
    allows_comments = models.BooleanField(default=False, db_default=False)
    shown_by = "item"

    class Meta(Record.Meta):
        ordering = ["-pk"]

    @classmethod
    def valid(cls) -> "models.QuerySet[ShareLink]":
        maker_is_here = models.Q(maker=None) | models.Q(maker__in=staff())
        return cls.objects.filter(maker_is_here, expires_at__gt=timezone.now())

    @classmethod
    def of(cls, item: Publishable) -> "models.QuerySet[ShareLink]":
        return cls.valid().filter(**{item.kind(): item})

    @property
    def address(self) -> str:
        return reverse("site:shared", args=[self.token])

    @property
    def item(self) -> Path | Article:
        return self.path or Article.objects.get(share_links=self)
