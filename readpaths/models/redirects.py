"""Addresses that are not the site's own, and where they lead."""

import hashlib
import re
import unicodedata

from django.db import models
from django.utils.encoding import uri_to_iri
from django.utils.translation import gettext_lazy as _

from articles.link_keys import link_key
from articles.models import Article
from readpaths.models.paths import Path

_INDEX_FILE = re.compile(r"/index\.html?(?=\?|$)")


class RedirectQuerySet(models.QuerySet["Redirect"]):
    def in_force(self) -> "RedirectQuerySet":
        return self.filter(is_removed=False)

    def at(self, url: str) -> "Redirect | None":
        """The one that `url` asks for. Like static hosts, it overlooks a query and ".html"."""
        path = url.partition("#")[0].partition("?")[0]
        other = path.removesuffix(".html") if path.endswith(".html") else f"{path.rstrip('/')}.html"
        # Only its query tells "/?p=12" from the front page.
        keys = [Redirect.key_of(each) for each in ([url] if path == "/" else [url, path, other])]
        rows = self.in_force().filter(key__in=keys)
        return min(rows, key=lambda row: keys.index(row.key), default=None)

    def search(self, words: str = "") -> "RedirectQuerySet":
        """For lists, so with their articles and paths."""
        rows = self.in_force().prefetch_related(
            models.Prefetch("article", Article.for_lists()), "path"
        )
        for word in uri_to_iri(words).split():
            fields = ("address", "url", "article__slug", "path__slug")
            pairs = ((f"{field}__icontains", word) for field in fields)
            rows = rows.filter(models.Q(*pairs, _connector=models.Q.OR))
        return rows.order_by("-pk")


class Redirect(models.Model):
    """It leads to an article, a path or a URL. An item's former slugs need none: see `Alias`."""

    # From the first slash on, and with a query only if that tells pages apart, as in "/?p=12".
    address = models.TextField()
    key = models.CharField(max_length=64, unique=True)
    # Without constraints, because a deleted item can be brought back under its id.
    article = models.ForeignKey(Article, models.DO_NOTHING, "+", db_constraint=False, null=True)
    path = models.ForeignKey(Path, models.DO_NOTHING, "+", db_constraint=False, null=True)
    # It starts with "/" if it is on this site.
    url = models.TextField(blank=True)
    # Of the article or path. Empty for the one in `address`, or else the item's source language.
    language = models.CharField(max_length=15, blank=True)
    # An import of articles made it, and no editor has touched it since.
    is_imported = models.BooleanField(default=False)
    # The row stays, so that no import brings it back.
    is_removed = models.BooleanField(default=False)

    objects = RedirectQuerySet.as_manager()

    class Meta:
        verbose_name = _("redirect")
        verbose_name_plural = _("redirects")

    def __str__(self) -> str:
        return self.address

    @staticmethod
    def key_of(address: str) -> str:
        """The same however it is encoded, and with or without a last slash or "index.html"."""
        plain = unicodedata.normalize("NFC", uri_to_iri(address.partition("#")[0]))
        return link_key(_INDEX_FILE.sub("/", plain))

    @property
    def target(self) -> tuple[int | None, int | None, str, str]:
        return self.article_id, self.path_id, self.url, self.language

    @property
    def fingerprint(self) -> str:
        """What a screen hands back, so that it changes nothing that it did not show."""
        return hashlib.sha256(repr((self.address, self.target)).encode()).hexdigest()[:20]

    @property
    def target_name(self) -> str:
        return str(self.item or self.url or _("A deleted article or path"))

    @property
    def item(self) -> Article | Path | None:
        """None too if it has been deleted."""
        try:
            return self.article or self.path
        except (Article.DoesNotExist, Path.DoesNotExist):
            return None
