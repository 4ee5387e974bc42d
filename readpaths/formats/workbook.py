"""Reads the visible sheets of an XLSX workbook as rows of text and links."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl
from defusedxml.ElementTree import iterparse
from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from readpaths.formats.files import Unreadable
from readpaths.formats.sheets import MAX_ROWS, QUOTED, TOO_MANY_ROWS, Cell, Row, read_cell
from readpaths.formats.sources import MAX_BYTES

LAST_ROW = 1_048_576
LINK_FORMULA = re.compile(rf"\s*HYPERLINK\(\s*(?:{QUOTED}|([$A-Z]+[$\d]+))\s*[,;)]", re.IGNORECASE)

Grid = dict[int, dict[int, Cell]]


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """By the sheets' names."""
    try:
        with warnings.catch_warnings(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            # It warns of styles and extensions that it would lose if it were to save the file.
            warnings.simplefilter("ignore")
            _require_size(archive)
            _require_usual_kind(archive)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {sheet.title: _rows(archive, sheet) for sheet in visible}
    except Unreadable:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file, and lets nearly any kind through.
        raise Unreadable("The workbook is damaged, or is not an XLSX file.") from error


def _require_size(archive: zipfile.ZipFile) -> None:
    parts = (entry for entry in archive.infolist() if not entry.filename.startswith("xl/media/"))
    if sum(entry.file_size for entry in parts) > MAX_BYTES:
        raise Unreadable("A workbook can be at most 100 MB unpacked.")


def _require_usual_kind(archive: zipfile.ZipFile) -> None:
    """openpyxl finds no sheets in the strict kind."""
    if b"purl.oclc.org/ooxml/spreadsheetml" in archive.read("xl/workbook.xml"):
        raise Unreadable(
            "The workbook is in Strict Open XML. Save it as an Excel Workbook (.xlsx), or as CSV."
        )


def _rows(archive: zipfile.ZipFile, sheet: Any) -> list[Row]:
    # The size that a sheet claims is often far too large, and sometimes too small.
    sheet.reset_dimensions()
    grid: Grid = {}
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), LAST_ROW), 1):
        cells = ((n, read_cell(_text(v))) for n, v in enumerate(values) if v is not None)
        if filled := {n: cell for n, cell in cells if cell}:
            grid[line] = filled
        if len(grid) > MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
    _add_links_and_merges(grid, archive, sheet._worksheet_path)
    return [Row(line, cells) for line, cells in sorted(grid.items())]


def _text(value: object) -> str:
    match value:
        case datetime.datetime():
            return value.date().isoformat()
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case float():
            return f"{value:.15g}"
    return re.sub(r"\r\n?", "\n", unescape(str(value)))


def _add_links_and_merges(grid: Grid, archive: zipfile.ZipFile, part: str) -> None:
    """openpyxl gives these only if it builds every cell that they span, which can be billions."""
    targets = dict(_link_targets(archive, part))
    for _event, element in iterparse(io.BytesIO(archive.read(part))):
        tag, area = element.tag.rpartition("}")[2], element.get("ref") or element.get("r")
        if tag == "c" and area and (found := LINK_FORMULA.match(element.findtext("{*}f") or "")):
            # A file that no spreadsheet has opened holds the formula, but not its result.
            plain = read_cell(f"={found.string}")
            label = plain.text if plain.link else ""
            _link(grid, area, _cell_at(grid, found[2]).text if found[2] else found[1], label)
        elif tag == "hyperlink" and area:
            target = next((targets.get(v) for k, v in element.items() if k.endswith("}id")), None)
            fragment = element.get("location")
            _link(grid, area, f"{target}#{fragment}" if target and fragment else target)
        elif tag == "mergeCell" and area and (cell := _cell_at(grid, area)):
            for line, column in _down(grid, area):
                grid.get(line, {}).setdefault(column, cell)
        elif tag == "row":
            element.clear()


def _link_targets(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str]]:
    folder, _slash, file = part.rpartition("/")
    if (name := f"{folder}/_rels/{file}.rels") in archive.namelist():
        yield from ((each.Id or "", each.Target) for each in get_dependents(archive, name))


def _link(grid: Grid, area: str, link: str | None, label: str = "") -> None:
    for line, column in _down(grid, area) if link else ():
        cells = grid.setdefault(line, {})
        cells[column] = Cell(cells.get(column, Cell(label)).text, link or "")


def _cell_at(grid: Grid, area: str) -> Cell:
    line, column = _down(grid, area)[0]
    return grid.get(line, {}).get(column, Cell())


def _down(grid: Grid, area: str) -> list[tuple[int, int]]:
    """The area's first cell, and those below it in rows that hold something."""
    left, top, _right, bottom = (edge or 1 for edge in range_boundaries(area))
    lines = range(top + 1, bottom + 1)
    below = [n for n in min(lines, grid, key=len) if n in lines and n in grid]
    return [(line, left - 1) for line in (top, *below)]
