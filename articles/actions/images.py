"""Adds and deletes uploaded images, videos and PDFs."""

import hashlib
import re
from dataclasses import asdict
from pathlib import PurePath
from typing import IO

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import USERS_NAMED, require_unused_by_own_apps
from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.errors import InUse, Missing, Refused, invalid
from articles.images import Picture, leftovers
from articles.images.encoding import Files, encode
from articles.images.svg import sanitise
from articles.images.uses import revisions_with, uses_of
from articles.models import Image
from articles.models.images import ALT_LENGTH, NAME_LENGTH
from articles.publishing.version import lock_site

MAX_BYTES = 20 * 1024 * 1024
MAX_VIDEO_BYTES = 100 * 1024 * 1024
# How the files that Pillow does not read begin. AVIF, HEIC and QuickTime have other brands.
_SIGNATURE = re.compile(
    rb"(?P<mp4>....ftyp(iso.|mp4.|avc1|dash|M4V |MSNV))|(?P<webm>\x1aE\xdf\xa3.{0,60}webm)"
    rb"|(?P<pdf>%PDF-)|(?P<svg>(\xef\xbb\xbf)?\s*<)",
    re.DOTALL,
)


def add_image(actor: Actor, file: "File[bytes] | IO[bytes]", alt: str = "") -> Image:
    """A file that was added before gives the same image again, with `alt` if there is one.

    There is no transaction around this: encoding takes seconds, and other writers would wait.
    """
    actor.require("add", Image)
    alt, data = _checked_alt(alt), _read(file)
    image = known_image(data) or _store(data, _digest(data), _name_of(file))
    if alt and alt != image.alt:
        image.alt = alt
        Image.objects.filter(pk=image.pk).update(alt=alt)
    return image


@transaction.atomic
def delete_image(actor: Actor, image: Image, revisions_shown: int | None = None) -> None:
    """For good. `revisions_shown` is how many old revisions a screen said would lose it."""
    actor.require("delete", Image)
    lock_site()
    if not Image.objects.filter(pk=image.pk).exists():
        raise Missing(_("That file has been deleted."))
    if users := list(uses_of([image])[image])[:USERS_NAMED]:
        names = ", ".join(f"“{user}”" for user in users)
        raise InUse(
            _("“%(title)s” is used by %(names)s.") % {"title": image, "names": names}, users
        )
    require_unused_by_own_apps(image)
    if revisions_shown is not None and revisions_with(image).count() > revisions_shown:
        raise Refused(_("More revisions would lose this file than were shown. Look again."))
    with leftovers.watching(image.picture):
        Image.objects.filter(pk=image.pk).delete()


def most_bytes(file: "File[bytes] | IO[bytes]") -> int:
    file.seek(0)
    return MAX_VIDEO_BYTES if _format_of(file.read(100)) in {"mp4", "webm"} else MAX_BYTES


def known_image(data: bytes, name: str = "") -> Image | None:
    """An export holds the re-encoded file, which only its name tells from a new one."""
    picture = Picture.named(name.rpartition("/")[2])
    exported = picture and Image.objects.filter(token=picture.token).first()
    return exported or Image.objects.filter(digest=_digest(data)).first()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _format_of(data: bytes) -> str | None:
    signature = _SIGNATURE.match(data)
    return signature and signature.lastgroup


def _prepare(data: bytes) -> tuple[Picture, Files]:
    match _format_of(data):
        case None:
            return encode(data)
        case "svg":
            return sanitise(data)
        case extension:
            picture = Picture.new(0, 0, extension)
            return picture, {picture.name: data}


def _store(data: bytes, digest: str, name: str) -> Image:
    picture, files = _prepare(data)
    with leftovers.watching(picture):
        # Files first, so that no row is ever without them.
        for file_name, content in files.items():
            default_storage.save(file_name, ContentFile(content))
        return Image.objects.get_or_create(asdict(picture) | {"name": name}, digest=digest)[0]


def _read(file: "File[bytes] | IO[bytes]") -> bytes:
    limit = most_bytes(file)
    file.seek(0)
    data: bytes = file.read(limit + 1)
    if len(data) > limit:
        raise invalid("/file", _("An image or a PDF can be at most 20 MB, and a video 100 MB."))
    return data


def _checked_alt(alt: str) -> str:
    if len(alt := _one_line(alt)) > ALT_LENGTH:
        raise invalid("/alt", _("An image's description can be at most 1,000 characters."))
    return alt


def _name_of(file: object) -> str:
    return _one_line(PurePath(str(getattr(file, "name", None) or "image")).name)[:NAME_LENGTH]


def _one_line(text: str) -> str:
    return " ".join(UNSTORABLE.sub("", text).split())
