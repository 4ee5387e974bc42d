"""The files that commands are given to read and write."""

import sys
from pathlib import Path

from django.utils.encoding import force_bytes

from articles.errors import Refused
from readpaths.formats.sources import MAX_BYTES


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
