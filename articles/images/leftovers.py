"""Sees to it that no file stays in the storage without its `Image`.

While the two may disagree, a note lies beside the file. It is not in the database, where a killed
or refused import would take it back. Files without a note are never touched: after a restore, or
with the wrong database, the site knows few of them.
"""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from articles.errors import Unavailable
from articles.images import Picture
from articles.models import Image

_NOTE = ".pending"
# Longer than any import takes.
_PATIENCE = datetime.timedelta(days=1)


@contextmanager
def watching(picture: Picture) -> Iterator[None]:
    """Around the adding or deleting of its row. Its files go if it has none in the end."""
    try:
        if not default_storage.exists(picture.name + _NOTE):
            default_storage.save(picture.name + _NOTE, ContentFile(b""))
        yield
    except OSError:
        # At once: on a full disk, the pieces would keep what little room there was.
        _settle(picture)
        raise
    transaction.on_commit(lambda: _settle(picture))


def discard_leftovers() -> None:
    with suppress(FileNotFoundError, Unavailable):
        for note in (name for name in default_storage.listdir("")[1] if name.endswith(_NOTE)):
            is_old = default_storage.get_modified_time(note) < timezone.now() - _PATIENCE
            if is_old and (picture := Picture.named(note.removesuffix(_NOTE))):
                _settle(picture)


def _settle(picture: Picture) -> None:
    """If the storage fails, the note stays for the next sweep."""
    is_kept = Image.objects.filter(token=picture.token).exists()
    with suppress(OSError, Unavailable):
        for name in (*(() if is_kept else picture.files.values()), picture.name + _NOTE):
            default_storage.delete(name)
