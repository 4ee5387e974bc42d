"""Finds the links in any text, and what a web page says about itself."""

import contextlib
import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser

from readpaths.formats.files import encoding_of

LINK = re.compile(r"https?://(?:(?!\]\(|[,;]https?://)[^\s<>\"`“”|\x00-\x1f，。、）」])+", re.I)
CHARSET = re.compile(r"""charset\s*=\s*["']?([\w-]+)""", re.I)
BRACKETS = {")": "(", "]": "[", "}": "{"}
NOT_READ = ("script", "style", "noscript", "template", "svg", "nav", "footer", "aside", "title")
# Unused here, but a released name.
BYTE_ORDER_MARKS = {b"\xef\xbb\xbf": "utf-8-sig", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}


@dataclass(frozen=True)
class Page:
    title: str
    description: str
    # What there is to read, without menus and scripts.
    text: str


def links_in(text: str) -> list[str]:
    """In their order, without the punctuation or markup around them."""
    return [_trimmed(link.replace("&amp;", "&")) for link in LINK.findall(text)]


def is_html(content_type: str, body: bytes) -> bool:
    return "html" in content_type.lower() if content_type else body.lstrip().startswith(b"<")


def read_page(body: bytes, content_type: str = "") -> Page:
    declared = CHARSET.search(f"{content_type} {body[:4096].decode('latin-1')}")
    text = body.decode(encoding_of(body, declared[1] if declared else ""), "replace")
    reader = _Reader()
    # The parser asserts on some broken declarations. What came before them still counts.
    with contextlib.suppress(AssertionError, ValueError):
        reader.feed(text)
    meta = reader.meta
    return Page(
        title=meta.get("og:title") or _one_line("".join(reader.title)),
        description=meta.get("og:description") or meta.get("description", ""),
        text=_one_line(" ".join(reader.main or reader.body)),
    )


def _trimmed(link: str) -> str:
    """A closing bracket belongs to the link only if the link opened it."""
    counts, end = Counter(link), len(link)
    while (last := link[end - 1]) in ".,;:!?'*’" or (
        last in BRACKETS and counts[last] > counts[BRACKETS[last]]
    ):
        counts[last] -= 1
        end -= 1
    return link[:end]


def _one_line(text: str) -> str:
    return " ".join(re.sub("[\x00-\x1f\ud800-\udfff]", " ", text).split())


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.meta: dict[str, str] = {}
        self.title: list[str] = []
        self.body: list[str] = []
        self.main: list[str] = []
        self.inside = Counter[str]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.inside[tag] += 1
        given = dict(attrs)
        if tag == "meta" and (name := given.get("property") or given.get("name")):
            self.meta.setdefault(name.lower(), _one_line(given.get("content") or ""))

    def handle_endtag(self, tag: str) -> None:
        self.inside[tag] = max(0, self.inside[tag] - 1)

    def handle_data(self, data: str) -> None:
        if self.inside["title"] and not self.inside["svg"]:
            self.title.append(data)
        elif data.strip() and not any(self.inside[tag] for tag in NOT_READ):
            self.body.append(data)
            if self.inside["main"] or self.inside["article"]:
                self.main.append(data)
