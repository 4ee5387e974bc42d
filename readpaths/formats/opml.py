"""Reads OPML, from a feed reader or an outliner: each item that has links under it is a stage."""

import re
from xml.etree.ElementTree import Element

from readpaths.formats.files import decode
from readpaths.formats.html_text import words_of
from readpaths.formats.markdown_text import paragraph
from readpaths.formats.outline import Outline, Stage
from readpaths.formats.outline_links import HTML_LINK
from readpaths.formats.outline_steps import Step
from readpaths.formats.table_values import WEB_URL
from readpaths.formats.xml_files import head_of, parse_xml

_OPENS = re.compile(r"\s*(?:(?:<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^>]*>)\s*)*+<opml\b", re.DOTALL)
_ITEM = re.compile(r"<!--.*?-->|(<outline\b)|(\n)", re.DOTALL)


def is_opml(data: bytes) -> bool:
    return bool(_OPENS.match(head_of(data)))


def read_opml(data: bytes) -> Outline:
    root = parse_xml(data)
    lines = dict(zip(root.iterfind(".//{*}outline"), _lines(data), strict=False))
    top = Stage("", 1)
    outline = Outline(" ".join(root.findtext("{*}head/{*}title", "").split()), stages=[top])
    waiting = [(item, top) for item in reversed(root.findall("{*}body/{*}outline"))]
    while waiting:
        item, stage = waiting.pop()
        step, inner = _step(item, lines.get(item, 1)), item.findall("{*}outline")
        if item.get("isComment") == "true" or not (step.target or inner):
            outline.left_out.append(step.line)
            continue
        if inner:
            stage = Stage(step.title, step.line, "" if step.target else step.note)
            outline.stages.append(stage)
        if step.target:
            stage.steps.append(step)
        waiting += [(each, stage) for each in reversed(inner)]
    return outline


def _lines(data: bytes) -> list[int]:
    """Where each item starts, which the XML parser does not say."""
    line, found = 1, []
    for mark in _ITEM.finditer(decode(data, forbidden=None)):
        line += mark[0].count("\n")
        if mark[1]:
            found.append(line)
    return found


def _step(item: Element, line: int) -> Step:
    """A subscription leads to its site rather than to its feed, which is not for reading."""
    given = {name.lower(): value.strip() for name, value in item.items()}
    text = given.get("text") or given.get("title", "")
    within = HTML_LINK.search(text)
    links = (*map(given.get, ("url", "htmlurl", "xmlurl")), within[1] if within else text)
    link = next((each for each in links if each and WEB_URL.fullmatch(each)), "")
    # The text may be HTML, but a title such as Vec<T> closes no tag.
    title = words_of(text) if "</" in text else " ".join(text.split())
    note = words_of(given.get("description") or given.get("_note", ""))
    return Step("" if title == link else title, link, paragraph(note), line)
