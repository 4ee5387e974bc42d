"""Lists of redirects: a table with old and new addresses, or the lines of a `_redirects` file."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from readpaths.formats.files import Unreadable, decode
from readpaths.formats.sheets import SEPARATORS, Row, is_workbook, read_csv

# Each line is checked against the site while other writers wait.
_MOST_LINES = 5000
_ADDRESS = re.compile(r"/|https?://", re.IGNORECASE)
# The headings of the two columns, as redirect plugins, hosts and people write them.
_OLD = re.compile(r"(redirect )?(from|old|source|origin(al)?|request)\b", re.IGNORECASE)
_NEW = re.compile(r"(redirect )?(to|new|target|destination)\b", re.IGNORECASE)
_STATUS = re.compile(r"([1-5]\d\d)!?")
_PERMANENT = ("301", "308")


class ListedRedirect(NamedTuple):
    line: int
    address: str = ""
    url: str = ""
    # Why it cannot be taken, if it cannot.
    problem: str = ""


def read_redirects(data: bytes) -> list[ListedRedirect]:
    rows = list(islice(_rows(data), _MOST_LINES + 1))
    if len(rows) > _MOST_LINES:
        raise Unreadable("A list can have at most 5,000 lines. Import it in parts.")
    old, new = 0, 1
    # A title above the headings stays, to be reported like any line that has no address.
    for row in list(takewhile(lambda row: not any(map(_ADDRESS.match, row[1])), rows)):
        headings = [cell.replace("_", " ") for cell in row[1]]
        if any(map(_OLD.match, headings)) or any(map(_NEW.match, headings)):
            old = next((n for n, text in enumerate(headings) if _OLD.match(text)), old)
            new = next((n for n, text in enumerate(headings) if _NEW.match(text)), new)
            rows.remove(row)
    if not rows:
        raise Unreadable("There are no redirects here. Give an old and a new address on each line.")
    return [_listed(line, cells, old, new) for line, cells in rows]


def _rows(data: bytes) -> Iterator[tuple[int, list[str]]]:
    if is_workbook(data):
        # Here, or every web worker would hold openpyxl.
        from readpaths.formats.workbook import read_workbook

        yield from map(_cells, next(filter(None, read_workbook(data).values()), []))
        return
    text = re.sub(r"(?m)^[ \t]*#.*", "", decode(data))
    first = next((line.strip() for line in text.split("\n") if "/" in line), text)
    # A comma may be part of an address, but then spaces stand between the two.
    is_spaced = re.match(r"\S*[^\s,;] +(/|https?://)", first)
    separator = "\t" if "\t" in first else max(SEPARATORS, key=text.count)
    if separator in first and not is_spaced and not re.search("\t\t| \t|\t ", first):
        yield from map(_cells, read_csv(text, separator))
    else:
        lines = enumerate(text.split("\n"), 1)
        yield from ((n, line.partition(" #")[0].split()) for n, line in lines if line.strip())


def _cells(row: Row) -> tuple[int, list[str]]:
    cells = (row.cells.get(column) for column in range(max(row.cells) + 1))
    return row.line, [cell.text.strip() if cell else "" for cell in cells]


def _listed(line: int, cells: list[str], old: int, new: int) -> ListedRedirect:
    if len(cells) <= max(old, new) or not (cells[old] and cells[new]):
        return ListedRedirect(line, problem="It needs an old and a new address.")
    others = cells[max(old, new) + 1 :]
    status = _STATUS.fullmatch(others[0]) if others else None
    if status and status[1] not in _PERMANENT:
        return ListedRedirect(line, problem=f"Redirects here are permanent, and not {status[1]}.")
    if any(re.match(r"\w+=", cell) for cell in (cells[new], *others)):
        return ListedRedirect(line, problem="A redirect here takes no conditions.")
    return ListedRedirect(line, cells[old], cells[new])
