"""Finds the header in a CSV, TSV or XLSX reading list, and reads the rows below it by field."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from readpaths.formats.files import Unreadable, decode, is_json, some
from readpaths.formats.sheets import (
    MAX_ROWS,
    TOO_MANY_ROWS,
    Cell,
    Row,
    is_workbook,
    read_csv,
    separators_of,
)
from readpaths.formats.table_columns import DOI, MINUTES, TITLE, URL, Column, read_heading
from readpaths.formats.table_values import WEB_URL, read_link

# Language codes by the words that a heading may use for them.
Languages = Mapping[str, str]

HEAD_ROWS = 30
# A larger file is first judged by this much. As text it may take four times its size.
_OPENING_BYTES = 16 * 1024 * 1024
MARKUP = re.compile(r"\s*(<[a-zA-Z!?]|```|===|---|\||(\d+[.)]|[-*+]) +(\[|http)|\[.*\]\()")
FENCED = re.compile(r"```(?:csv|tsv|text)?(\n.*\n)```", re.DOTALL)
TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|jumlah", re.IGNORECASE)
NO_HEADER = "The table needs a header row with a column named “title” or “url”."


@dataclass(frozen=True)
class Record:
    line: int
    # Text by field and language, as in `Column`.
    values: dict[tuple[str, str], str]


@dataclass
class Table:
    # What stands above the header.
    title: str = ""
    records: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Those that the header names, even above an empty column.
    fields: set[str] = field(default_factory=set)


def looks_like_table(data: bytes, languages: Languages) -> bool:
    try:
        return is_workbook(data) or _separator(_text(_opening(data)), languages) is not None
    except Unreadable:
        return False


def read_table(data: bytes, languages: Languages) -> Table:
    if not is_workbook(data):
        if len(data) > _OPENING_BYTES:
            _require_few_rows(_text(_opening(data)), languages)
        return _table(_text_rows(_text(data), languages), languages, can_shift=True)
    # Here, or every web worker would hold openpyxl.
    from readpaths.formats.workbook import read_workbook

    sheets = {name: rows for name, rows in read_workbook(data).items() if rows}
    if not sheets:
        raise Unreadable("The workbook is empty.")
    name = max(sheets, key=lambda name: min(2, _header(sheets[name], languages)[1]))
    table = _table(sheets.pop(name), languages, can_shift=False)
    if sheets:
        table.warnings.append(f"Read the sheet “{name}”, and left out {_quoted(sheets)}.")
    return table


def _opening(data: bytes) -> bytes:
    """Whole lines. A file in UTF-16, or in a code fence, cannot be cut at one."""
    if len(data) <= _OPENING_BYTES or data.startswith(b"```") or b"\0" in data:
        return data
    return data[: data.rfind(b"\n", 0, _OPENING_BYTES) + 1 or None]


def _require_few_rows(text: str, languages: Languages) -> None:
    """Counts them without holding them."""
    rows = read_csv(text, _separator(text, languages) or ",", strict=False)
    if next(islice(rows, MAX_ROWS, None), None):
        raise Unreadable(TOO_MANY_ROWS)


def _text(data: bytes) -> str:
    """Without the code fence that a pasted table may come in."""
    text = decode(data)
    fenced = FENCED.fullmatch(text.rstrip()) if text.startswith("```") else None
    return fenced[1] if fenced and "\n```" not in fenced[1] else text


def _text_rows(text: str, languages: Languages) -> list[Row]:
    if text.count("\n") >= MAX_ROWS:
        _require_few_rows(text, languages)
    rows = list(read_csv(text, _separator(text, languages) or ","))
    # Typed lists leave out empty cells too, but then seldom in the last row alone.
    is_regular = len(rows) > 3 and len({row.width for row in rows[:-1]}) == 1
    if is_regular and rows[-1].width < rows[0].width and not text.endswith("\n"):
        message = "The file seems cut short in this row. If it is whole, end it with a line break."
        raise Unreadable(message, rows[-1].line)
    return rows


def _separator(text: str, languages: Languages) -> str | None:
    """The one under which the text has the best header. None for Markdown, JSON and the like."""
    if is_json(text):
        return None
    head, scores = text[:200_000], {}
    for separator in separators_of(head):
        rows = list(islice(read_csv(head, separator, strict=False), HEAD_ROWS))
        index, known = _header(rows, languages)
        if _is_tabular(rows, index) if known else _lacks_only_header(rows):
            scores[separator] = known, len(rows[index].cells)
    return max(scores, key=scores.__getitem__, default=None)


def _is_tabular(rows: list[Row], header: int) -> bool:
    """A line of prose can look like a header, but not together with the lines around it."""
    lone = [_first(row) for row in rows if len(row.cells) == 1 and 0 in row.cells]
    if len(rows[header].cells) == 1:
        return header == 0 and not any(MARKUP.match(text) or text[:1] == "#" for text in lone)
    below = rows[header + 1 :]
    marked = sum(bool(MARKUP.match(_first(row))) for row in below)
    is_plain_above = not any(MARKUP.match(_first(row)) for row in rows[:header])
    is_wide = header == 0 or any(max(row.cells) for row in below)
    return is_plain_above and is_wide and marked * 2 <= len(below) and not _is_list(lone, below)


def _is_list(lone: list[str], below: list[Row]) -> bool:
    return any(MARKUP.match(text) for text in lone) and len(lone) * 2 > len(below)


def _lacks_only_header(rows: list[Row]) -> bool:
    def has_link_column(row: Row) -> bool:
        first, *others = (cell.text for cell in row.cells.values())
        return not (MARKUP.match(first) or "://" in first) and any(map(WEB_URL.fullmatch, others))

    return len(rows) > 1 and all(map(has_link_column, rows[1:]))


def _header(rows: list[Row], languages: Languages) -> tuple[int, int]:
    """The index of the row that names the most fields, and how many. A tie goes to the first."""
    counts = [0]
    for index, row in enumerate(rows[:HEAD_ROWS]):
        fields = _fields_in(row, languages)
        counts[index:] = [len(fields) if fields & {TITLE, URL} else 0]
    return counts.index(max(counts)), max(counts)


def _fields_in(header: Row, languages: Languages) -> set[str]:
    headings = (read_heading(cell.text, languages) for cell in header.cells.values())
    return {found[0].field for found in headings if found}


def _table(rows: list[Row], languages: Languages, *, can_shift: bool) -> Table:
    index, known = _header(rows, languages)
    if not known:
        raise Unreadable(NO_HEADER, rows[0].line if rows else None)
    header, table = rows[index], Table(fields=_fields_in(rows[index], languages))
    body = [row for row in rows[index + 1 :] if row.cells != header.cells]
    if index and len(rows[0].cells) == 1:
        table.title = " ".join(_first(rows[0]).removeprefix("# ").split())
    columns = _columns(header, body, languages)
    if can_shift:
        _require_aligned(header, body)
    if unknown := sorted({n for row in body for n in row.cells} - columns.keys()):
        names = (header.cells.get(n, Cell(f"column {n + 1}")).text for n in unknown)
        table.warnings.append(f"Left out columns that have no place here: {_quoted(names)}.")
    left_out = rows[bool(table.title) : index]
    if len(body) > 1 and _is_total(body[-1], columns):
        left_out.append(body.pop())
    if left_out:
        table.warnings.append(left_out_warning(row.line for row in left_out))
    table.records = [_record(row, columns) for row in body]
    return table


def _columns(header: Row, body: list[Row], languages: Languages) -> dict[int, Column]:
    best: dict[Column, tuple[int, int]] = {}
    for n, cell in header.cells.items():
        texts = [row.cells[n].text.strip() for row in body if n in row.cells]
        if not (texts and (found := read_heading(cell.text, languages))):
            continue
        column, rank = found
        # “category_id” over numbers is a key, not Indonesian, and “step” over numbers a count.
        is_doubtful = column.language == "id" and "(" not in cell.text
        if (is_doubtful or (column.field == TITLE and rank)) and all(map(str.isdigit, texts)):
            continue
        if column in best and best[column][0] == rank:
            raise Unreadable(f"Two columns are named “{cell.text}”. Rename one.", header.line)
        best[column] = min(best.get(column, (rank, n)), (rank, n))
    return {best[column][1]: column for column in sorted(best, key=lambda column: column.part)}


def _require_aligned(header: Row, body: list[Row]) -> None:
    for row in body:
        if max(row.cells) > max(header.cells):
            message = "This row has more cells than the header. Quote text that holds a separator."
            raise Unreadable(message, row.line)


def _is_total(row: Row, columns: dict[int, Column]) -> bool:
    others = [cell for n, cell in row.cells.items() if columns.get(n) != Column(MINUTES)]
    is_labelled = len(others) == 1 and not others[0].link and TOTAL.fullmatch(others[0].text)
    return bool(is_labelled) and len(others) < len(row.cells)


def _record(row: Row, columns: dict[int, Column]) -> Record:
    values: dict[tuple[str, str], str] = {}
    titled = {column.language for column in columns.values() if column.field == TITLE}
    cells = [(column, row.cells[n]) for n, column in columns.items() if n in row.cells]
    for column, cell in cells:
        key = column.field, column.language
        text = read_link(cell.link or cell.text) if column.field == URL else cell.text
        values[key] = values.get(key, "") + text
    for column, cell in cells:
        if column.field == TITLE and cell.link and not values.get((URL, column.language)):
            values[URL, column.language] = read_link(cell.link)
        is_only_name = column.field == URL and column.language not in titled
        if is_only_name and cell.link and _is_label(cell.text):
            values[TITLE, column.language] = cell.text
    if doi := values.pop((DOI, ""), ""):
        values[URL, ""] = values.get((URL, "")) or read_link(doi)
    return Record(row.line, {key: text for key, text in values.items() if text})


def _is_label(text: str) -> bool:
    return not (WEB_URL.fullmatch(read_link(text)) or text.lower() in ("link", "here", "open"))


def left_out_warning(lines: Iterable[int]) -> str:
    return f"Left out rows that are not steps, at lines: {some(lines, 20)}."


def _first(row: Row) -> str:
    return row.cells[min(row.cells)].text


def _quoted(names: Iterable[str]) -> str:
    return some((f"“{' '.join(name.split())[:50]}”" for name in names), 20)
