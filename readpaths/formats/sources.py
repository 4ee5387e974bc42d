"""What is given to an import: a file, a folder or a zip. No read can leave its folder or limits."""

import io
import os
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from readpaths.formats.files import Unreadable, encoding_of, is_unicode, some

MAX_BYTES = 100 * 1024 * 1024
MAX_FILES = 20_000
MAX_UNPACKED = 500 * 1024 * 1024
TOO_LARGE = "An import can be at most 100 MB."
SKIPPED_FOLDERS = {"__MACOSX", "node_modules"}
_TEXT_FILE = re.compile(r"\.(md\w*|markdown|mkd|txt|[ct]sv|xml|json|toml)$", re.IGNORECASE)
# Stored one at a time under limits of their own, so in a folder they do not count to the import's.
ATTACHMENT = re.compile(r"\.(mp4|webm|pdf)$", re.IGNORECASE)
# Hidden files are private, but for these settings of site generators.
_SETTINGS = re.compile(r"(?:^|(?<=/))\.(?=vitepress/config[\w./]*$|(?:authors|meta)\.ya?ml$)")
GITBOOK_IMAGES = re.compile(r"(?:^|(?<=/))\.gitbook/(?=assets/)")


@dataclass(frozen=True)
class Source:
    name: str
    # A single file's content. None for a folder or a zip, whose files are in `names`.
    data: bytes | None
    names: tuple[str, ...] = ()
    # A file's content by its path from the top, or None. A file on disk can read those beside it.
    read: Callable[[str], bytes | None] = lambda name: None
    # The folder on disk that its files lie in, which tells two of the same name apart.
    place: str = ""
    # After `in_utf8`: the encodings found for the files read so far that were not Unicode.
    encodings: dict[str, str] = field(default_factory=dict)
    # The paths of its hidden files and folders, which tell what program made it.
    dotfiles: tuple[str, ...] = ()

    @property
    def warnings(self) -> list[str]:
        files = some((f"{name} ({found})" for name, found in self.encodings.items()), 10)
        message = f"Not Unicode, so read as: {files}. If letters look wrong, set --encoding."
        return [message] if files else []


def in_utf8(source: Source, encoding: str = "") -> Source:
    """`source` with its text files in UTF-8. `encoding` is that of the ones not in Unicode."""
    encodings: dict[str, str] = {}

    def recoded(name: str, data: bytes | None) -> bytes | None:
        if not data or data.startswith(b"PK\3\4"):
            return data
        if is_unicode(found := encoding_of(data)):
            return data
        try:
            result = data.decode(encoding or found).encode()
        except UnicodeError as error:
            message = f"{name} is not {encoding or found} text. Check --encoding."
            raise Unreadable(message) from error
        if result != data and not encoding:
            encodings[name] = found
        return result

    def read(name: str) -> bytes | None:
        return recoded(name, source.read(name)) if _TEXT_FILE.search(name) else source.read(name)

    return replace(source, data=recoded(source.name, source.data), read=read, encodings=encodings)


def beside(file: str, link: str) -> str | None:
    """Where a relative link in `file` leads, or None if that is outside the source."""
    target = posixpath.normpath(posixpath.join(posixpath.dirname(file), link))
    return None if _leaves(target) else _composed(target)


def from_bytes(name: str, data: bytes) -> Source:
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    return _zip(name, data) if data.startswith((b"PK\3\4", b"PK\5\6")) else Source(name, data)


