"""Reads XML as blogs really write it, but never one that is cut short or declares entities."""

import re
from html.entities import html5
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from readpaths.formats.files import Unreadable, decode, encoding_of
from readpaths.formats.xml_text import xml_safe

OPENS_XML = re.compile(r"\s*(<\?xml|(<!--.*?-->\s*)?<(!DOCTYPE\s+)?(rss|feed|rdf:RDF)\b)", re.S)
DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\w+;)(?P<name>\w+;)?", re.S)
# Unused here, but released names.
ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def head_of(data: bytes) -> str:
    """Enough of a file's start to tell its format by."""
    return data[:4096].decode(encoding_of(data[:4096]), errors="ignore").lstrip("\ufeff")


def is_xml(data: bytes) -> bool:
    return bool(OPENS_XML.match(head_of(data)))


def parse_xml(data: bytes) -> Element:
    # Posts pasted from a word processor bring control characters into an export.
    text = DECLARATION.sub("", xml_safe(decode(data, forbidden=None)))
    try:
        return fromstring(AMPERSAND.sub(_mended, text))
    except DefusedXmlException as error:
        raise Unreadable("The XML declares entities, which are not allowed.") from error
    except ParseError as error:
        raise Unreadable("The XML is broken or cut short.", error.position[0]) from error


def _mended(found: re.Match[str]) -> str:
    """Feeds are full of HTML's `&nbsp;` and of bare ampersands, neither of which XML knows."""
    if not found[0].startswith("&"):
        return found[0]
    if characters := html5.get(found["name"] or ""):
        return "".join(f"&#{ord(character)};" for character in characters)
    return f"&amp;{found['name'] or ''}"
