import datetime
import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readpaths.formats.files import Unreadable
from readpaths.formats.table import looks_like_table, read_table
from readpaths.formats.table_values import is_day_first, read_minutes, read_numeric_date

LANGUAGES = {"id": "id", "indonesian": "id"}
URL = "https://example.org/a"
CLEAN = f"title,url,title (id)\nCafé,{URL},Kafe\n"
VALUES = {("article.title", ""): "Café", ("article.url", ""): URL, ("article.title", "id"): "Kafe"}


def values(data):
    assert looks_like_table(data, LANGUAGES)
    return [record.values for record in read_table(data, LANGUAGES).records]


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        f"```csv\n{CLEAN}```\n".encode(),
        f'Link,title_id\n"=HYPERLINK(""{URL}"",""Café"")",Kafe'.encode(),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", ";").encode("cp1252"),
        ("sep=|\n" + CLEAN.replace(",", "|")).encode(),
        f"My list,,\n,,\n{CLEAN},,\n{CLEAN}".replace(f"Café,{URL},Kafe\n", "", 1).encode(),
        f"TITLE_ID, Link , Name\nKafe, {URL} ,Café".encode(),
        f'Title,Title (Indonesian)\n"=HYPERLINK(""{URL}"";""Café"")",Kafe'.encode(),
    ],
)
def test_however_it_was_saved_a_table_reads_the_same(data):
    assert values(data) == [VALUES]


@pytest.mark.parametrize(
    "text",
    [
        f"# Title\n\n- [A]({URL})",
        f"Title\n=====\n\n1. [A]({URL})",
        f"# Books\n\nTitle, author, date\n\n- [A]({URL}), good\n- [B]({URL})",
        f"| Title | URL |\n|---|---|\n| A | {URL} |",
        f"{URL}\n{URL},b\n",
        '{"title": {"en": "A"},\n"url": 1}',
    ],
)
def test_other_formats_are_not_tables(text):
    assert not looks_like_table(text.encode(), LANGUAGES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"title,url\nA,{URL}\nB, or C,{URL}", "Line 3: This row has more cells"),
        (f'title,url\nA,{URL}\n"B, or', "Line 3: A quoted cell"),
        (f"title,url\nA,{URL}\nB,{URL}\nC", "Line 4: The file seems cut short"),
        ("title,Title\nA,B", "Line 1: Two columns"),
        (f"A,{URL}\nB,{URL}", "Line 1: The table needs a header"),
    ],
)
def test_an_unclear_table_is_refused_by_line(text, message):
    with pytest.raises(Unreadable, match=message):
        values(text.encode())


def test_a_workbook_gives_its_links_numbers_dates_and_merged_cells():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("List")
    sheet.append(["Title", "Category", "Minutes", "Date"])
    sheet.append([1984, "Novels", 12.0, datetime.date(2026, 2, 1)])
    sheet.append([f'=HYPERLINK("{URL}","B")', None, datetime.timedelta(minutes=65)])
    sheet["A2"].hyperlink = URL
    sheet.merge_cells("B2:B3")
    sheet["A1048576"].number_format = "0.0"
    table = read_table(saved(book), LANGUAGES)
    assert [sorted(record.values.values()) for record in table.records] == [
        ["12", "1984", "2026-02-01", "Novels", URL],
        ["1:05:00", "B", "Novels", URL],
    ]
    assert table.warnings == ["Read the sheet “List”, and left out “Sheet”."]
    with pytest.raises(Unreadable, match="damaged"):
        read_table(saved(book)[:-100], LANGUAGES)


def test_minutes_and_dates_are_read_as_typed_and_never_guessed():
    typed = {"12 min": 12, "1 h 5 min": 65, "12,5": 13, "1.5 hours": 90, "0:12:00": 12, "-": None}
    assert {text: read_minutes(text, 2) for text in typed} == typed
    for text in ("1:30", "1.234", "10-15", "min"):
        with pytest.raises(Unreadable, match="Line 2"):
            read_minutes(text, 2)
    assert read_numeric_date("01/02/2026", 2, is_day_first(["12/31/2025"])).month == 1
    assert read_minutes("1.1E+01", 2) == 11
    assert read_numeric_date("46023", 2, None) == datetime.date(2026, 1, 1)
    assert read_numeric_date("01.02.2026", 2, None).month == 2
    with pytest.raises(Unreadable, match="a day or a month"):
        read_numeric_date("01/02/2026", 2, None)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*',;\t\n"= é', "title", "url", "sep=", URL])))
def test_any_text_is_refused_or_gives_rows_with_their_own_lines(pieces):
    with suppress(Unreadable):
        lines = [row.line for row in read_table("".join(pieces).encode(), LANGUAGES).records]
        assert lines == sorted(set(lines))
