"""The files that commands are given to read and write."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.utils.encoding import force_bytes

from articles.errors import Refused
from readpaths.formats.sources import MAX_BYTES, Source, from_bytes, from_disk


def read_input(file: str) -> bytes:
    """Reads just enough to tell that a file is over the limit. "-" is standard input."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"{error.strerror}.") from error


def write_output(file: str, content: str | bytes) -> None:
    try:
        Path(file).write_bytes(force_bytes(content))
    except OSError as error:
        raise Refused(f"{file} cannot be written: {error.strerror}.") from error


def read_source(file: str) -> Source:
    """A file, a folder or a zip, or standard input for "-"."""
    return from_bytes(file, read_input(file)) if file == "-" else from_disk(Path(file))


def write_folder(folder: str, files: Iterable[tuple[str, bytes]]) -> int:
    """Writes all of the files or none, and never over one that is there. Returns how many."""
    written: list[Path] = []
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in files:
            (file := Path(folder, name)).parent.mkdir(exist_ok=True)
            with file.open("xb") as stream:
                written.append(file)
                stream.write(content)
    except OSError as error:
        for file in written:
            file.unlink()
        message = f"{error.filename or folder} cannot be written: {error.strerror}."
        raise Refused(f"{message} Nothing was exported. Name a new or empty folder.") from error
    return len(written)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A draft that only its owner can read, and that becomes `file` once it is whole on disk."""
    handle, name = tempfile.mkstemp(prefix=".readpaths-", suffix=".partial", dir=file.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb") as written:
            os.fsync(written)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
