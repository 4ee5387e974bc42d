"""Cuts out the named part of a file that an include asks for."""

import re


def section(text: str, name: str, marks: re.Pattern[str], *, repeats: bool = False) -> str | None:
    """The lines between the marks of that name, without any marks. None if it has no such part.

    `marks` has the groups `name`, and `end`, which only a closing mark fills.
    """
    kept, is_within, is_found = [], False, False
    for line in text.split("\n"):
        if not (mark := marks.search(line)):
            kept += [line] if is_within else []
        elif mark["name"] == name:
            is_within = not mark["end"] and (repeats or not is_found)
            is_found |= is_within
    return "\n".join(kept) if is_found else None
