import tracemalloc

import pytest

from readpaths.formats import files, table
from readpaths.formats.files import Unreadable


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", 100)
    monkeypatch.setattr(table, "_OPENING_BYTES", 20_000)
    monkeypatch.setattr(files, "_PIECE", 1001)


def test_too_many_rows_are_refused_without_a_copy_of_the_file():
    data = ("title,url\r\n" + "Bread 🍞,https://example.org/\r\n" * 100_000).encode()
    tracemalloc.start()
    try:
        assert table.looks_like_table(data, {})
        with pytest.raises(Unreadable, match="at most 50,000 rows"):
            table.read_table(data, {})
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(data) / 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_large_table_of_few_rows_is_read_whole(encoding):
    note = "Crème brûlée, façon grand-mère.\n" * 40 + "Fin."
    rows = ["title,url,note\n", *[f'Café,https://example.org/,"{note}"\n'] * 100]

    records = table.read_table("".join(rows[:-1]).encode(encoding), {}).records

    assert len(records) == 99
    assert note in records[-1].values.values()
    with pytest.raises(Unreadable, match="at most 50,000 rows"):
        table.read_table("".join(rows).encode(encoding), {})
