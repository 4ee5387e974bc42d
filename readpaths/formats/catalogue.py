"""What PO and XLIFF files have in common: a language, and entries to translate into it."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass

from readpaths.formats.files import MARKS, Unreadable

DECLARATION = re.compile(
    rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)|^\s*"Content-Type:.*?charset=([\w.:-]+)""",
    re.MULTILINE | re.IGNORECASE,
)
# A template's placeholder, and codecs that are not for files or cannot have been read as ASCII.
NOT_MEANT = re.compile("charset|idna|punycode|.*escape|utf.?(16|32).*", re.IGNORECASE)
STAMP = re.compile(r"readpaths:([0-9a-f]{16})")


@dataclass(frozen=True)
class Entry:
    id: str
    source: str
    target: str = ""
    is_fuzzy: bool = False
    # Says what the source and the target were at the export. It travels as a note.
    stamp: str = ""
    # The rest is written for the translator, and not read back.
    note: str = ""
    former_source: str = ""
    document: str = ""
    source_language: str = ""

    @property
    def notes(self) -> list[str]:
        return [note for note in (self.note, self.stamp and f"readpaths:{self.stamp}") if note]


@dataclass(frozen=True)
class Catalogue:
    # As the file spells it, or "" if it does not say.
    language: str
    entries: list[Entry]


def stamp_in(notes: Iterable[str]) -> str:
    stamps = STAMP.findall(" ".join(notes))
    return str(stamps[-1]) if stamps else ""


def decode_declared(data: bytes) -> str:
    """The text with plain line ends, in the encoding that the file marks or declares."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise Unreadable(f"The encoding “{encoding[:40]}” is unknown. Save it as UTF-8.") from error
    except UnicodeError as error:
        message = f"This is not {encoding.upper()} text, or it is cut short. Save it as UTF-8."
        raise Unreadable(message) from error
    if re.search("[\x00\ud800-\udfff]", text):
        raise Unreadable("This is not a text file. Choose a PO or an XLIFF file.")
    if not text.strip():
        raise Unreadable("The file is empty.")
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    signs = {**MARKS, b"<\0?\0": "utf-16-le", b"\0<\0?": "utf-16-be"}
    if marked := next((name for sign, name in signs.items() if data.startswith(sign)), None):
        return marked
    found = DECLARATION.search(data[:20_000])
    declared = (found[1] or found[2]).decode() if found else ""
    return "utf-8" if not declared or NOT_MEANT.fullmatch(declared) or _is_utf8(data) else declared


def _is_utf8(data: bytes) -> bool:
    """An editor that saves as UTF-8 leaves the old declaration, and it is rarely so by chance."""
    try:
        return not codecs.decode(data, "utf-8").isascii()
    except UnicodeError:
        return False
