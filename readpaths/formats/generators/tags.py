"""Rewrites tags that nest, whatever they look like: shortcodes, Liquid, components, `:::`."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from readpaths.formats.files import Unreadable
from readpaths.formats.generators import writing
from readpaths.formats.markdown_code import continued, outdented

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

ARGUMENT = re.compile(
    r"""(?:([\w-]++)=\{?(?:require\()?)?(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|([^\s{}]+))"""
)
WORDS = ("title", "label", "header", "summary", "text", "content", "caption", "description")
# Not written for readers, but better than a hole in the sentence.
HINTS = ("prepend", "term", "term_id", "name", "alt")
_MAX_DEPTH = 50
# What puts a line into a quotation or a list.
_LEAD = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)*")


class Tag(NamedTuple):
    name: str
    arguments: str
    # What it encloses, already rewritten and no longer indented. None if nothing closes it.
    inner: str | None
    # The opening tag as it was written.
    written: str

    @property
    def named(self) -> dict[str, str]:
        return {key: value for key, value in self._values() if key}

    @property
    def bare(self) -> list[str]:
        return [value for key, value in self._values() if not key]

    def _values(self) -> list[tuple[str, str]]:
        found = ARGUMENT.findall(self.arguments.removesuffix("/"))
        return [(key, "".join(value).replace('\\"', '"')) for key, *value in found]


def rewrite_tags(
    markdown: str, pattern: re.Pattern[str], restate: Callable[[Tag], str | None]
) -> str:
    """Innermost first. Where `restate` gives None, the tag stays as it is.

    The groups of `pattern` are a mark that only a closing tag has, the name, and the arguments.
    A closing tag without a name closes the last one that is open.
    """
    found = list(pattern.finditer(markdown))
    openings, done = _pairs(found), 0
    opened = set(openings.values())
    stack: list[list[str]] = [[]]
    for number, tag in enumerate(found):
        stack[-1].append(markdown[done : tag.start()])
        done = tag.end()
        if number in opened:
            stack.append([])
            if len(stack) > _MAX_DEPTH:
                raise Unreadable("Its tags are nested too deeply.")
        elif number in openings:
            opening, inner = found[openings[number]], "".join(stack.pop())
            new = restate(_tag(opening, dedented(outdented(inner, _lead_of(opening)))))
            stack[-1].append(opening[0] + inner + tag[0] if new is None else _placed(new, opening))
        else:
            new = None if tag[1] else restate(_tag(tag, None))
            stack[-1].append(tag[0] if new is None else _placed(new, tag))
    return "".join([*stack[0], markdown[done:]])


def rewrite(
    markdown: str, pattern: re.Pattern[str], restate: Callable[[re.Match[str]], str | None]
) -> str:
    """Like `pattern.sub`, but blocks stay in the list or quotation where the match was."""
    return pattern.sub(
        lambda old: old[0] if (new := restate(old)) is None else _placed(new, old), markdown
    )


def dedented(markdown: str) -> str:
    """Its first line is taken to follow a tag, so its indentation does not count."""
    first, *rest = markdown.rstrip().split("\n")
    margin = min(re.findall(r"(?m)^[ \t]*(?=\S)", "\n".join(rest)), key=len, default="")
    return "\n".join([first.lstrip(), *(line.removeprefix(margin) for line in rest)]).lstrip("\n")


def unknown(tag: Tag, manuscript: "Manuscript") -> str:
    """Reports a tag that only its own site understands, and keeps its words and its link."""
    manuscript.report(tag.written)
    named = tag.named
    words = [named[key] for key in WORDS if named.get(key)]
    hints = [named[key] for key in HINTS if named.get(key)]
    label = " ".join(words or hints or [each for each in tag.bare if " " in each]).strip()
    if target := next(filter(None, map(named.get, ("href", "to", "link", "url"))), ""):
        label = writing.link(label, target)
    if not tag.inner:
        return label
    parts = [f"**{label}**", tag.inner] if label else [tag.inner]
    return writing.block("\n\n".join(parts)) if "\n" in tag.inner else " ".join(parts)


def _pairs(tags: list[re.Match[str]]) -> dict[int, int]:
    """The number of each opening tag, by that of the tag that closes it."""
    pairs, still_open = {}, list[int]()
    by_name: dict[str, list[int]] = defaultdict(list)
    for number, tag in enumerate(tags):
        if not tag[1]:
            if not (tag[3] or "").rstrip().endswith("/"):
                still_open.append(number)
                by_name[tag[2]].append(number)
        elif candidates := by_name[tag[2]] if tag[2] else still_open:
            pairs[number] = candidates[-1]
            while still_open and still_open[-1] >= pairs[number]:
                by_name[tags[still_open.pop()][2]].pop()
    return pairs


def _tag(opening: re.Match[str], inner: str | None) -> Tag:
    return Tag(opening[2] or "", (opening[3] or "").strip(), inner, opening[0])


def _lead_of(found: re.Match[str]) -> str:
    start = found.string.rfind("\n", 0, found.start()) + 1
    lead = _LEAD.match(found.string, start, found.start())
    return lead[0] if lead else ""


def _placed(markdown: str, found: re.Match[str]) -> str:
    if "\n" not in markdown:
        return markdown
    lead = _lead_of(found)
    # A list item ends if it opens with blank lines.
    opens_item = lead.strip(" \t>") and found.string.endswith("\n" + lead, 0, found.start())
    return continued(
        markdown.lstrip("\n") if opens_item or found.start() == len(lead) else markdown, lead
    )
