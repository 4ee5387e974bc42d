"""Uploaded images, videos and PDFs. Their names tell what they are, so showing needs no query."""

import re
import secrets
from dataclasses import dataclass
from typing import Literal, Self

from django.conf import settings
from django.templatetags.static import static

WIDTHS = (400, 800, 1400)
CONTENT_TYPES = {
    "jpg": "image/jpeg",
    "png": "image/png",
    "webp": "image/webp",
    "svg": "image/svg+xml",
    "mp4": "video/mp4",
    "webm": "video/webm",
    "pdf": "application/pdf",
}
# Only animations are stored in this format, and in one size.
ANIMATED = "webp"

FILE_NAME = re.compile(
    r"(?P<token>[0-9a-f]{32})(?:-(?P<width>[1-9][0-9]{0,4})x(?P<height>[1-9][0-9]{0,4}))?"
    rf"(?:-[0-9]{{3,4}}w)?\.(?P<extension>{'|'.join(CONTENT_TYPES)})"
)

MediaKind = Literal["image", "video", "pdf"]
_KINDS: dict[str, MediaKind] = {"mp4": "video", "webm": "video", "pdf": "pdf"}


def media_addresses(text: str) -> list[re.Match[str]]:
    """Each address of one of this site's files in `text`, with the groups `name` and `token`."""
    site, media = re.escape(settings.BASE_URL), re.escape(settings.MEDIA_URL)
    return list(re.finditer(rf"(?<![\w/])(?:{site})?{media}(?P<name>{FILE_NAME.pattern})", text))


@dataclass(frozen=True)
class Picture:
    """An image in all of its widths. Each is a file at the top of the default storage.

    A video or a PDF is one file, and has a width and a height of 0.
    """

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
        width, height = int(parts["width"] or 0), int(parts["height"] or 0)
        picture = cls(parts["token"], width, height, parts["extension"])
        if bool(width) != (picture.kind == "image"):
            return None
        return picture if file_name in picture.files.values() else None

    @classmethod
    def at(cls, url: str) -> Self | None:
        """The image that `url` shows, if it is one of this site's. Never a video or a PDF."""
        local = url.removeprefix(settings.BASE_URL)
        is_ours = local.startswith(settings.MEDIA_URL)
        picture = cls.named(local.removeprefix(settings.MEDIA_URL)) if is_ours else None
        return picture if picture and picture.kind == "image" else None

    @property
    def kind(self) -> MediaKind:
        return _KINDS.get(self.extension, "image")

    @property
    def files(self) -> dict[int, str]:
        """File names by width, from the narrowest to the whole."""
        stem = f"{self.token}-{self.width}x{self.height}" if self.width else self.token
        smaller = [w for w in WIDTHS if w < self.width] if self.extension in {"jpg", "png"} else []
        names = {width: f"{stem}-{width}w.{self.extension}" for width in smaller}
        return names | {self.width: f"{stem}.{self.extension}"}

    @property
    def name(self) -> str:
        return self.files[self.width]

    @property
    def url(self) -> str:
        return self.url_at(self.width)

    @property
    def thumbnail_url(self) -> str:
        if self.kind != "image":
            return static(f"articles/{self.kind}.svg")
        return self.url_at(min(self.files))

    @property
    def content_type(self) -> str:
        return CONTENT_TYPES[self.extension]

    def url_at(self, width: int) -> str:
        return settings.MEDIA_URL + self.files[width]

    def height_at(self, width: int) -> int:
        return max(1, round(self.height * width / self.width))
