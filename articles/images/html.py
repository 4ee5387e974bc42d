"""Finds this site's images in sanitised HTML, and tells browsers their sizes."""

import re
from collections.abc import Iterator

from articles.images import Picture

# The sanitiser quotes every value and escapes "<" in text. Matching all tags, not only images,
# keeps a value that looks like a tag from being taken for one.
TAG = re.compile(r'<(\w+)((?: [^\s=>]+="[^"]*")*)>')
ATTRIBUTE = re.compile(r' ([^\s=]+)="([^"]*)"')
# The widest that a page's text is, in CSS pixels.
COLUMN = 720


def pictures_in(html: str) -> Iterator[Picture]:
    for tag in TAG.finditer(html):
        attributes = dict(ATTRIBUTE.findall(tag[2]))
        if picture := Picture.at(attributes.get("src") or attributes.get("href", "")):
            yield picture


def with_sizes(html: str) -> str:
    return TAG.sub(_sized, html) if "<img " in html else html


def _sized(tag: re.Match[str]) -> str:
    attributes = dict(ATTRIBUTE.findall(tag[2]))
    picture = Picture.at(attributes.get("src", ""))
    if picture is None or tag[1] != "img":
        return tag[0]
    own_width = re.fullmatch(r"[1-9][0-9]{0,3}", attributes.get("width", ""))
    width = int(own_width[0]) if own_width else picture.width
    folder, shown = attributes["src"].rpartition("/")[0], min(width, COLUMN)
    attributes |= {
        "width": width,
        "height": picture.height_at(width),
        "srcset": ", ".join(f"{folder}/{name} {each}w" for each, name in picture.files.items()),
        "sizes": f"(min-width: {shown}px) {shown}px, 100vw",
    }
    return "<img" + "".join(f' {name}="{value}"' for name, value in attributes.items()) + ">"
