"""Tells an outline's title, and its words of introduction, from what only surrounds them."""

import re

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.markdown_source import LISTS, Source, level, plain
from readpaths.formats.outline_steps import has_steps

PLACEHOLDER = re.compile(
    r"\W*(?:summary|(?:table of )?contents?|toc|index|readme|outline|untitled|daftar isi|ringkasan"
    r"|sommaire|table des matières|inhalt(?:sverzeichnis)?|[ií]ndice|sumário|目录|目次|목차)?\W*",
    re.IGNORECASE,
)
POST_FIELD = re.compile(r"^(?:date|author|categor\w+)\s*[:=]", re.MULTILINE)
STATED_TITLE = re.compile(r"""^title[ \t]*[:=][ \t]*(["']?)([^\s>|].*?)\1[ \t]*$""", re.MULTILINE)


def title_heading(blocks: list[Node]) -> Node | None:
    """The first H1 or a banner in HTML, unless it is one of the sections. May be a placeholder."""
    first = next((block for block in blocks if level(block) or has_steps(block)), None)
    if first is None or not level(first):
        return None
    rest = blocks[blocks.index(first) + 1 :]
    if level(first) == 1:
        return first if is_placeholder(first) or not _is_a_section(first, rest) else None
    is_banner = first.markup.startswith("h") and all(b.markup != first.markup for b in rest)
    later = next((block for block in rest if level(block) == 1 or has_steps(block)), None)
    if later and level(later) == 1 and not is_placeholder(later):
        return title_heading(blocks[blocks.index(later) :])
    return first if is_banner else None


def is_placeholder(heading: Node) -> bool:
    return bool(PLACEHOLDER.fullmatch(plain(heading)))


def stated_title(settings: str) -> str:
    """The title in front matter, or in a book's settings."""
    found = STATED_TITLE.search(settings)
    return found[2] if found else ""


def is_mostly_prose(source: Source, size_of_steps: int) -> bool:
    """True of an article that has some links. The more it looks like one, the more it may have."""
    size = sum(len(plain(block)) for block in source.blocks)
    if POST_FIELD.search(source.front_matter):
        return size_of_steps < size * 0.6
    if source.front_matter:
        return size_of_steps < size * 0.3
    return size > 2000 and size_of_steps < size * 0.05


def without_trimmings(blocks: list[Node]) -> list[Node]:
    """Without badges, HTML, rules, tables of contents and the headings that these leave empty."""
    kept: list[Node] = []
    for block in reversed(blocks):
        is_empty = level(block) and (not kept or 0 < level(kept[-1]) <= level(block))
        has_text = plain(block) or block.type in ("fence", "code_block")
        if has_text and not is_empty and not _is_contents(block):
            kept.append(block)
    return kept[::-1]


def _is_contents(block: Node) -> bool:
    lines = [node for node in block.walk() if node.type == "inline"] if block.type in LISTS else []
    return bool(lines) and all(re.fullmatch(r"\W*\[.*\]\(#\S*\)\W*", n.content) for n in lines)


def _is_a_section(first: Node, rest: list[Node]) -> bool:
    """True if a later H1 holds steps in the way that the first does."""
    parts: list[list[Node]] = [[]]
    for block in rest:
        parts += [[]] if level(block) == 1 else []
        parts[-1].append(block)
    if has_steps(first):
        return any(has_steps(part[0]) for part in parts[1:])
    shape = _shape(parts[0])
    later = {_shape(part[1:]) for part in parts[1:]}
    return bool(shape) and (shape in later or (shape == "direct" and "divided" in later))


def _shape(blocks: list[Node]) -> str:
    # Links in paragraphs don't count: a book's opening pages stand so, right under its title.
    start = next((n for n, b in enumerate(blocks) if b.type != "paragraph" and has_steps(b)), None)
    return "" if start is None else "divided" if any(map(level, blocks[:start])) else "direct"
