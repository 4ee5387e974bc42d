"""Turns a file's bytes into text or JSON, or says why they are neither."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

# Unused here, but a released name.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# The encoding that an XML or a PO file names for itself.
DECLARATION = re.compile(
    rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)|^\s*"Content-Type:.*?charset=([\w.:-]+)""",
    re.MULTILINE | re.IGNORECASE,
)
# Names that say nothing: a template's placeholder, and what editors leave whatever they save as.
NOT_MEANT = re.compile("charset|utf.*", re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
OPENS_JSON = re.compile(r'\s*(\{(?![{%])|\[\s*([{\[]|"[^"\n]*"\s*,|\]\s*$))')

WRAPPED_JSON = re.compile(r'[ \t\n]*(```|//|/\*)[^\n]*\n\s*\{\s*"')
_PIECE = 1024 * 1024


class Unreadable(Exception):
    """The file is not what it was taken for. The message names the place, if there is one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)


def some(things: Iterable[object], limit: int, separator: str = ", ") -> str:
    """For a message: the first few, and then how many there are in all."""
    names = [str(thing) for thing in things]
    more = [f"… ({len(names)})"] if len(names) > limit else []
    return separator.join(names[:limit] + more)


def declared_in(data: bytes) -> str:
    found = DECLARATION.search(data[:20_000])
    name = (found[1] or found[2]).decode() if found else ""
    return "" if NOT_MEANT.fullmatch(name) else name


def encoding_of(data: bytes, declared: str = "") -> str:
    """`declared` is what a web server said of it. Valid UTF-8 is UTF-8, whatever was declared."""
    if len(data) > _PIECE and _is_plain_utf8(data):
        return "utf-8"
    # Here, or every web worker would hold it.
    import chardet

    declared = declared or declared_in(data)
    # chardet weighs a declaration only if it is markup. It may guess only the common encodings.
    markup, era = b"", chardet.EncodingEra.MODERN_WEB
    if declared and not is_unicode(declared):
        markup, era = f'<meta charset="{declared}">'.encode(), chardet.EncodingEra.ALL
    data = markup + data
    result = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    # It names none for what looks binary, which `decode` then refuses by its line.
    return result["encoding"] or "utf-8"


def _is_plain_utf8(data: bytes) -> bool:
    """Spares a large file the copies of guessing. NUL and ESC are signs of UTF-16 and ISO-2022."""
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    try:
        for _text in codecs.iterdecode(pieces, "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return b"\0" not in data and b"\x1b" not in data


def is_unicode(encoding: str) -> bool:
    return encoding.lower().startswith("utf")


def decode(data: bytes, forbidden: re.Pattern[str] | None = CONTROL) -> str:
    """The text, with plain line ends and without the end-of-file mark of old Windows programs."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        message = "This is not a text file, or it is cut short. Save it as UTF-8."
        raise Unreadable(message, data.count(b"\n", 0, error.start) + 1) from error
    # A pattern holds every line apart before it joins them, so it gets only the rare case.
    text = re.sub(r"\r+\n", "\n", text) if "\r\r" in text else text.replace("\r\n", "\n")
    text = text.replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    if forbidden and (found := forbidden.search(text)):
        message = f"This is not a text file: it holds the control character U+{ord(found[0]):04X}."
        raise Unreadable(message, text.count("\n", 0, found.start()) + 1)
    if not text or text.isspace():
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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        key = Counter(key for key, _value in pairs).most_common(1)[0][0]
        raise Unreadable(f"One JSON object has the key {key[:100]!r} twice.")
    return result
