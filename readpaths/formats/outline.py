"""Reads a Markdown outline: a title, some words about the path, then lists of links under headings.

A path's own Markdown page is one. Its labels come in any language, so it is known by its shape.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode as Node

from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_source import LISTS, Source, level, line_of, plain
from readpaths.formats.outline_languages import is_language_row
from readpaths.formats.outline_steps import Step, has_steps, read_steps, stray_lines
from readpaths.formats.outline_titles import (
    is_mostly_prose,
    is_placeholder,
    stated_title,
    title_heading,
    without_trimmings,
)

MAX_LENGTH = 5 * 1024 * 1024
URL_LINE = re.compile(r"URL:\s*<?(https?://[^\s>]+)>?", re.IGNORECASE)
BOLD_LABEL = re.compile(r"(\*\*|__)[^*\n]{1,60}?(?:[:：]\s*\1|\1\s*[:：])[ \t]*")
FACT = re.compile(r"(?P<label>[^:：]{1,40})[:：]\s*(?P<value>.+)")
NAME_AND_URL = re.compile(r"(.+?)\s*[(（](https?://\S+)[)）]")
DATE = re.compile(r"(?=.*\d{4})(?=(?:\D*\d){5}).{6,40}")
NUMBERED = re.compile(r"(\D{1,20}?)\s*(\d{1,4})([^\d:：]{0,6}?)\s*(?:[:：]\s*(.*))?")
AUTHOR_LABELS = ("author", "penulis")
FACT_LABELS = (*AUTHOR_LABELS, "reviewed on")
STAGE_WORDS = ("stage", "stages", "tahap")


class NoOutline(Unreadable):
    """It may be good Markdown, but it lists no links."""


@dataclass
class Stage:
    title: str
    line: int
    summary: str = ""
    steps: list[Step] = field(default_factory=list)


@dataclass
class Outline:
    title: str = ""
    url: str = ""
    summary: str = ""
    takeaway: str = ""
    intro: str = ""
    author: str = ""
    author_url: str = ""
    reviewed_on: str = ""  # As written.
    more_from: str = ""  # The heading over the guide's other paths.
    stages: list[Stage] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)  # Lines whose text has no place in a path.
    is_mostly_prose: bool = False


def read_outline(text: str) -> Outline:
    if len(text) > MAX_LENGTH:
        raise Unreadable("An outline can be at most 5 MB.")
    source, outline = Source(text), Outline()
    blocks = _without_title(outline, _without_language_rows(outline, source.blocks))
    outline.title = outline.title or stated_title(source.front_matter)
    start = _first_stage(blocks)
    if start is None:
        raise NoOutline(
            "This is neither a path document nor a Markdown outline: it has no list of links, "
            "such as “1. [Title](https://example.org/)”."
        )
    head, body = blocks[:start], blocks[start:]
    is_page = any(map(_url_of, head))
    label = _stage_label(body[0], is_page=is_page)
    head = _without_lead_in(head, body[0]) if label else head
    _read_head(source, outline, head if is_page else without_trimmings(head))
    body = _without_footer(body, bool(label) or is_page)
    for section in _sections(body, level(body[0]) if label else 6):
        _read_section(source, outline, section, label, level(body[0]))
    if not is_page:
        _settle(source, outline, is_labelled=bool(label))
    return outline


def _settle(source: Source, outline: Outline, *, is_labelled: bool) -> None:
    """What can only be told of other people's outlines once they are read whole."""
    if len(outline.stages) == 1 and not is_labelled:
        _divide(outline, outline.stages[0])
    outline.summary, outline.intro = map(source.standalone, (outline.summary, outline.intro))
    for stage in outline.stages:
        stage.summary = source.standalone(stage.summary)
        stage.steps = [replace(step, note=source.standalone(step.note)) for step in stage.steps]
    steps = [step for stage in outline.stages for step in stage.steps]
    size = sum(len(step.title or step.target) + len(step.note) for step in steps)
    outline.is_mostly_prose = is_mostly_prose(source, size)


