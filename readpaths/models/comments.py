"""What people say about a draft. It is no part of any snapshot, so it cannot be published."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from articles.errors import Missing
from articles.languages import default_language, site_languages
from articles.models import Article, Publishable
from articles.models.record import Record
from readpaths.models.paths import Path

TEXT_LENGTH = 5000
QUOTE_LENGTH = 2000
CONTEXT_LENGTH = 100
NAME_LENGTH = 60


class ThreadQuerySet(models.QuerySet["Thread"]):
    def of(self, item: Publishable) -> "ThreadQuerySet":
        return self.filter(**{item.kind(): item.pk})

    def open(self) -> "ThreadQuerySet":
        return self.filter(resolved_at=None)

    def of_existing(self, *kinds: type[Publishable]) -> "ThreadQuerySet":
        """Those on items of these kinds, but for items that are deleted now."""
        tests = [(f"{model.kind()}__in", model._default_manager.values("pk")) for model in kinds]
        return self.filter(models.Q(*tests, _connector=models.Q.OR)) if tests else self.none()


class Thread(Record):
    """A comment and its replies, on a path or an article."""

    # Without constraints, because a deleted item can be brought back under its id.
    path = models.ForeignKey(Path, models.DO_NOTHING, "+", db_constraint=False, null=True)
    article = models.ForeignKey(Article, models.DO_NOTHING, "+", db_constraint=False, null=True)
    # The id of a stage or a step, which it keeps through moves, an undo and a restore.
    part = models.CharField(max_length=36, blank=True)
    # "stage", "step" or empty.
    part_kind = models.CharField(max_length=5, blank=True)
    # What the part, or else the item, was called then. It is shown once that has gone.
    title = models.TextField(blank=True)
    language = models.CharField(max_length=15)
    # A passage as it was selected, in Markdown or rendered, with the text on either side.
    quote = models.TextField(blank=True)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    # Of the share link that it was made through. Not a foreign key: the thread outlives the link.
    link_token = models.CharField(max_length=32, blank=True, db_index=True)
    resolved_at = models.DateTimeField(null=True)
    resolved_by = models.CharField(max_length=320, blank=True)
    # The time of its latest comment.
    updated_at = models.DateTimeField(default=timezone.now)

    objects = ThreadQuerySet.as_manager()

    class Meta(Record.Meta):
        ordering = ["pk"]

    @property
    def model(self) -> type[Path] | type[Article]:
        return Path if self.path_id else Article

    @property
    def item_id(self) -> int:
        return self.path_id or self.article_id or 0

    @property
    def link_suffix(self) -> str:
        """After the address of its item's screen, this opens it there."""
        # An outline whose language is not named sends translators on to the Translate tab.
        language = self.language if self.language in site_languages() else default_language()
        return f"{f'?language={language}' if self.path_id else ''}#comment-{self.pk}"

    @property
    def item(self) -> Path | Article:
        try:
            item: Path | Article = getattr(self, self.model.kind())
        except self.model.DoesNotExist:
            raise no_such_comment() from None
        return item


class Comment(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, "comments")
    # None for a guest, and once the account has been deleted.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    name = models.CharField(max_length=320)
    # Someone with a share link, who typed `name`. Wherever that is shown, so is this.
    is_guest = models.BooleanField(default=False)
    # Plain text, never Markdown.
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = gettext_lazy("comment")
        verbose_name_plural = gettext_lazy("comments")
        ordering = ["pk"]
        # Whoever sees a draft sees its comments, and no one edits one.
        default_permissions = ("add", "delete")

    def __str__(self) -> str:
        return self.author

    @property
    def author(self) -> str:
        """The name for a line of plain text, where no badge can mark a guest."""
        return _("Guest “%(name)s”") % {"name": self.name} if self.is_guest else self.name


class EmailOptOut(Record):
    """A user who wants no email about hand-overs and replies."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


def no_such_comment() -> Missing:
    return Missing(_("There is no such comment. Someone may have just deleted it."))
