from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from articles.images import Picture

NAME_LENGTH = 200
ALT_LENGTH = 1000


class Image(models.Model):
    """An uploaded image, video or PDF. Texts refer to it by URL, so its file never changes."""

    token = models.CharField(max_length=32, unique=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    extension = models.CharField(max_length=4)
    # The SHA-256 of the file as it was uploaded, and that file's name.
    # Only editors see the name, except that a PDF is downloaded under it.
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # What the picker suggests. Each use in a text has its own, in that text's language.
    alt = models.CharField(max_length=ALT_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("image")
        verbose_name_plural = _("images")
        ordering = ["-pk"]
        default_permissions = ("add", "view", "delete")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def search(cls, words: str) -> models.QuerySet["Image"]:
        return cls.objects.filter(models.Q(name__icontains=words) | models.Q(alt__icontains=words))

    @property
    def picture(self) -> Picture:
        return Picture(self.token, self.width, self.height, self.extension)

    @property
    def url(self) -> str:
        return self.picture.url

    @property
    def thumbnail_url(self) -> str:
        return self.picture.thumbnail_url
