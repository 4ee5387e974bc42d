"""Where paths and articles have links, and what became of each link when it was last asked for."""

import hashlib

from django.db import models
from django.utils.translation import gettext_lazy as _

from articles.languages import site_languages
from articles.models import Article
from articles.models.record import Record
from readpaths.models.live import LiveStep
from readpaths.models.paths import Path, Step


class Verdict(models.TextChoices):
    OK = "ok", _("Working")
    MOVED = "moved", _("Moved")
    GONE = "gone", _("Gone")
    UNKNOWN = "unknown", _("Unknown")


class Cause(models.TextChoices):
    """Why a link has its status."""

    ANSWERED = "answered", _("The site answered with status %(code)s.")
    MOVED = "moved", _("It redirects permanently to another address.")
    MISSING = "missing", _("The site says that there is no such page (%(code)s).")
    NOT_LIVE = "not_live", _("Nothing is published at this address on this site.")
    NO_HOST = "no_host", _("There is no site of this name.")
    BARRED = "barred", _("The site does not let this check in (%(code)s).")
    LOGIN = "login", _("It redirects to a login page.")
    FAULTY = "faulty", _("The site has a fault (%(code)s).")
    BUSY = "busy", _("The site asked to be left alone for a while.")
    TIMEOUT = "timeout", _("The site took too long to answer.")
    SKIPPED = "skipped", _("It was not asked for, because its site kept stalling.")
    LOOP = "loop", _("The address redirects too many times.")
    TLS = "tls", _("The site's certificate or encryption is faulty.")
    CONNECTION = "connection", _("The connection failed.")
    RESOLVER = "resolver", _("The site's name could not be looked up just then.")
    PRIVATE = "private", _("It leads to a private address, which was not asked.")
    INVALID = "invalid", _("This is not a valid web address.")


class LinkQuerySet(models.QuerySet["Link"]):
    def findings(self) -> "LinkQuerySet":
        """Those that need an editor's eye."""
        return self.exclude(status=Verdict.OK).filter(dismissed_at=None)

    def internal(self) -> "LinkQuerySet":
        return self.filter(url__startswith="/")

    def external(self) -> "LinkQuerySet":
        return self.exclude(url__startswith="/")


class Link(Record):
    """The last check of one URL. A URL that has never been checked has no row."""

    key = models.CharField(max_length=64, primary_key=True)
    url = models.TextField()
    status = models.CharField(max_length=10, choices=Verdict, db_index=True)
    cause = models.CharField(max_length=10, choices=Cause, blank=True)
    # The HTTP status, if there was an answer.
    code = models.PositiveSmallIntegerField(null=True)
    # Like `url`, it starts with "/" if the link is on this site.
    moved_to = models.TextField(blank=True)
    checked_at = models.DateTimeField()
    # When it first had this status.
    since = models.DateTimeField()
    # A dismissal holds until the link's status changes.
    dismissed_at = models.DateTimeField(null=True)
    # While it is unknown: the status and `moved_to` before that, which are no news if they return.
    known_as = models.TextField(blank=True)
    known_since = models.DateTimeField(null=True)
    # On how many days its host's name was not found while other sites answered, and the last one.
    unresolved_days = models.PositiveSmallIntegerField(default=0)
    unresolved_on = models.DateField(null=True)
    shown_by = "url"

    objects = LinkQuerySet.as_manager()

    class Meta(Record.Meta):
        verbose_name = _("link")
        verbose_name_plural = _("links")

    @staticmethod
    def key_of(url: str) -> str:
        """Of the exact URL: one without `www.` or its last slash may well answer differently."""
        return hashlib.sha256(url.encode(errors="replace")).hexdigest()

    @property
    def explanation(self) -> str:
        """Why it has its status, as a sentence."""
        if self.cause == Cause.NOT_LIVE and self.code:
            return str(_("The page is there, but it has no such section."))
        return str(Cause(self.cause).label) % {"code": self.code} if self.cause else ""


class LinkCheck(Record):
    """The latest check of the whole site or of one path. It is due until it has finished."""

    WHOLE_SITE = 0

    # A path's id, or `WHOLE_SITE`. As the key, it lets no check have a twin.
    scope = models.BigIntegerField(primary_key=True)
    # Links that were checked since then are done, which is how a check keeps its place.
    asked_at = models.DateTimeField()
    # Until then it belongs to the worker that has claimed it.
    free_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    shown_by = "scope"


class QuietHost(Record):
    """A host that has asked, with Retry-After, to be left alone."""

    name = models.TextField(primary_key=True)
    until = models.DateTimeField()
    shown_by = "name"


class MentionQuerySet(models.QuerySet["Mention"]):
    def on_site(self) -> "MentionQuerySet":
        return self.filter(language__in=site_languages())

    def within(self, path_id: int) -> "MentionQuerySet":
        """In a path and in its articles, as drafted and as live."""
        drafted = Step.objects.filter(stage__path=path_id).values("article")
        live = LiveStep.objects.filter(path=path_id).values("article")
        return self.filter(
            models.Q(path=path_id)
            | models.Q(is_live=False, article__in=drafted)
            | models.Q(is_live=True, article__in=live)
        )

    def found(self, *statuses: Verdict) -> "MentionQuerySet":
        """Those whose link has one of `statuses`, and has not been dismissed."""
        links = Link.objects.findings().filter(status__in=statuses)
        return self.on_site().filter(link__in=links)


class Mention(Record):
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
    shown_by = "href"

    objects = MentionQuerySet.as_manager()


def dead_articles() -> models.QuerySet[Article]:
    """Live linked articles that no live path uses, whose link is gone and mended in no draft."""
    own_link = models.Q(field="url", language=models.F("article__source_language"))
    gone = Mention.objects.found(Verdict.GONE).filter(own_link).values("article")
    unused = Article.for_lists().filter(live_steps=None).order_by("slug")
    return unused.filter(pk__in=gone.filter(is_live=True)).filter(pk__in=gone.filter(is_live=False))
