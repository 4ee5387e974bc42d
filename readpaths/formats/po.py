"""Reads and writes gettext's PO files. An entry's id is its msgctxt."""

import re
import sys

import polib

from readpaths.formats.catalogue import Catalogue, Entry, stamp_in
from readpaths.formats.files import Unreadable

# polib breaks lines at some of these, so lone surrogates, which no text holds, stand in for them.
AWKWARD = [*range(1, 8), 11, 12, *range(14, 32), 0x85, 0x2028, 0x2029]
HIDDEN = {code: 0xD800 + index for index, code in enumerate(AWKWARD)}
SHOWN = {hidden: code for code, hidden in HIDDEN.items()}
WRITTEN = {hidden: f"\\{code:03o}" if code < 32 else chr(code) for hidden, code in SHOWN.items()}

# Escapes that polib does not know. A pair of backslashes is matched only to be passed over.
BYTE_ESCAPES = re.compile(r"\\\\|(?:\\(?:a|[0-3][0-7]{2}|[0-7]{1,2}|x[0-9a-fA-F]{2}))++")
STRING_LINE = re.compile(r'(?:msg[\w\[\]]+\s+)?"(?:[^"\\]|\\.)*+"')
# polib drops the last entry if a comment follows it, and accepts one that is cut short.
LAST_ENTRY = '\n\nmsgid "end"\nmsgstr ""\n'


def write_po(catalogue: Catalogue, *, project: str, date: str) -> str:
    # polib's wrapping can cut an escape in two. Lines still break where the text's do.
    file = polib.POFile(wrapwidth=sys.maxsize)
    file.metadata = {
        "Project-Id-Version": project.translate(HIDDEN),
        "PO-Revision-Date": date,
        "Last-Translator": "",
        "Language-Team": "",
        "Language": _locale(catalogue.language),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    file.extend(map(_written, catalogue.entries))
    return str(file).translate(WRITTEN)


def read_po(text: str) -> Catalogue:
    lines = [_checked(line.strip(" \t"), n) for n, line in enumerate(text.split("\n"), 1)]
    try:
        file = polib.pofile("\n".join(lines).translate(HIDDEN) + LAST_ENTRY, encoding="utf-8")
    except OSError as error:
        found = re.search(r"line (\d+)", str(error))
        raise _broken(min(int(found[1]), len(lines)) if found else None) from error
    header = {name.lower(): value for name, value in file.metadata.items()}
    entries = [_read(entry) for entry in file[:-1] if not entry.obsolete]
    return Catalogue(header.get("language", ""), entries)


def _locale(code: str) -> str:
    language, *rest = code.split("-")
    return "_".join([language, *(part.upper() if len(part) < 4 else part.title() for part in rest)])


def _written(entry: Entry) -> polib.POEntry:
    return polib.POEntry(
        msgctxt=entry.id,
        msgid=entry.source.translate(HIDDEN),
        msgstr=entry.target.translate(HIDDEN),
        comment="\n".join(entry.notes).translate(HIDDEN),
        flags=["fuzzy"] if entry.is_fuzzy else [],
        previous_msgid=entry.former_source.translate(HIDDEN) or None,
    )


def _read(entry: polib.POEntry) -> Entry:
    target = entry.msgstr or entry.msgstr_plural.get(0, "")
    return Entry(
        id=(entry.msgctxt or entry.msgid).translate(SHOWN),
        source=entry.msgid.translate(SHOWN),
        target=target.translate(SHOWN),
        is_fuzzy=entry.fuzzy,
        stamp=stamp_in([entry.tcomment, entry.comment]),
    )


def _checked(line: str, number: int) -> str:
    """polib would take the last character of any line for its closing quote."""
    if line in ("", "#~") or line.startswith(("#|", "#~|")):
        return ""
    if line.startswith("#"):
        return _comment(line)
    if not STRING_LINE.fullmatch(line):
        raise _broken(number)
    try:
        return BYTE_ESCAPES.sub(_unescaped, line)
    except UnicodeError as error:
        raise _broken(number) from error


def _comment(line: str) -> str:
    """gettext needs no space after a comment's mark, but polib does."""
    return re.sub(r"^#[,.:~]?", r"\g<0> ", line)


def _unescaped(found: re.Match[str]) -> str:
    if found[0] == "\\\\":
        return found[0]
    return polib.escape(found[0].encode().decode("unicode_escape").encode("latin-1").decode())


def _broken(line: int | None) -> Unreadable:
    return Unreadable("The PO file is broken or cut short here.", line)
