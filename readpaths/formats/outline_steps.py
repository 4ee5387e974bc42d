"""Reads the steps of an outline out of its lists, tables, headings and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_source import LISTS, Source, line_of, parse_inline, plain
from readpaths.formats.optional_marks import WORDS, read_optional, without_mark
from readpaths.formats.outline_citations import cited
from readpaths.formats.outline_links import CHECKBOX, MAX_LINKS, Link, has_only_links, links_in

SEPARATOR = re.compile(r"^[ \t\xa0]*(?:[:：]|[-–—](?=\s))?[ \t\xa0]*")
STARTS_A_NOTE = re.compile(r"[*_]*\s*(?:$|[:：]|[-–—]\s)")
NUMBERING = re.compile(r"[\W\d_]*")
BADGES = re.compile(r"^(?:\[?!\[[^\[\]]*\]\([^()]*\)(?:\]\([^()]*\))?\s*)++")
BROKEN_LINK = re.compile(r"\[(?:[^\]]*$|.*\]\((?![#)]))", re.DOTALL)
# What a table's link is called when the title is in another cell.
NO_TITLE = re.compile(
    r"\W*(?:link|url|here|read|watch|view|open|video|slides|pdf|website|tautan)?\W*", re.IGNORECASE
)
MAX_LEAD_IN = 120


@dataclass(frozen=True)
class Step:
    title: str
    target: str
    note: str
    line: int
    # The title and line of the top-level list item that it is, or is under.
    branch: tuple[str, int] | None = None
    optional: bool = False


def has_steps(block: Node) -> bool:
    if block.type in LISTS:
        return any(
            _link_of(item) or any(map(_holds_steps, item.children)) for item in block.children
        )
    if block.type == "table":
        return any(links_in(cell[0]) for row in _rows(block) for cell in row.children)
    return bool(_standing_links(block))


def read_steps(source: Source, block: Node, *, nested: bool) -> Iterator[Step | Node]:
    """Each item or row as a step, or as itself if it has no link.

    With `nested`, lists of links inside an item are further steps rather than part of its note.
    """
    if block.type in LISTS:
        for item in block.children:
            link = _link_of(item)
            title = link.text if link else plain(item[0]).rstrip(":") if item.children else ""
            branch = (title, line_of(item))
            for each in _read_item(source, item, nested=nested):
                yield replace(each, branch=branch) if isinstance(each, Step) else each
    elif block.type == "table":
        labels = [plain(cell) for cell in block[0][0].children]
        yield from (_read_row(row, labels) for row in _rows(block))
    else:
        for offset, link in _standing_links(block):
            step = _step(link, line_of(block) + offset)
            yield replace(step, note=step.note.strip())


def _step(link: Link, line: int) -> Step:
    """With the text beside its link as the note."""
    if unmarked := without_mark(link.before, link.after):
        link = Link(link.text, link.target, *unmarked)
    return Step(link.text, link.target, _beside(link), line, optional=bool(unmarked))


def _holds_steps(block: Node) -> bool:
    return block.type in (*LISTS, "table") and has_steps(block)


def _read_item(source: Source, item: Node, *, nested: bool) -> Iterator[Step | Node]:
    inner = [child for child in item.children if nested and _holds_steps(child)]
    if link := _link_of(item):
        step = _step(link, line_of(item))
        note = step.note + ("" if inner else source.rest_of(item))
        yield replace(step, note=note.lstrip("\n").rstrip())
    elif _is_broken(item):
        raise Unreadable("This step's link is broken or cut short.", line_of(item))
    elif plain(item):
        yield item
    for child in item.children if inner else ():
        if child in inner:
            yield from read_steps(source, child, nested=True)
        elif child is not item.children[0]:
            yield child


def _link_of(item: Node) -> Link | None:
    is_text = item.children and item[0].type in ("paragraph", "heading")
    if not is_text:
        return None
    return cited(item[0][0], is_listed=True) or next(iter(links_in(item[0][0])), None)


def _is_broken(item: Node) -> bool:
    if not item.children or item[0].type != "paragraph":
        return False
    is_linked = any(node.type in ("link", "image") for node in item[0].walk())
    return not is_linked and bool(BROKEN_LINK.match(item[0][0].content))


def _beside(link: Link) -> str:
    before, after = BADGES.sub("", CHECKBOX.sub("", link.before)), link.after
    if NUMBERING.fullmatch(before):
        emphasis = before[len(before.rstrip("*_")) :]
        return SEPARATOR.sub("", after.removeprefix(emphasis[::-1]))
    # The link is part of a sentence, which needs its words.
    return f"{before}{link.text}{after}"


def _rows(table: Node) -> list[Node]:
    return table[1].children if len(table.children) > 1 else []


def _read_row(row: Node, labels: list[str]) -> Step | Node:
    cells = [cell[0] for cell in row.children]
    place = next((n for n, cell in enumerate(cells) if links_in(cell)), None)
    if place is None:
        return row
    link = links_in(cells[place])[0]
    step = _step(link, line_of(row))
    said = {n: read_optional(plain(c)) for n, c in enumerate(cells) if labels[n].lower() in WORDS}
    used = {place, *(n for n in said if said[n] is not None)}
    others = {n: c for n, c in enumerate(cells) if n not in used and re.search(r"\w", plain(c))}
    named = [n for n, cell in others.items() if not NUMBERING.fullmatch(plain(cell))]
    title = plain(others.pop(named[0])) if named and NO_TITLE.fullmatch(link.text) else link.text
    facts = [f"{labels[n]}: {c.content}".lstrip(": ") for n, c in others.items() if n or n in named]
    note = " · ".join(filter(None, [step.note.strip(), *facts]))
    return replace(step, title=title, note=note, optional=step.optional or any(said.values()))


def _standing_links(block: Node) -> list[tuple[int, Link]]:
    """The links of a heading or paragraph that is no prose, each with its line within the block."""
    if block.type not in ("heading", "paragraph"):
        return []
    inline = block[0]
    if has_only_links(inline):
        links = links_in(inline)[: 1 if block.type == "heading" else None]
        return [(link.before.count("\n"), link._replace(before="", after="")) for link in links]
    if block.type == "heading":
        links = links_in(inline)[:1]
        is_step = links and NUMBERING.fullmatch(links[0].before + links[0].after)
        return [(0, links[0])] if is_step else []
    # Room for a first line, and for one step too many, so that the limit refuses it.
    lines = inline.content.split("\n")[: MAX_LINKS + 2]
    return _citations(block) or _one_to_a_line(lines) or _under_first_line(lines[0], lines[1:])


def _citations(block: Node) -> list[tuple[int, Link]]:
    """One to a line, or else one that runs over the paragraph's lines."""
    lines = block[0].content.split("\n")[: MAX_LINKS + 1]
    each = (cited(parse_inline(line), is_listed=False) for line in lines)
    found = list(enumerate(takewhile(bool, each)))
    if len(found) < len(lines):
        found = [(0, cited(block[0], is_listed=False))]
    return [(offset, link) for offset, link in found if link]


