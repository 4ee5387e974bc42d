"""A Markdown file of a site: its front matter and its body."""

import re
from typing import Any, NamedTuple

from readpaths.formats import article_fields, front_matter
from readpaths.formats.files import Unreadable, decode
from readpaths.formats.sources import Source

MAX_LENGTH = 2_000_000


class Page(NamedTuple):
    file: str
    # Under names in lower case.
    fields: front_matter.Fields
    body: str

    @property
    def is_exported(self) -> bool:
        return self.fields.get("format") == article_fields.FORMAT


class WatchedFields(dict[str, Any]):
    """Remembers what was asked for, so that the fields that nothing reads can be reported."""

    def __init__(self, fields: front_matter.Fields) -> None:
        super().__init__((name.lower(), value) for name, value in fields.items())
        self.unread = {name for name, value in self.items() if value}

    def get(self, name: str, default: Any = None, /) -> Any:
        self.unread.discard(name)
        return super().get(name, default)


def read_text(source: Source, file: str) -> str | None:
    """None if the source has no such file."""
    data = source.data if source.data is not None and file == source.name else source.read(file)
    if data is None:
        return None
    # A listing of a terminal's output may hold its colours.
    data = re.sub(rb"\x1b\[[0-9;]*m", b"", data)
    try:
        text = decode(data) if data.removeprefix(b"\xef\xbb\xbf").strip() else ""
        if len(text) > MAX_LENGTH:
            raise Unreadable("A body can be at most 1 MB.")
    except Unreadable as error:
        raise Unreadable(f"{file}: {error}") from error
    return text


def read_page(source: Source, file: str) -> Page:
    if (text := read_text(source, file)) is None:
        raise Unreadable(f"{file}: The file cannot be read.")
    try:
        fields, body = front_matter.split(text)
    except Unreadable as error:
        raise Unreadable(f"{file}: {error}") from error
    return Page(file, WatchedFields(fields), body)