def from_disk(path: Path) -> Source:
    try:
        if path.is_dir():
            return _folder(path.resolve())
        with path.open("rb") as stream:
            source = from_bytes(path.name, stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from error
    folder = path.resolve().parent
    if source.data is None:
        return source
    return Source(path.name, source.data, (), lambda name: _read_within(folder, name), str(folder))


def _folder(top: Path) -> Source:
    files: dict[str, str] = {}
    dotfiles: list[str] = []
    for folder, inner, names in os.walk(top):
        dotted = (name for name in (*inner, *names) if name.startswith("."))
        dotfiles += (Path(folder, name).relative_to(top).as_posix() for name in dotted)
        inner[:] = [name for name in inner if not is_hidden(name)]
        found = (Path(folder, name).relative_to(top).as_posix() for name in names)
        files |= {_composed(name): name for name in found if not is_hidden(name)}
        _require_count(len(files))
    counted, total = set[str](), 0

    def read(name: str) -> bytes | None:
        # Only what is read counts, as a site's folder may hold much else.
        nonlocal total
        data = _read_within(top, files.get(name, name))
        total += len(data) if data and name not in counted and not ATTACHMENT.search(name) else 0
        counted.add(name)
        _require_size(total)
        return data

    return Source(top.name, None, tuple(sorted(files)), read, str(top), {}, tuple(sorted(dotfiles)))


def _read_within(top: Path, name: str) -> bytes | None:
    try:
        file = (top / name).resolve()
        if _leaves(name) or not _is_readable(name) or not file.is_file():
            return None
        if not file.is_relative_to(top):
            raise Unreadable(f"{name} is a link that leads out of the folder.")
        if file.stat().st_size > MAX_BYTES and not ATTACHMENT.search(name):
            raise Unreadable(f"{name}: {TOO_LARGE}")
        with file.open("rb") as stream:
            return stream.read(min(file.stat().st_size, MAX_BYTES + 1))
    except (OSError, ValueError, RuntimeError):
        return None


def _zip(name: str, data: bytes) -> Source:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("The archive is damaged or cut short.") from error
    members = _members(archive)
    if "xl/workbook.xml" in members:
        return Source(name, data)
    dotted = (re.match(r"(?:[^/]+/)*?\.[^/]+", file) for file in members)
    return Source(
        PurePath(name).stem,
        None,
        tuple(sorted(file for file in members if not is_hidden(file))),
        lambda file: (
            _unpack(archive, members[file]) if file in members and _is_readable(file) else None
        ),
        dotfiles=tuple(sorted({found[0] for found in dotted if found})),
    )


def _members(archive: zipfile.ZipFile) -> Mapping[str, zipfile.ZipInfo]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    _require_count(len(entries))
    # zipfile never unpacks more than an entry declares.
    _require_size(sum(entry.file_size for entry in entries))
    members = {_composed(entry.filename.replace("\\", "/")): entry for entry in entries}
    for name, entry in members.items():
        if _leaves(name) or stat.S_ISLNK(entry.external_attr >> 16):
            raise Unreadable(f"{name} is a link, or lies outside the archive's folder.")
    members = {posixpath.normpath(name): entry for name, entry in members.items()}
    # Zipping a folder puts all its files inside one more.
    tops = {name.partition("/")[0] if "/" in name else "" for name in members if _is_readable(name)}
    prefix = f"{tops.pop()}/" if len(tops) == 1 and "" not in tops else ""
    return {n.removeprefix(prefix): entry for n, entry in members.items() if n.startswith(prefix)}


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        return archive.read(entry)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise Unreadable(f"{entry.filename} is damaged or has a password.") from error


def _require_count(files: int) -> None:
    if files > MAX_FILES:
        raise Unreadable("An import can hold at most 20,000 files.")


def _require_size(size: int) -> None:
    if size > MAX_UNPACKED:
        raise Unreadable("An import can be at most 500 MB unpacked.")


def _leaves(name: str) -> bool:
    return name.startswith("/") or name[1:2] == ":" or ".." in name.split("/")


def _is_readable(name: str) -> bool:
    """GitBook keeps a book's images among the hidden files."""
    return not is_hidden(_SETTINGS.sub("", GITBOOK_IMAGES.sub("", name)))


def is_hidden(name: str) -> bool:
    parts = (part for part in name.split("/") if part != ".")
    return any(part.startswith(".") or part in SKIPPED_FOLDERS for part in parts)


def _composed(name: str) -> str:
    """macOS spells é as two characters, and the links in a text spell it as one."""
    return unicodedata.normalize("NFC", name)
