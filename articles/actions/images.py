"""Adds an uploaded image."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import PurePath
from typing import IO

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.errors import invalid
from articles.images import Picture
from articles.images.encoding import encode
from articles.models import Image
from articles.models.images import ALT_LENGTH, NAME_LENGTH

MAX_BYTES = 20 * 1024 * 1024


def add_image(actor: Actor, file: "File[bytes] | IO[bytes]", alt: str = "") -> Image:
    """A file that was added before gives the same image again, with `alt` if there is one.

    There is no transaction around this: encoding takes seconds, and other writers would wait.
    """
    actor.require("add", Image)
    alt, data = _checked_alt(alt), _read(file)
    image = known_image(data) or _store(data, _digest(data), _name_of(file))
    if alt and alt != image.alt:
        image.alt = alt
        image.save(update_fields=["alt"])
    return image


def known_image(data: bytes, name: str = "") -> Image | None:
    """An export holds the re-encoded file, which only its name tells from a new one."""
    picture = Picture.named(name.rpartition("/")[2])
    exported = picture and Image.objects.filter(token=picture.token).first()
    return exported or Image.objects.filter(digest=_digest(data)).first()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _store(data: bytes, digest: str, name: str) -> Image:
    picture, files = encode(data)
    # Files first, so that no row is ever without them.
    try:
        for file_name, content in files.items():
            default_storage.save(file_name, ContentFile(content))
    except OSError:
        # On a full disk, the pieces would keep what little room there was.
        _discard(files)
        raise
    image, is_new = Image.objects.get_or_create(asdict(picture) | {"name": name}, digest=digest)
    if not is_new:
        _discard(files)
    return image


def _discard(file_names: Iterable[str]) -> None:
    for file_name in file_names:
        default_storage.delete(file_name)


def _read(file: "File[bytes] | IO[bytes]") -> bytes:
    file.seek(0)
    data: bytes = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise invalid("/file", _("An image can be at most 20 MB."))
    return data


def _checked_alt(alt: str) -> str:
    if len(alt := _one_line(alt)) > ALT_LENGTH:
        raise invalid("/alt", _("An image's description can be at most 1,000 characters."))
    return alt


def _name_of(file: object) -> str:
    return _one_line(PurePath(str(getattr(file, "name", None) or "image")).name)[:NAME_LENGTH]


def _one_line(text: str) -> str:
    return " ".join(UNSTORABLE.sub("", text).split())
