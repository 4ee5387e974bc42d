"""Packs files as an EPUB. The same files always give the same bytes."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

CONTENT_TYPE = "application/epub+zip"
PACKAGE = "package.opf"
CONTAINER = f"""<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles>
<rootfile full-path="book/{PACKAGE}" media-type="application/oebps-package+xml"/>
</rootfiles>
</container>
"""


def pack(files: Mapping[str, str | bytes]) -> bytes:
    """`files` holds `PACKAGE` and all that it lists."""
    output = io.BytesIO()
    with ZipFile(output, "w") as archive:
        # Readers know the format by this file, which must be first and not compressed.
        archive.writestr(_undated("mimetype"), CONTENT_TYPE, ZIP_STORED)
        archive.writestr(_undated("META-INF/container.xml"), CONTAINER, ZIP_DEFLATED)
        for name, content in files.items():
            archive.writestr(_undated(f"book/{name}"), content, ZIP_DEFLATED)
    return output.getvalue()


def _undated(name: str) -> ZipInfo:
    entry = ZipInfo(name)
    entry.external_attr = 0o644 << 16
    return entry
