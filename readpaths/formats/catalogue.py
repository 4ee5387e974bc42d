"""What PO and XLIFF files have in common: a language, and entries to translate into it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from readpaths.formats import files

DECLARATION, NOT_MEANT = files.DECLARATION, files.NOT_MEANT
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
    is_machine: bool = False

    @property
    def notes(self) -> list[str]:
        machine = "A machine drafted this, and nobody has checked it." if self.is_machine else ""
        notes = self.note, machine, self.stamp and f"readpaths:{self.stamp}"
        return [note for note in notes if note]


@dataclass(frozen=True)
class Catalogue:
    # As the file spells it, or "" if it does not say.
    language: str
    entries: list[Entry]


def stamp_in(notes: Iterable[str]) -> str:
    stamps = STAMP.findall(" ".join(notes))
    return str(stamps[-1]) if stamps else ""


def decode_declared(data: bytes) -> str:
    """Never by a guess, since the screens of translations have no place to correct one."""
    if not (data.isascii() or files.declared_in(data) or files.is_unicode(files.encoding_of(data))):
        raise files.Unreadable("This is not UTF-8 text, or it is cut short. Save it as UTF-8.")
    # A translation may hold any control character that its source does, which NUL never is.
    return files.decode(data, forbidden=re.compile("\0"))
