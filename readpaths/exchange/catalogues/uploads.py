"""Keeps an upload between its preview and its import, out of the web's reach."""

import hashlib
import pathlib
import time

from django.conf import settings
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Refused

SECONDS_KEPT = 24 * 3600


def keep(actor: Actor, data: bytes) -> str:
    """Returns the key to fetch it by. Each person has room for one upload."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    _file(actor).write_bytes(data)
    return _key(data)


def fetch(actor: Actor, key: str) -> bytes:
    try:
        data = _file(actor).read_bytes()
    except FileNotFoundError:
        data = b""
    if not data or _key(data) != key:
        raise Refused(_("That upload is no longer here. Choose the file again."))
    return data


def discard(actor: Actor) -> None:
    _file(actor).unlink(missing_ok=True)


def discard_abandoned_uploads() -> None:
    for file in _folder().glob("*"):
        if file.stat().st_mtime < time.time() - SECONDS_KEPT:
            file.unlink(missing_ok=True)


def _folder() -> pathlib.Path:
    return pathlib.Path(settings.DATA_DIR, "waiting-translations")


def _file(actor: Actor) -> pathlib.Path:
    return _folder() / str(actor.user_id)


def _key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