def _divide(outline: Outline, only: Stage) -> None:
    """With nested lists and no headings to go by, each top-level item starts a stage."""
    if all(step.branch is None or step.branch[1] == step.line for step in only.steps):
        return
    outline.intro = f"{outline.intro}\n\n{only.summary}".strip()
    outline.stages = []
    for branch, group in groupby(only.steps, lambda step: step.branch):
        steps = list(group)
        title, line = branch or ("", steps[0].line)
        outline.stages.append(Stage(title, line, steps=steps))
    lines = {stage.line for stage in outline.stages}
    outline.left_out = [line for line in outline.left_out if line not in lines]


def _without_language_rows(outline: Outline, blocks: list[Node]) -> list[Node]:
    if any(map(_url_of, blocks)):
        return blocks
    rows = {line_of(block) for block in blocks if is_language_row(block)}
    outline.left_out += sorted(rows)
    return [block for block in blocks if line_of(block) not in rows]


def _without_title(outline: Outline, blocks: list[Node]) -> list[Node]:
    heading = title_heading(blocks)
    if heading is None:
        return blocks
    index = blocks.index(heading)
    is_page = any(map(_url_of, blocks[index : index + 3]))
    outline.title = plain(heading) if is_page or not is_placeholder(heading) else ""
    outline.left_out += [line_of(block) for block in blocks[:index] if plain(block)]
    return blocks[index + 1 :]


def _is_facts(block: Node) -> bool:
    """An author's address is no step."""
    fact = block.type == "bullet_list" and FACT.fullmatch(plain(block[0]))
    return bool(fact and fact["label"].strip().lower() in FACT_LABELS)


def _is_stage_heading(block: Node) -> bool:
    return bool(level(block)) and not has_steps(block)


def _first_stage(blocks: list[Node]) -> int | None:
    lists = [n for n, block in enumerate(blocks) if has_steps(block) and not _is_facts(block)]
    # Under a page's URL line stand its facts, in any language.
    if len(lists) > 1 and lists[0] and _url_of(blocks[lists[0] - 1]):
        lists = lists if any(n.type == "link" for n in blocks[lists[0]].walk()) else lists[1:]
    if not lists:
        return None
    # On a path's page the intro may have headings and lists of links of its own.
    if any(map(_url_of, blocks[: lists[0]])):
        for index in range(1, lists[-1]):
            is_led_in = level(blocks[index]) == 3 and 2 in map(level, blocks[:index][-2:])
            if is_led_in and _stage_label(blocks[index], is_page=True):
                return index
    return max((index for index in range(lists[0]) if level(blocks[index])), default=lists[0])


def _stage_label(heading: Node, *, is_page: bool) -> str:
    """The word for "Stage", if the first heading has it. Elsewhere "Week 1" is a title."""
    found = NUMBERED.fullmatch(plain(heading)) if level(heading) else None
    is_label = found and (found[1].lower() in STAGE_WORDS or (is_page and int(found[2]) == 1))
    return found[1].lower() if found and is_label else ""


def _without_lead_in(head: list[Node], first_stage: Node) -> list[Node]:
    """Drops "Read in this order" and the sentence under it."""
    for length in (1, 2):
        if len(head) >= length and 0 < level(head[-length]) < level(first_stage):
            return head[:-length]
    return head


def _without_footer(blocks: list[Node], is_page: bool) -> list[Node]:
    rules = [index for index, block in enumerate(blocks) if block.type == "hr"]
    tail = blocks[rules[-1] :] if rules else []
    has_more = any(has_steps(b) and (b.type == "ordered_list" or not is_page) for b in tail)
    return blocks if has_more or not rules or any(map(level, tail)) else blocks[: rules[-1]]


def _sections(blocks: list[Node], deepest: int) -> list[list[Node]]:
    sections: list[list[Node]] = []
    for block in blocks:
        if not sections or (level(block) <= deepest and _is_stage_heading(block)):
            sections.append([])
        sections[-1].append(block)
    return sections


def _url_of(block: Node) -> str:
    found = block.type == "paragraph" and URL_LINE.fullmatch(block.children[0].content)
    return found[1] if found else ""


