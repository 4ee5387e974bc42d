"""The blocks of Python-Markdown and PyMdown: admonitions, tabs, and Markdown within HTML."""

import re
from itertools import groupby
from textwrap import indent
from typing import TYPE_CHECKING

from readpaths.formats.files import Unreadable
from readpaths.formats.generators import tags, writing
from readpaths.formats.markdown_code import continued

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

# What the lines that are indented under it belong to.
HEAD = r"""(?P<mark>!!!|\?\?\?\+?)[ ]?(?P<names>[\w-]++(?:[ ]++[\w-]++)*+)
      (?:[ ]+["'](?P<title>.*)["'])?
    | ===[!+]{0,2}[ ]+["'](?P<label>.*)["']
    | :::[ ]+(?P<object>\w++(?:\.\w++)++)"""
_HEAD = re.compile(rf"(?P<lead>[ \t>]*+(?:(?:[-*+:]|\d+\.)[ ]+)?)(?:{HEAD})[ ]*", re.VERBOSE)
_PARENT = re.compile(r"([-*+:]|\d+[.)])\s|\[\^.*\]:|!!!|\?\?\?|===[ !+]|:::|///|<")
_SLASHES = re.compile(
    r"(?m)(?<![^\s>])(?:(/{3,}+)|/{3,}+[ ]*+([\w-]++)[ ]*+((?:\|.*+)?"
    r"(?:\n[ >]*[ ]{4}(?:attrs|markdown|new|open|select|type):.*+)*+))[ ]*$"
)
_ELEMENT = re.compile(
    r"<(/?)(article|aside|blockquote|center|details|div|figcaption|figure|p|section|summary)\b"
    r"([^<>]{0,999})>"
)
# Nested tags are often indented for looks, while the Markdown within them is not.
_OPENING = re.compile(r"(?m)^([ ]++)(<\w[^<>\n]*+>)(?=(?:[ ]*+\n)++([ ]*+)[^\s<])")
_FENCE = re.compile(r"([ ]*+(?:(?:[-*+:]|\d+[.)])[ ]+)*+)(`{3,}+|~{3,}+)([^`]*)")
_FOLDS = {"!!!": "", "???": "-", "???+": "+"}
_MAX_DEPTH = 20


def with_fences_closed(markdown: str) -> str:
    """A fence that is left open ends with its admonition or tab. An empty one is a slip."""
    lines, start = list[str](), 0
    opening: re.Match[str] | None = None
    for line in markdown.split("\n"):
        margin = len(line.removesuffix(line.lstrip()).expandtabs(4))
        if opening and line.strip() and margin <= len(opening[1]) - 4:
            code = "\n".join(lines[start:]).rstrip()
            lines[start:] = (
                [f"{code}\n{' ' * len(opening[1])}{opening[2]}", ""] if "\n" in code else [""]
            )
            opening = None
        fence = _FENCE.fullmatch(line.expandtabs(4))
        if not opening:
            opening, start = fence, len(lines)
        elif fence and fence[2].startswith(opening[2]) and not fence[3].strip():
            opening = opening if margin > len(opening[1]) + 3 else None
        lines.append(line)
    return "\n".join(lines)


def with_code_held(markdown: str, manuscript: "Manuscript") -> str:
    """Four spaces start code only where they do not put a line under an item or a block."""
    lines, margins, may_start = [], [0], True
    for line in markdown.split("\n"):
        text = line.lstrip()
        width = len(line.removesuffix(text).expandtabs(4))
        while text and width <= margins[-1] - 4 and (may_start or _PARENT.match(text)):
            margins.pop()
        is_code = may_start and width >= margins[-1] + 4
        if not is_code and _PARENT.match(text):
            margins.append(width + 4)
        lines.append(manuscript.hold(line) if is_code else line)
        may_start = is_code or not text
    return "\n".join(lines)


