"""Reads the bookmarks that browsers export as HTML: each folder that has links is a stage."""

import re
from dataclasses import replace
from html.parser import HTMLParser

from readpaths.formats.files import Unreadable, decode
from readpaths.formats.markdown_text import paragraph
from readpaths.formats.outline import Outline, Stage
from readpaths.formats.outline_steps import Step
from readpaths.formats.table_values import WEB_URL
from readpaths.formats.xml_files import head_of

_DOCTYPE = re.compile(r"\s*<!DOCTYPE\s+NETSCAPE-Bookmark-file", re.IGNORECASE)
_PARTS = ("dl", "dt", "dd", "h3", "a")


def is_bookmarks(data: bytes) -> bool:
    return bool(_DOCTYPE.match(head_of(data)))


def read_bookmarks(data: bytes) -> Outline:
    """It has no title: browsers call every export "Bookmarks", and a title names a path."""
    reader = _Reader()
    try:
        reader.feed(decode(data, forbidden=None))
    except AssertionError as error:
        raise Unreadable("The bookmarks are damaged.", reader.getpos()[0]) from error
    if len(reader.folders) > 1:
        raise Unreadable("The bookmarks are cut short.", reader.getpos()[0])
    return reader.outline


class _Reader(HTMLParser):
    """The format closes few of its tags, so it is read as it comes, and not as a tree."""

    def __init__(self) -> None:
        super().__init__()
        self.folders = [Stage("", 1)]
        self.outline = Outline(stages=[*self.folders])
        # What a description would describe, and the folder that a list would belong to.
        self.last: Stage | Step | None = None
        self.tag, self.link, self.line, self.text = "", "", 0, ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _PARTS or (tag, self.tag) == ("a", "dd"):
            self.text += " " if tag in ("br", "p") else ""
            return
        self.finish()
        self.tag, self.link, self.line = tag, dict(attrs).get("href") or "", self.getpos()[0]
        if tag == "dl":
            self.folders.append(self.last if isinstance(self.last, Stage) else self.folders[-1])
            self.last = None

    def handle_endtag(self, tag: str) -> None:
        if tag in (self.tag, "dl"):
            self.finish()
        if tag == "dl" and len(self.folders) > 1:
            self.folders.pop()
            self.last = None

    def handle_data(self, data: str) -> None:
        self.text += data

    def finish(self) -> None:
        text, steps = " ".join(self.text.split()), self.folders[-1].steps
        link = self.link.strip().replace(" ", "%20")
        match self.tag, self.last:
            case "h3", _:
                self.last = Stage(text, self.line)
                self.outline.stages.append(self.last)
            case "a", _ if WEB_URL.fullmatch(link):
                self.last = Step("" if text == link else text, link, "", self.line)
                steps.append(self.last)
            case "a", _:
                # A bookmarklet, a saved search or a file on someone's disk.
                self.outline.left_out.append(self.line)
                self.last = None
            case "dd", Stage() as folder:
                folder.summary = paragraph(text)
            case "dd", Step() as step:
                steps[-1] = replace(step, note=paragraph(text))
        self.tag = self.text = ""
