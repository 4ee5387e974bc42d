"""Cuts an answer into pages that leave room in an agent's context."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from articles.errors import invalid
from readpaths.mcp.tool import Answer

_PAGE_CHARACTERS = 24_000
PAGE_ENTRIES = 20

_Page = TypeVar("_Page")
PageNumber = Annotated[int, Field(ge=1, le=100_000, description="For what follows the first page.")]


def text_page(text: str, page: int) -> str:
    pages = list(_pieces(text, _PAGE_CHARACTERS))
    return _chosen(pages, page) + _footer(page, len(pages))


def list_page(entries: Any, page: int, as_line: Callable[[Any], str]) -> str:
    """`entries` can be counted and sliced. The answer is empty if there are none."""
    pages = math.ceil(entries.count() / PAGE_ENTRIES) or 1
    _chosen(range(pages), page)
    return "\n".join(map(as_line, entries[entries_of(page)])) + _footer(page, pages)


def entries_of(page: int) -> slice:
    return slice((page - 1) * PAGE_ENTRIES, page * PAGE_ENTRIES)


def rows_page(name: str, rows: Iterable[Answer], page: int) -> Answer:
    pages: list[list[Answer]] = [[]]
    room = _PAGE_CHARACTERS
    for row in (piece for whole in rows for piece in _cut(whole)):
        if (size := len(str(row))) > room and pages[-1]:
            pages.append([])
            room = _PAGE_CHARACTERS
        pages[-1].append(row)
        room -= size
    return {"page": page, "pages": len(pages), name: _chosen(pages, page)}


def _cut(row: Answer) -> Iterator[Answer]:
    """What a text has beyond half a page follows in rows of its own."""
    texts = {key: value for key, value in row.items() if isinstance(value, str)}
    pieces = {key: list(_pieces(text, _PAGE_CHARACTERS // 2)) for key, text in texts.items()}
    yield row | {key: each[0] for key, each in pieces.items()}
    for key, each in pieces.items():
        yield from ({"continues": key, "with": piece} for piece in each[1:])


def _pieces(text: str, size: int) -> Iterator[str]:
    """They end with a paragraph or a line where they can. Joined, they are the text."""
    start = 0
    while len(text) - start > size:
        ends = (text.rfind(gap, start + size // 2, start + size) for gap in ("\n\n", "\n", " "))
        end = next((found + 1 for found in ends if found >= 0), start + size)
        yield text[start:end]
        start = end
    yield text[start:]


def _chosen(pages: Sequence[_Page], page: int) -> _Page:
    if page > len(pages):
        raise invalid("/page", f"The last page is {len(pages)}.")
    return pages[page - 1]


def _footer(page: int, pages: int) -> str:
    more = f" Call again with page={page + 1} for more." if page < pages else ""
    return f"\n\n[Page {page} of {pages}.{more}]" if pages > 1 else ""
