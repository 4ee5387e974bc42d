"""The badges on an outline's rows, which the script keeps up to date without redrawing a row."""

from typing import TypedDict


class Mark(TypedDict):
    label: str
    tone: str
    # Where its details are, or "".
    url: str


# By the id of a stage or a step.
Marks = dict[str, list[Mark]]


def merged(first: Marks, second: Marks) -> Marks:
    return {row: [*first.get(row, []), *second.get(row, [])] for row in first | second}
