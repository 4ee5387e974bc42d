"""Rewrites an SVG with only what draws, so that it cannot run even where no policy guards it."""

import io
import re
from xml.etree.ElementTree import Element

from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import ParseError, iterparse
from django.utils.translation import gettext as _
from py_svg_hush import filter_svg

from articles.errors import invalid
from articles.images import Picture
from articles.images.encoding import LARGEST, Files

# The filter indents what it writes, so a small, deep file would come out huge.
_MAX_ELEMENTS, _MAX_DEPTH = 100_000, 100
_SVG = "{http://www.w3.org/2000/svg}"
_EMBEDDABLE = {
    "image": ["jpeg", "png", "gif", "webp"],
    "font": ["woff", "woff2", "ttf", "otf"],
    "application": ["font-woff", "font-woff2"],
}
_PIXELS_PER = {"": 1, "px": 1, "pt": 4 / 3, "em": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NUMBER = r"[0-9]{0,20}\.?[0-9]{1,20}"
# What browsers give an image that states no size.
_DEFAULT_SIZE = (300, 150)
_JOINER = "\N{WORD JOINER}".encode()


def sanitise(data: bytes) -> tuple[Picture, Files]:
    try:
        root = _parse(data)
        # Without something between them, the filter would set the parts of a word apart.
        joined = data.replace(b"</tspan><tspan", b"</tspan>&#x2060;<tspan")
        safe = filter_svg(joined, _EMBEDDABLE).replace(_JOINER + b"<tspan", b"<tspan")
    except EntitiesForbidden:
        message = _("This SVG declares entities. Export it as plain SVG, or as PNG.")
        raise invalid("/file", message) from None
    except (ParseError, ValueError, LookupError):
        raise invalid("/file", _("This file is damaged, or is not an SVG image.")) from None
    if _needs_html(root):
        message = _("This SVG has its words in HTML. Export it with plain text, or as PNG.")
        raise invalid("/file", message)
    picture = Picture.new(*_size(root), "svg")
    return picture, {picture.name: safe}


def _parse(data: bytes) -> Element:
    element: Element
    depth = count = 0
    for event, element in iterparse(io.BytesIO(data), ("start", "end")):
        depth += 1 if event == "start" else -1
        count += event == "start"
        if count > _MAX_ELEMENTS or depth > _MAX_DEPTH:
            raise invalid("/file", _("An SVG can have at most 100,000 elements, nested 100 deep."))
        if depth == 0 and element.tag != f"{_SVG}svg":
            raise ValueError(element.tag)
    return element


def _needs_html(root: Element) -> bool:
    """The filter drops HTML, which would leave a diagram without labels. A switch has a spare."""
    parents = (each for each in root.iter() if each.tag != f"{_SVG}switch")
    islands = (island for each in parents for island in each.iterfind(f"{_SVG}foreignObject"))
    return any("".join(island.itertext()).strip() for island in islands)


def _size(root: Element) -> tuple[int, int]:
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    if not (width and height):
        box = [_pixels(each) for each in root.get("viewBox", "").replace(",", " ").split()[2:]]
        across, down = box if len(box) == 2 and all(box) else _DEFAULT_SIZE
        zoom = width / across or height / down or 1
        width, height = across * zoom, down * zoom
    scale = min(1, LARGEST[0] / width, LARGEST[1] / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _pixels(length: str) -> float:
    """0 for a length that depends on the page, such as 100%."""
    parts = re.fullmatch(rf"({_NUMBER})([a-z]*)", length.strip())
    return float(parts[1]) * _PIXELS_PER.get(parts[2], 0) if parts else 0
