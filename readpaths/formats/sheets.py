"""Rows of cells, and CSV as spreadsheets write and read it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from readpaths.formats.files import Unreadable
from readpaths.formats.sources import MAX_BYTES

SEPARATORS = ",;\t"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
# Apostrophes count in, so that text which only looks guarded gets a guard of its own.
FORMULA = re.compile(r"'*(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])")
MAX_ROWS = 50_000
TOO_MANY_ROWS = "A table can have at most 50,000 rows."
QUOTED = r'"((?:[^"]|"")*)"'
HYPERLINK = re.compile(rf"=\s*HYPERLINK\(\s*{QUOTED}\s*(?:[,;]\s*{QUOTED}\s*)?\)\s*", re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Cell:
    text: str = ""
    link: str = ""

    def __bool__(self) -> bool:
        return bool(self.text.strip() or self.link)


@dataclass(frozen=True)
class Row:
    line: int
    # Only those that hold something, by column from 0.
    cells: dict[int, Cell]
    # In a text file, how many cells the row has, with the empty ones.
    width: int = 0


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def read_cell(text: str) -> Cell:
    if found := HYPERLINK.fullmatch(text):
        link, label = (part.replace('""', '"') for part in found.groups(""))
        return Cell(label or link, link)
    return Cell(text[1:] if text.startswith("'") and FORMULA.match(text) else text)


def separators_of(text: str) -> str:
    """Those that the file may be using."""
    stated = SEPARATOR_LINE.match(text)
    return stated[1] if stated and stated[1] != '"' else SEPARATORS


def read_csv(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows that hold something."""
    stated = SEPARATOR_LINE.match(text)
    # One at a time: a StringIO would copy the text, at four bytes a character.
    found = _LINE.finditer(text, stated.end() - 1 if stated else 0)
    lines = (each[0] for each in found)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for values in reader:
            if cells := {n: cell for n, v in enumerate(values) if v and (cell := read_cell(v))}:
                yield Row(line, cells, len(values))
            line = reader.line_num + 1
    except csv.Error as error:
        message = "A quoted cell does not end as it should: a quote is stray, or the file is cut."
        raise Unreadable(message, line) from error


def write_csv(rows: Iterable[Iterable[str]]) -> str:
    """Starts with a byte order mark, without which Excel does not take it for UTF-8."""
    stream = io.StringIO()
    guarded = ([f"'{text}" if FORMULA.match(text) else text for text in row] for row in rows)
    csv.writer(stream, quoting=csv.QUOTE_ALL).writerows(guarded)
    return "\ufeff" + stream.getvalue()
