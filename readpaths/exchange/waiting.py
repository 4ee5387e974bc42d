"""Keeps the file of an import, and its progress, in the data folder and out of the web's reach."""

import datetime
import pathlib
import time
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.errors import Refused
from readpaths.formats.article_files import holds_articles
from readpaths.formats.files import Unreadable
from readpaths.formats.sources import Source, from_bytes
from readpaths.models import Import

KEPT = datetime.timedelta(days=1)


def keep(user: User, name: str, data: bytes, *, is_pasted: bool) -> Import:
    upload = Import(user=user, name=name, is_pasted=is_pasted)
    # The preview says what is wrong with it.
    with suppress(Unreadable):
        upload.is_articles = holds_articles(from_bytes(name, data))
    rewrite(upload, data)
    upload.save()
    return upload


def rewrite(upload: Import, data: bytes) -> None:
    _folder().mkdir(mode=0o700, exist_ok=True)
    _file(upload).write_bytes(data)


def content(upload: Import) -> bytes:
    try:
        return _file(upload).read_bytes()
    except FileNotFoundError as error:
        raise Refused(_("That upload is no longer here. Choose the file again.")) from error


def source_of(upload: Import) -> Source:
    return from_bytes(upload.name, content(upload))


def note_progress(upload: Import, done: int, total: int) -> None:
    """Not in the database, where nobody would see it until the import's transaction ends."""
    draft = _file(upload, ".next")
    draft.write_text(f"{done} {total}")
    draft.replace(_file(upload, ".progress"))


def progress(upload: Import, within: datetime.timedelta) -> tuple[int, int] | None:
    """How much is done, and of how much, if that was noted lately."""
    file = _file(upload, ".progress")
    with suppress(FileNotFoundError):
        if not _is_older(file, within):
            done, total = file.read_text().split()
            return int(done), int(total)
    return None


def forget_progress(upload: Import) -> None:
    _file(upload, ".progress").unlink(missing_ok=True)


def discard_file(upload: Import) -> None:
    _file(upload).unlink(missing_ok=True)


def discard_old_imports() -> None:
    Import.objects.filter(updated_at__lt=timezone.now() - KEPT).delete()
    wanted = {str(pk) for pk in Import.objects.values_list("pk", flat=True)}
    for file in _folder().glob("*"):
        # A file is written before its row, so a new one may not have it yet.
        if file.stem not in wanted and _is_older(file, KEPT):
            file.unlink(missing_ok=True)


def _is_older(file: pathlib.Path, age: datetime.timedelta) -> bool:
    return file.stat().st_mtime < time.time() - age.total_seconds()


def _folder() -> pathlib.Path:
    return pathlib.Path(settings.DATA_DIR, "waiting-imports")


def _file(upload: Import, suffix: str = "") -> pathlib.Path:
    return _folder() / f"{upload.pk}{suffix}"
