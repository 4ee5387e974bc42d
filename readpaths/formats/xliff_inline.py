"""The text inside an XLIFF source or target, whatever tags and indentation a tool gave it."""

import itertools
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from readpaths.formats.files import Unreadable
from readpaths.formats.xml_text import FORBIDDEN

# XLIFF 1.2 has nothing like 2.0's <cp>, so a placeholder's type names the character.
CHARACTER = "x-char-"
INDENTED = re.compile(r"(\n[ \t]+).*\n[ \t]*", re.DOTALL)


def marked_up(text: str) -> str:
    numbers = itertools.count(1)
    return FORBIDDEN.sub(
        lambda found: f'<x id="{next(numbers)}" ctype="{CHARACTER}{ord(found[0]):04x}"/>',
        escape(text),
    )


def plain_text(element: Element | None, codes: Mapping[str, str]) -> str:
    """`codes` is what 2.0's tags stand for, by id."""
    if element is None:
        return ""
    text = _content(element, codes)
    # No exported text starts with a line break, so that is the mark of a pretty-printer.
    if not (element.text or "").startswith("\n") or not (found := INDENTED.fullmatch(text)):
        return text
    indent = found[1]
    if len(element):
        return "".join(_unindented(element, codes, indent)).strip()
    is_even = all(f"\n{line}".startswith(indent) for line in text.rstrip().split("\n") if line)
    return (text.replace(indent, "\n") if is_even else text).strip()


def _unindented(element: Element, codes: Mapping[str, str], indent: str) -> Iterator[str]:
    yield (element.text or "").replace(indent, "")
    for child in element:
        yield _inline(child, codes)
        # The space between two segments is all that indenting them has swallowed.
        yield (child.tail or "").replace(indent, "") or " " * (child.get("mtype") == "seg")


def _content(element: Element, codes: Mapping[str, str]) -> str:
    inner = (_inline(child, codes) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _inline(tag: Element, codes: Mapping[str, str]) -> str:
    if tag.tag == "cp" or tag.get("ctype", "").startswith(CHARACTER):
        return _character(tag.get("hex") or tag.get("ctype", "").removeprefix(CHARACTER))

    def code(side: str) -> str:
        return codes.get(tag.get(f"dataRef{side}", "")) or tag.get(f"equiv{side}", "")

    line_break = "\n" * (tag.get("ctype") == "lb")
    inner = _content(tag, codes) or code("") or tag.get("equiv-text", line_break)
    return code("Start") + inner + code("End")


def _character(digits: str) -> str:
    try:
        character = chr(int(digits, 16))
        character.encode()
    except (ValueError, OverflowError) as error:
        raise Unreadable(f"“{digits[:20]}” is not the number of a character.") from error
    return character