def convert(markdown: str, manuscript: "Manuscript") -> str:
    markdown = _OPENING.sub(lambda old: min(old[1], old[3]) + old[2], markdown)
    markdown = tags.rewrite_tags(markdown, _ELEMENT, _element)
    markdown = tags.rewrite_tags(markdown, _SLASHES, _slashed)
    return _indented(markdown.split("\n"), manuscript, 0)


def _element(tag: tags.Tag) -> str | None:
    """Grids and the like have no meaning here but their content."""
    if tag.inner is None or not ("markdown" in tag.bare or "markdown" in tag.named):
        return None
    if tag.name in ("div", "p"):
        anchor = f'<a id="{tag.named["id"]}"></a>\n\n' if "id" in tag.named else ""
        return writing.block(anchor + tag.inner)
    opening = re.sub(r"\smarkdown(=\S*[^\s>])?", "", tag.written)
    return writing.block(f"{opening}{writing.block(tag.inner)}</{tag.name}>")


def _slashed(tag: tags.Tag) -> str | None:
    """A block between rows of slashes, as the indented block that means the same."""
    if tag.inner is None:
        return None
    title = "".join(re.findall(r"^\|(.*)", tag.arguments)).strip()
    options = dict(re.findall(r"\n[ >]*(\w+): *([\w-]*)", tag.written))
    if tag.name == "define":
        return writing.block(re.sub(r"(?m)^- ", ": ", tag.inner))
    if tag.name == "html" or tag.name.endswith("caption"):
        return writing.block(tag.inner)
    is_folded = tag.name == "details"
    mark = ("???+" if options.get("open", "").lower() == "true" else "???") if is_folded else "!!!"
    kind = options.get("type") or ("note" if tag.name == "admonition" else tag.name)
    head = "===" if tag.name == "tab" else f"{mark} {kind}"
    return writing.block(f'{head} "{title}"\n\n{indent(tag.inner, "    ")}')


def _indented(lines: list[str], manuscript: "Manuscript", depth: int) -> str:
    if depth > _MAX_DEPTH:
        raise Unreadable("Its blocks are nested too deeply.")
    # Each with the number of its set of tabs, or 0, and its place in a list or a quotation.
    pieces: list[tuple[int, str, str]] = []
    number = sets = 0
    while number < len(lines):
        line, number = lines[number], number + 1
        if not (head := _HEAD.fullmatch(line)):
            pieces.append((0, "", line))
            continue
        lead, body = head["lead"], []
        margin = re.compile(re.sub(r"[^>\t]", " ", lead) + r"(?: {2,4}|\t)|[ \t>]*$")
        while number < len(lines) and (found := margin.match(lines[number])):
            body.append(lines[number][found.end() :])
            number += 1
        new = _block(head, _indented(body, manuscript, depth + 1), manuscript)
        sets += "===!" in line
        pieces.append((sets + 1 if head["label"] is not None else 0, lead, new))
    written = []
    for (is_tab, lead), run in groupby(pieces, lambda piece: piece[:2]):
        text = "\n".join(piece[2] for piece in run)
        text = writing.tabs(text, manuscript) if is_tab else text
        written.append(lead + continued(text.lstrip("\n") if lead.strip(" \t>") else text, lead))
    return "\n".join(written)


def _block(head: re.Match[str], body: str, manuscript: "Manuscript") -> str:
    if head["label"] is not None:
        return writing.tab(head["label"], body, manuscript)
    if head["object"]:
        # mkdocstrings would run Python to describe it. What is indented under it are settings.
        manuscript.report(head[0])
        return writing.block(manuscript.hold(f"`{head['object']}`"))
    names = [name for name in head["names"].split() if name not in ("annotate", "end", "inline")]
    kind, *others = names or ["note"]
    title = head["title"] or (" ".join(names) if others and others[0].istitle() else "")
    return writing.callout(kind, title, body, _FOLDS[head["mark"]])
