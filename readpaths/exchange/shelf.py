"""Holds uploads between their preview and their import.

In the database, because every server reaches that and no address on the site does.
"""

import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from articles.errors import Refused
from readpaths.models import UploadPart

KEPT = datetime.timedelta(days=1)
# A value is copied several times on its way to the database, and an upload can be 100 MB.
PART_BYTES = 1024 * 1024


class Gone(Refused):
    def __init__(self) -> None:
        super().__init__(_("That upload is no longer here. Choose the file again."))


@transaction.atomic
def put(name: str, data: bytes) -> None:
    discard(name)
    for start in range(0, len(data) or 1, PART_BYTES):
        UploadPart.objects.create(name=name, start=start, data=data[start : start + PART_BYTES])


def get(name: str) -> bytes:
    rows = UploadPart.objects.filter(name=name).order_by("start")
    if parts := list(rows.values_list("data", flat=True).iterator(chunk_size=8)):
        return b"".join(parts)
    raise Gone


def discard(name: str) -> None:
    UploadPart.objects.filter(name=name).delete()
