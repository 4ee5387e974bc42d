"""Keeps the file of an import from its preview to its result."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from readpaths.exchange import shelf
from readpaths.formats.article_files import holds_articles
from readpaths.formats.files import Unreadable
from readpaths.formats.sources import Source, from_bytes
from readpaths.models import Import, UploadPart


def keep(user: User, name: str, data: bytes, *, is_pasted: bool) -> Import:
    upload = Import(user=user, name=name, is_pasted=is_pasted)
    # The preview says what is wrong with it.
    with suppress(Unreadable):
        upload.is_articles = holds_articles(from_bytes(name, data))
    with transaction.atomic():
        rewrite(upload, data)
        upload.save()
    return upload


def rewrite(upload: Import, data: bytes) -> None:
    shelf.put(str(upload.pk), data)


def content(upload: Import) -> bytes:
    return shelf.get(str(upload.pk))


def source_of(upload: Import) -> Source:
    return from_bytes(upload.name, content(upload))


def discard_file(upload: Import) -> None:
    shelf.discard(str(upload.pk))


def discard_old_uploads() -> None:
    """Translators' files too. An import that is still being worked on keeps its file."""
    limit = timezone.now() - shelf.KEPT
    Import.objects.filter(updated_at__lt=limit).delete()
    wanted = [str(pk) for pk in Import.objects.values_list("pk", flat=True)]
    UploadPart.objects.filter(kept_at__lt=limit).exclude(name__in=wanted).delete()