def _under_first_line(first: str, lines: list[str]) -> list[tuple[int, Link]]:
    """Links under a few words that lead into them, or one address under its title."""
    words = parse_inline(first)
    is_short = len(first) <= MAX_LEAD_IN and not links_in(words)
    found = [(offset + 1, link) for offset, link in _one_to_a_line(lines)] if is_short else []
    if len(found) != 1:
        return found
    link = found[0][1]
    is_title = not link.text and not link.after and not first.endswith((":", "."))
    return [(0, link._replace(text=plain(words)))] if is_title else []


def _one_to_a_line(lines: list[str]) -> list[tuple[int, Link]]:
    """A list without its bullets. Among addresses, a stray line does not make it prose."""
    is_addresses = 2 * sum(map(_opens_with_address, lines)) > len(lines)
    found = []
    for offset, line in enumerate(lines):
        if link := _entry(line, is_alone=len(lines) == 1):
            found.append((offset, link))
        elif not is_addresses:
            return []
    return found


def _opens_with_address(line: str) -> bool:
    return line.lstrip().startswith(("http://", "https://", "www."))


def _entry(line: str, *, is_alone: bool) -> Link | None:
    link = next(iter(links_in(parse_inline(line.strip()))), None)
    if not link or not NUMBERING.fullmatch(link.before):
        return None
    if "](" in line:
        return link if STARTS_A_NOTE.match(link.after) else None
    # On its own, "Website: https://…" is a remark.
    return link if not is_alone or _opens_with_address(line) else None


def stray_lines(block: Node) -> list[int]:
    """Those of a list of addresses that hold none."""
    if block.type != "paragraph" or has_only_links(block[0]) or _citations(block):
        return []
    taken = {offset for offset, _link in _standing_links(block)}
    offsets = range(block[0].content.count("\n") + 1)
    return [line_of(block) + offset for offset in offsets if offset not in taken]
