"""Turns a file's bytes into text or JSON, or says why they are neither."""

import codecs
import json
import re
from collections import Counter
from typing import Any

# UTF-32 first: its little-endian mark starts like UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
OPENS_JSON = re.compile(r'\s*(\{(?![{%])|\[\s*([{\[]|"[^"\n]*"\s*,|\]\s*$))')

WRAPPED_JSON = re.compile(r'[ \t\n]*(```|//|/\*)[^\n]*\n\s*\{\s*"')


class Unreadable(Exception):
    """The file is not what it was taken for. The message names the place, if there is one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)


def decode(data: bytes) -> str:
    """The text, with plain line ends and without the end-of-file mark of old Windows programs."""
    text = re.sub(r"\r+\n|\r", "\n", _decoded(data)).lstrip("\ufeff").rstrip("\x1a")
    if found := CONTROL.search(text):
        message = f"This is not a text file: it holds the control character U+{ord(found[0]):04X}."
        raise Unreadable(message, text.count("\n", 0, found.start()) + 1)
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text


def is_json(text: str) -> bool:
    """Also true of JSON under a comment or in a code fence, so that its refusal speaks of JSON."""
    return bool(OPENS_JSON.match(text) or WRAPPED_JSON.match(text))


def read_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = f"The JSON is broken or cut short at column {error.colno} ({error.msg})."
        raise Unreadable(message, error.lineno) from error
    except RecursionError as error:
        raise Unreadable("The JSON is nested too deeply.") from error
    except ValueError as error:
        raise Unreadable("The JSON holds a number that is too long.") from error


def _decoded(data: bytes) -> str:
    marked = next((name for mark, name in MARKS.items() if data.startswith(mark)), None)
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        # Windows-1252 is a fair guess only for a file with no sign of being anything else.
        has_utf8 = not data.decode(errors="ignore").isascii() or error.reason.startswith("unexp")
        is_western = not re.search(rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{4}", data)
        if is_western and not (marked or has_utf8):
            return data.decode("cp1252")
        message = "This is not text, or it is cut short or in another encoding. Save it as UTF-8."
        raise Unreadable(message, data.count(b"\n", 0, error.start) + 1) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        key = Counter(key for key, _value in pairs).most_common(1)[0][0]
        raise Unreadable(f"One JSON object has the key {key[:100]!r} twice.")
    return result
