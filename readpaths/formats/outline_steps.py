"""Reads the steps of an outline out of its lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_source import LISTS, Link, Source, first_link, line_of, plain

CHECKBOX = re.compile(r"^\[[ xX]\]\s*")
SEPARATOR = re.compile(r"^[ \t\xa0]*(?:[:：]|[-–—](?=\s))?[ \t\xa0]*")
BROKEN_LINK = re.compile(r"\[(?:[^\]]*$|.*\]\((?![#)]))", re.DOTALL)


@dataclass(frozen=True)
class Step:
    title: str
    target: str
    note: str
    line: int


def has_steps(block: Node) -> bool:
    return block.type in LISTS and any(
        _link_of(item) or any(map(has_steps, item.children)) for item in block.children
    )


def read_steps(source: Source, block: Node, *, nested: bool) -> Iterator[Step | Node]:
    """Each item as a step, or as itself if it has no link.

    With `nested`, lists of links inside an item are further steps rather than part of its note.
    """
    for item in block.children:
        inner = [child for child in item.children if nested and has_steps(child)]
        if link := _link_of(item):
            note = _beside(link) + ("" if inner else source.rest_of(item))
            yield Step(link.text, link.target, note.lstrip("\n").rstrip(), line_of(item))
        elif _is_broken(item):
            raise Unreadable("This step's link is broken or cut short.", line_of(item))
        elif plain(item):
            yield item
        for child in inner:
            yield from read_steps(source, child, nested=True)


def _link_of(item: Node) -> Link | None:
    return first_link(item.children[0]) if item.children else None


def _is_broken(item: Node) -> bool:
    is_text = item.children and item.children[0].type == "paragraph"
    return bool(is_text and BROKEN_LINK.match(item.children[0].children[0].content))


def _beside(link: Link) -> str:
    before, after = CHECKBOX.sub("", link.before), link.after
    if not before.strip("*_"):
        return SEPARATOR.sub("", after.removeprefix(before[::-1]))
    # The link is part of a sentence, which needs its words.
    return f"{before}{link.text}{after}"
