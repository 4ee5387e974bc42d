"""Turns sanitised HTML into valid XHTML.

The sanitiser closes every tag but nests them as a browser would, which a book's reader may refuse.
An element that may not stand where it is becomes a `div` or a `span`, so no words are lost.
"""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from readpaths.formats.xml_text import xml_safe

_MATHML = "http://www.w3.org/1998/Math/MathML"
MAX_DEPTH = 100
VOID = {"br", "col", "hr", "img", "input", "source", "wbr"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
INLINE = {
    *("a", "abbr", "b", "bdi", "br", "cite", "code", "del", "em", "i", "img", "ins", "kbd", "mark"),
    *("q", "rp", "rt", "ruby", "s", "samp", "small", "span", "strong", "sub", "sup", "u", "var"),
    *("math", "wbr"),
}
RENAMED = {"acronym": "abbr", "strike": "s", "tt": "code", "dfn": "i"}
RENAMED |= dict.fromkeys(("bdo", "data", "rtc", "time"), "span")
HOLDS_ONLY_INLINE = INLINE | HEADINGS | {"p", "pre"}
# These hold certain children only, in a certain order. "#" stands for text.
SHAPES = {
    "ul": "(li )*",
    "ol": "(li )*",
    "dl": "((dt )+(dd )+)*",
    "table": "(caption )?(thead )?(tbody )*(tfoot )?",
    **dict.fromkeys(("thead", "tbody", "tfoot"), "(tr )*"),
    "tr": "(t[dh] )*",
    "ruby": "(# (rt |rp rt rp ))+",
}
PARTS = {"li", "dt", "dd", "caption", "thead", "tbody", "tfoot", "tr", "td", "th", "rt", "rp"}
BLOCKS = HEADINGS | {"blockquote", "div", "hr", "p", "pre", "section"} | (set(SHAPES) - INLINE)
NEVER_WITHIN = {
    "a": {"a"},
    "caption": {"table"},
    "ruby": {"ruby"},
    **dict.fromkeys(("dt", "th"), HEADINGS | {"section"}),
}
ANY = "(?s).*"
SPANS = dict.fromkeys(("colspan", "rowspan"), "[1-9][0-9]?")
COMMON = {
    "id": r"\S+",
    "class": ANY,
    "title": ANY,
    "dir": "ltr|rtl|auto",
    "lang": "[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*",
}
ATTRIBUTES = {
    "a": {"href": ANY},
    "img": {"src": ANY, "alt": ANY},
    "ol": {"start": "-?[0-9]{1,9}"},
    "td": SPANS,
    "th": SPANS,
}


def parse(html: str) -> Element:
    """A `body` with the content of `html`, in which each id occurs once."""
    parser = _Parser()
    parser.feed(xml_safe(html))
    parser.close()
    body = parser.body()
    _stand_in_for_controls(body)
    _mend_children(body, set())
    _drop_repeated_ids(body)
    return body


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self.tree.start("body", {})
        self.depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.depth += 1
        if self._keeps(tag):
            self.tree.start(tag, {name: xml_safe(value or "") for name, value in attrs})
        if tag in VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._keeps(tag):
            self.tree.end(tag)
        self.depth -= 1

    def handle_data(self, data: str) -> None:
        self.tree.data(xml_safe(data))

    def body(self) -> Element:
        return self.tree.end("body")

    def _keeps(self, tag: str) -> bool:
        return self.depth <= MAX_DEPTH and tag not in {"col", "colgroup"}


def _stand_in_for_controls(body: Element) -> None:
    """A book has no tick boxes and plays no video."""
    for box in body.iter("input"):
        box.tag, box.text = "span", "☑" if "checked" in box.attrib else "☐"
    for video in list(body.iter("video")):
        source = next((each.attrib["src"] for each in video.iter() if "src" in each.attrib), "")
        del video[:]
        video.tag, video.text = "a", video.get("title") or source
        video.set("href", source)


def _mend_children(parent: Element, banned: set[str], *, inline: bool = False) -> None:
    for child in parent:
        child.tag = RENAMED.get(child.tag, child.tag)
        if not _fits(child, parent, banned, inline=inline):
            child.tag = "span" if inline else "div"
        if child.tag == "math":
            # Only formulas give these, so what they hold is in order.
            child.set("xmlns", _MATHML)
            continue
        allowed = COMMON | ATTRIBUTES.get(child.tag, {})
        child.attrib = {
            name: value
            for name, value in child.items()
            if name in allowed and re.fullmatch(allowed[name], value)
        }
        within = banned | NEVER_WITHIN.get(child.tag, set())
        _mend_children(child, within, inline=child.tag in HOLDS_ONLY_INLINE)


def _fits(element: Element, parent: Element, banned: set[str], *, inline: bool) -> bool:
    tag = element.tag
    if tag in PARTS:
        return parent.tag in SHAPES
    if tag in banned or (tag in SHAPES and not re.fullmatch(SHAPES[tag], _shape(element))):
        return False
    if inline:
        return tag in INLINE
    # Rather lose an unclosed <b> than the paragraphs and tables that it swallowed.
    wraps_blocks = tag != "a" and any(each.tag in BLOCKS for each in element.iter())
    return tag in BLOCKS or (tag in INLINE and not wraps_blocks)


def _shape(element: Element) -> str:
    def text(value: str | None) -> str:
        return "# " if (value or "").strip(" \t\r\n") else ""

    return text(element.text) + "".join(f"{child.tag} {text(child.tail)}" for child in element)


def _drop_repeated_ids(body: Element) -> None:
    seen = set()
    for element in body.iterfind(".//*[@id]"):
        if (name := element.attrib["id"]) in seen:
            del element.attrib["id"]
        seen.add(name)
