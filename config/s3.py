"""Uploads in an S3 bucket. Importing this needs the extra `s3`."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from storages.backends.s3 import S3Storage

from articles.errors import Unavailable

logger = logging.getLogger(__name__)

CONNECT_SECONDS, ANSWER_SECONDS = 2, 5
# A page's images would otherwise tie up every thread, each waiting for the same silent server.
REST_SECONDS = 10


class BucketStorage(S3Storage):  # type: ignore[misc]
    """Gives up soon, and raises `Unavailable` whatever went wrong."""

    resting_until = 0.0

    def __init__(self, **options: Any) -> None:
        client = Config(
            connect_timeout=CONNECT_SECONDS,
            read_timeout=ANSWER_SECONDS,
            retries={"mode": "standard", "total_max_attempts": 2},
            # Not every service knows the checksums that Amazon's client adds by default.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        transfer = TransferConfig(use_threads=False)
        # Our names are random. Those of own apps' uploads are not, so each must first be looked up.
        options.setdefault("file_overwrite", not settings.OWN_APPS)
        super().__init__(client_config=client, transfer_config=transfer, **options)

    def url(self, name: str) -> str:
        """The bucket is private: the site serves what is in it."""
        return f"{settings.MEDIA_URL}{quote(name)}"

    def _open(self, name: str, mode: str = "rb") -> "ContentFile[bytes]":
        """One request where the library makes three, and nothing left to fail while reading."""
        return ContentFile(self._get(name), name)

    def read_part(self, name: str, part: range) -> bytes:
        return self._get(name, Range=f"bytes={part.start}-{part.stop - 1}")

    def get_object_parameters(self, name: str) -> dict[str, str]:
        """Should someone open the bucket to the public, it gives these as downloads."""
        return {"ContentDisposition": "attachment"} if name.endswith((".svg", ".pdf")) else {}

    def _get(self, name: str, **options: str) -> bytes:
        with self._asking():
            client, key = self.connection.meta.client, self._normalize_name(name)
            try:
                found = client.get_object(Bucket=self.bucket_name, Key=key, **options)
            except client.exceptions.NoSuchKey:
                raise FileNotFoundError(name) from None
            return bytes(found["Body"].read())

    def _save(self, name: str, content: "ContentFile[bytes]") -> str:
        with self._asking():
            return str(super()._save(name, content))

    def delete(self, name: str) -> None:
        with self._asking():
            super().delete(name)

    def exists(self, name: str) -> bool:
        with self._asking():
            return bool(super().exists(name))

    def listdir(self, name: str) -> Any:
        with self._asking():
            return super().listdir(name)

    def size(self, name: str) -> int:
        with self._asking():
            return int(super().size(name))

    def get_modified_time(self, name: str) -> Any:
        with self._asking():
            return super().get_modified_time(name)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        if time.monotonic() < self.resting_until:
            raise _unavailable()
        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            logger.error("The bucket %s cannot be used: %s", self.bucket_name, error)
            # The others are answers, which may be about one file only.
            if isinstance(error, BotoCoreError):
                self.resting_until = time.monotonic() + REST_SECONDS
            raise _unavailable() from error


def _unavailable() -> Unavailable:
    return Unavailable(_("The image storage cannot be used just now. Try again later."))