def _read_head(source: Source, outline: Outline, blocks: list[Node]) -> None:
    rest = list(blocks)
    before_url = len(rest) > 1 and _url_of(rest[1])
    if rest and rest[0].type == "blockquote" and (before_url or not _takeaway(source, rest[0])):
        outline.summary = source.quoted(rest.pop(0))
    if rest and _url_of(rest[0]):
        outline.url = _url_of(rest.pop(0))
    if rest and rest[0].type == "bullet_list":
        items = rest.pop(0).children
        known = next((n for n, item in enumerate(items) if not _read_fact(outline, item)), None)
        rest[:0] = [] if known is None else items[known:]
    if rest and (takeaway := _takeaway(source, rest[0])):
        outline.takeaway, rest = takeaway, rest[1:]
    outline.intro = source.of(rest) if outline.url else "\n\n".join(source.of([b]) for b in rest)


def _takeaway(source: Source, block: Node) -> str:
    text = source.quoted(block) if block.type == "blockquote" else ""
    found = BOLD_LABEL.match(text)
    return text[found.end() :].lstrip("\n") if found else ""


def _read_fact(outline: Outline, item: Node) -> bool:
    fact = FACT.fullmatch(plain(item))
    if not fact or (outline.reviewed_on and outline.author):
        return False
    label, value = fact["label"].strip().lower(), fact["value"]
    if outline.url and not outline.author and (named := NAME_AND_URL.fullmatch(value)):
        outline.author, outline.author_url = named[1], named[2]
    elif label in AUTHOR_LABELS and not outline.author:
        named = NAME_AND_URL.fullmatch(value)
        outline.author, outline.author_url = (named[1], named[2]) if named else (value, "")
    elif (
        (outline.url or label == "reviewed on")
        and not outline.reviewed_on
        and DATE.fullmatch(value)
    ):
        outline.reviewed_on = value
    else:
        return False
    return True


def _read_section(
    source: Source, outline: Outline, section: list[Node], label: str, stage_level: int
) -> None:
    heading = section[0] if _is_stage_heading(section[0]) else None
    blocks = section[1:] if heading else section
    title = plain(heading) if heading else ""
    is_numbered = any(block.type == "ordered_list" and has_steps(block) for block in blocks)
    is_above_stages = label and outline.url and heading and level(heading) < stage_level
    is_more = (label or outline.url) and title.startswith("More from ")
    if outline.stages and not is_numbered and (is_above_stages or is_more):
        outline.more_from = title
        return
    stage = Stage(_without_label(title, label), line_of(section[0]))
    _read_stage(source, outline, stage, blocks, is_page=bool(label) and is_numbered)
    if stage.steps:
        outline.stages.append(stage)
    else:
        outline.left_out.append(stage.line)


def _without_label(title: str, label: str) -> str:
    found = NUMBERED.fullmatch(title)
    return found[4] or "" if found and found[1].lower() in (label, *STAGE_WORDS) else title


def _read_stage(
    source: Source, outline: Outline, stage: Stage, blocks: Sequence[Node], *, is_page: bool
) -> None:
    # On a path's page the steps are numbered, and a summary that holds a list is quoted.
    lists = [b for b in blocks if has_steps(b) and (b.type == "ordered_list" or not is_page)]
    if not lists:
        return
    start = blocks.index(lists[0])
    stage.summary = source.of(blocks[:start] if is_page else without_trimmings([*blocks[:start]]))
    if is_page and start == 1 and blocks[0].type == "blockquote" and _has_list(blocks[0]):
        stage.summary = source.quoted(blocks[0])
    is_under_step = False
    for block in blocks[start:]:
        if has_steps(block):
            _add(outline, stage, read_steps(source, block, nested=not is_page))
            outline.left_out += stray_lines(block)
            is_under_step = bool(level(block))
        elif is_under_step and without_trimmings([block]):
            last = stage.steps[-1]
            stage.steps[-1] = replace(last, note=f"{last.note}\n\n{source.of([block])}".strip())
        else:
            _add(outline, stage, [block])


def _add(outline: Outline, stage: Stage, entries: Iterable[Step | Node]) -> None:
    for entry in entries:
        if isinstance(entry, Step):
            stage.steps.append(entry)
        elif plain(entry) or entry.type in ("fence", "code_block") or _is_html_list(entry):
            outline.left_out.append(line_of(entry))


def _is_html_list(block: Node) -> bool:
    return block.type == "html_block" and "href=" in block.content


def _has_list(quote: Node) -> bool:
    return any(child.type in LISTS for child in quote.children)
