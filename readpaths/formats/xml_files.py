"""Reads XML as blogs really write it, but never one that is cut short or declares entities."""

import re
from contextlib import suppress
from html.entities import html5
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from readpaths.formats.files import MARKS, Unreadable, decode
from readpaths.formats.xml_text import xml_safe

OPENS_XML = re.compile(r"\s*(<\?xml|(<!--.*?-->\s*)?<(!DOCTYPE\s+)?(rss|feed|rdf:RDF)\b)", re.S)
DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\w+;)(?P<name>\w+;)?", re.S)


def head_of(data: bytes) -> str:
    """Enough of a file's start to tell its format by."""
    return data[:4096].decode(_marked(data) or "utf-8", errors="ignore")


def is_xml(data: bytes) -> bool:
    return bool(OPENS_XML.match(head_of(data)))


def parse_xml(data: bytes) -> Element:
    text = DECLARATION.sub("", xml_safe(_text(data)))
    try:
        return fromstring(AMPERSAND.sub(_mended, text))
    except DefusedXmlException as error:
        raise Unreadable("The XML declares entities, which are not allowed.") from error
    except ParseError as error:
        raise Unreadable("The XML is broken or cut short.", error.position[0]) from error


def _text(data: bytes) -> str:
    if _marked(data) not in (None, "utf-8-sig"):
        return decode(data)
    # Posts pasted from a word processor bring control characters into an export.
    data = CONTROL_BYTES.sub(b"", data)
    if (declared := ENCODING.match(data)) and not declared[1].lower().startswith(b"utf"):
        name = re.sub(r"(?i)^(iso-8859-1|latin-?1)$", "cp1252", declared[1].decode())
        with suppress(LookupError, ValueError):
            return data.decode(name)
    return decode(data)


def _marked(data: bytes) -> str | None:
    return next((name for mark, name in MARKS.items() if data.startswith(mark)), None)


def _mended(found: re.Match[str]) -> str:
    """Feeds are full of HTML's `&nbsp;` and of bare ampersands, neither of which XML knows."""
    if not found[0].startswith("&"):
        return found[0]
    if characters := html5.get(found["name"] or ""):
        return "".join(f"&#{ord(character)};" for character in characters)
    return f"&amp;{found['name'] or ''}"
