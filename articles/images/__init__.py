"""Uploaded images. Their names tell their size, so showing one needs no query."""

import re
import secrets
from dataclasses import dataclass
from typing import Self

from django.conf import settings

WIDTHS = (400, 800, 1400)
CONTENT_TYPES = {"jpg": "image/jpeg", "png": "image/png", "webp": "image/webp"}
# Only animations are stored in this format, and in one size.
ANIMATED = "webp"

FILE_NAME = re.compile(
    r"(?P<token>[0-9a-f]{32})-(?P<width>[1-9][0-9]{0,4})x(?P<height>[1-9][0-9]{0,4})"
    rf"(?:-[0-9]{{3,4}}w)?\.(?P<extension>{'|'.join(CONTENT_TYPES)})"
)


@dataclass(frozen=True)
class Picture:
    """An image in all of its widths. Each is a file at the top of the default storage."""

    token: str
    width: int
    height: int
    extension: str

    @classmethod
    def new(cls, width: int, height: int, extension: str) -> Self:
        """A draft's images are as public as their names, so those are random."""
        return cls(secrets.token_hex(16), width, height, extension)

    @classmethod
    def named(cls, file_name: str) -> Self | None:
        if not (parts := FILE_NAME.fullmatch(file_name)):
            return None
        picture = cls(parts["token"], int(parts["width"]), int(parts["height"]), parts["extension"])
        return picture if file_name in picture.files.values() else None

    @classmethod
    def at(cls, url: str) -> Self | None:
        """The picture that `url` shows, if it is one of this site's."""
        local = url.removeprefix(settings.BASE_URL)
        is_ours = local.startswith(settings.MEDIA_URL)
        return cls.named(local.removeprefix(settings.MEDIA_URL)) if is_ours else None

    @property
    def files(self) -> dict[int, str]:
        """File names by width, from the narrowest to the whole."""
        stem = f"{self.token}-{self.width}x{self.height}"
        smaller = () if self.extension == ANIMATED else (w for w in WIDTHS if w < self.width)
        names = {width: f"{stem}-{width}w.{self.extension}" for width in smaller}
        return names | {self.width: f"{stem}.{self.extension}"}

    @property
    def url(self) -> str:
        return self.url_at(self.width)

    @property
    def thumbnail_url(self) -> str:
        return self.url_at(min(self.files))

    @property
    def content_type(self) -> str:
        return CONTENT_TYPES[self.extension]

    def url_at(self, width: int) -> str:
        return settings.MEDIA_URL + self.files[width]

    def height_at(self, width: int) -> int:
        return max(1, round(self.height * width / self.width))
