"""Where paths and articles have links, and what became of each link when it was last asked for."""

import hashlib

from django.db import models
from django.utils.translation import gettext_lazy as _

from articles.languages import site_languages
from articles.models import Article
from readpaths.models.paths import Path


class Verdict(models.TextChoices):
    OK = "ok", _("Working")
    MOVED = "moved", _("Moved")
    GONE = "gone", _("Gone")
    UNKNOWN = "unknown", _("Unknown")


class LinkQuerySet(models.QuerySet["Link"]):
    def findings(self) -> "LinkQuerySet":
        """Those that need an editor's eye."""
        return self.exclude(status=Verdict.OK).filter(dismissed_at=None)


class Link(models.Model):
    """The last check of one URL. A URL that has never been checked has no row."""

    key = models.CharField(max_length=64, primary_key=True)
    url = models.TextField()
    status = models.CharField(max_length=10, choices=Verdict, db_index=True)
    moved_to = models.TextField(blank=True)
    checked_at = models.DateTimeField()
    # When it first had this status.
    since = models.DateTimeField()
    # A dismissal holds until the link's status changes.
    dismissed_at = models.DateTimeField(null=True)

    objects = LinkQuerySet.as_manager()

    class Meta:
        verbose_name = _("link")
        verbose_name_plural = _("links")
        default_permissions = ()

    def __str__(self) -> str:
        return self.url

    @staticmethod
    def key_of(url: str) -> str:
        """Of the exact URL: one without `www.` or its last slash may well answer differently."""
        return hashlib.sha256(url.encode(errors="replace")).hexdigest()


class MentionQuerySet(models.QuerySet["Mention"]):
    def on_site(self) -> "MentionQuerySet":
        return self.filter(language__in=site_languages())

    def found(self, *statuses: Verdict) -> "MentionQuerySet":
        """Those whose link has one of `statuses`, and has not been dismissed."""
        links = Link.objects.findings().filter(status__in=statuses)
        return self.on_site().filter(link__in=links)


class Mention(models.Model):
    """One link in one field of a path or an article, in its draft or in what is live."""

    path = models.ForeignKey(Path, models.CASCADE, "mentions", null=True)
    article = models.ForeignKey(Article, models.CASCADE, "mentions", null=True)
    is_live = models.BooleanField()
    # The id of a stage or a step, or "" for the item's own fields.
    part = models.CharField(max_length=36, blank=True)
    field = models.CharField(max_length=20)
    language = models.CharField(max_length=15)
    # As the text has it.
    href = models.TextField()
    # What to ask for: without its fragment, and starting with "/" if it is on this site.
    url = models.TextField()
    # Its row may not exist yet. Only checks write links, so that editors never wait for one.
    link = models.ForeignKey(Link, models.DO_NOTHING, "mentions", db_constraint=False, null=True)

    objects = MentionQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.href

    @property
    def item(self) -> Path | Article:
        item = self.path or self.article
        assert item is not None
        return item
