from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from articles.languages import default_language
from articles.models import Image, Item
from articles.models.base import prose_field, title_field


class Site(Item):
    """The site's own name and look: one row, which is made when it is first edited."""

    name = title_field(_("name"))
    tagline = title_field(_("tagline"))
    about = prose_field(_("about"), _("The text of the About page, in Markdown."), long=True)
    accent = models.CharField(
        _("accent colour"),
        max_length=7,
        default="#0f6b5c",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Enter a colour like #0f6b5c."))],
    )
    logo = models.ForeignKey(
        Image, models.PROTECT, "+", verbose_name=_("logo"), null=True, blank=True
    )
    review_days = models.PositiveSmallIntegerField(
        _("days between reviews"),
        default=180,
        validators=[MinValueValidator(1), MaxValueValidator(3650)],
        help_text=_("A path that has not been reviewed for this long enters the review queue."),
    )
    checks_links = models.BooleanField(
        _("check links every week"),
        default=False,
        help_text=_("This contacts every site that a path or an article links to."),
    )
    count_readers = models.BooleanField(
        _("count readers"),
        default=False,
        help_text=_(
            "Shows where readers stop, on each path’s Readers tab. Only daily totals are kept, "
            "with no cookie or address. The About page tells readers so."
        ),
    )

    name_field = "name"

    class Meta:
        verbose_name = _("site")
        verbose_name_plural = _("site settings")
        default_permissions = ("view", "change")

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.first() or cls.blank()

    @classmethod
    def blank(cls) -> "Site":
        site = cls(pk=1)
        site.set_texts({"name": {default_language(): "Readpaths"}})
        return site

    @classmethod
    def stored(cls) -> "Site":
        """For writers, who hold the site's lock."""
        site = cls.load()
        if site._state.adding:
            site.save()
        return site

    @property
    def is_live(self) -> bool:
        return True
