"""The file: members that are written and read as streams, and a manifest that vouches for them."""

import hashlib
import json
import lzma
import re
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from articles.errors import Refused

FORMAT_NAME, FORMAT = "readpaths-backup", 1
MANIFEST = "manifest.json"
# The files in it are named by us or by the operator, but no part of a name can lead elsewhere.
MEMBER = re.compile(
    r"secret|(tables|templates|static|locale)(/[^./\0][^/\0]*)+|media(/(?!\.\.?(/|\Z))[^/\0]+)+"
)
# All that zipfile raises on bytes that are not what they should be.
UNREADABLE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Manifest:
    version: str
    created_at: str
    languages: list[str]
    retired_languages: list[str]
    # As "app.name". They say what shape the tables have.
    migrations: list[str]
    # By table name: how many rows it has, and the last id that it gave out.
    rows: dict[str, int]
    last_ids: dict[str, int]
    # The SHA-256 of every other member.
    checksums: dict[str, str]
    # The operator's own, as READPATHS_APPS names them, by label.
    apps: dict[str, str] = field(default_factory=dict)


class Writer:
    def __init__(self, file: ZipFile) -> None:
        self.file = file
        self.checksums: dict[str, str] = {}

    def add(self, name: str, chunks: Iterable[bytes], *, compress: bool = True) -> None:
        member = ZipInfo(name, time.localtime()[:6])
        member.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
        checksum = hashlib.sha256()
        with self.file.open(member, "w", force_zip64=True) as stream:
            for chunk in chunks:
                checksum.update(chunk)
                stream.write(chunk)
        self.checksums[name] = checksum.hexdigest()

    def finish(self, manifest: Manifest) -> None:
        fields = {"format": f"{FORMAT_NAME}/{FORMAT}", **asdict(manifest)}
        self.add(MANIFEST, [json.dumps(fields, indent=1).encode()])


@dataclass(frozen=True)
class Archive:
    file: ZipFile
    manifest: Manifest

    def open(self, name: str) -> IO[bytes]:
        return self.file.open(name)

    def size(self, name: str) -> int:
        return self.file.getinfo(name).file_size

    def names(self, *tops: str) -> list[str]:
        """The members that are, or are below, one of `tops`."""
        return [name for name in self.manifest.checksums if name.partition("/")[0] in tops]


@contextmanager
def checked_archive(path: str, progress: Progress) -> Iterator[Archive]:
    """Reads every byte of it before the caller sees any."""
    with _open(path) as stream:
        try:
            file = ZipFile(stream)
        except UNREADABLE as error:
            raise _not_a_backup() from error
        try:
            archive = Archive(file, _manifest(file))
            _check_members(archive, progress)
        except UNREADABLE as error:
            raise damaged(str(error) or "it ends too early") from error
        yield archive


def damaged(reason: str) -> Refused:
    return Refused(f"It is damaged: {reason}. Copy it again, or use another backup.")


def too_new(reason: str) -> Refused:
    return Refused(f"It is from a newer release of Readpaths ({reason}). Upgrade this one first.")


def checksum_of(stream: Any) -> str:
    return hashlib.file_digest(stream, "sha256").hexdigest()


def _not_a_backup() -> Refused:
    return Refused(
        "It is not a Readpaths backup, or it is damaged or cut short. "
        "Name a whole file that “readpaths backup” wrote."
    )


def _open(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123
    except OSError as error:
        raise Refused(f"{error.strerror}.") from error


def _manifest(file: ZipFile) -> Manifest:
    fields = json.loads(file.read(MANIFEST)) if MANIFEST in file.namelist() else None
    if not isinstance(fields, dict):
        raise _not_a_backup()
    if not (named := re.fullmatch(rf"{FORMAT_NAME}/([0-9]+)", str(fields.get("format")))):
        raise _not_a_backup()
    if int(named[1]) > FORMAT:
        raise too_new(f"its format is {named[0]}")
    fields.setdefault("apps", {})
    for name, kind in Manifest.__annotations__.items():
        if not _is_a(fields.get(name), kind):
            raise damaged(f"its manifest has no valid “{name}”")
    return Manifest(**{name: fields[name] for name in Manifest.__annotations__})


def _is_a(value: Any, kind: Any) -> bool:
    """`kind` is a class, or a list or dict of one."""
    if isinstance(kind, type):
        return isinstance(value, kind)
    items = value.values() if isinstance(value, dict) else value
    return isinstance(value, kind.__origin__) and all(_is_a(i, kind.__args__[-1]) for i in items)


def _check_members(archive: Archive, progress: Progress) -> None:
    listed = archive.manifest.checksums
    present = {name for name in archive.file.namelist() if not name.endswith("/")} - {MANIFEST}
    if strays := [name for name in present if not (name in listed and MEMBER.fullmatch(name))]:
        raise damaged(f"{min(strays)!r} does not belong in it")
    tables = map(table_member, archive.manifest.rows)
    if missing := {*listed, *tables} - present:
        raise damaged(f"{min(missing)!r} is missing")
    for done, (name, checksum) in enumerate(listed.items(), 1):
        progress(f"Checking the archive: {done:,} of {len(listed):,}")
        with archive.open(name) as stream:
            if checksum_of(stream) != checksum:
                raise damaged(f"{name!r} does not match its checksum")


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"
