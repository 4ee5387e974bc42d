"""Runs as much of Liquid as a page's own text needs. What it cannot tell stays, and is reported."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from readpaths.formats.files import Unreadable
from readpaths.formats.generators import tags, widgets, writing
from readpaths.formats.generators.liquid_values import Scope
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.tags import Tag
from readpaths.formats.generators.templating import fill_tags, live_text
from readpaths.formats.markdown_code import Listing
from readpaths.formats.pages import MAX_LENGTH
from readpaths.formats.sources import beside

LIQUID_TAG = re.compile(
    r"(?<!\{)\{%-?\s*+(end|)(\w++(?:-\w++)*+)((?:(?!\{%).){0,2000}?)-?%\}", re.DOTALL
)
_VALUE = r"""(?<![=$])\{\{-?((?:"[^"\n]{0,999}"|'[^'\n]{0,999}'|[^{}"']){1,999}?)-?\}\}"""
_PIECE = re.compile(f"{LIQUID_TAG.pattern}|{_VALUE}", re.DOTALL)
_UNREAD = re.compile(
    r"\{%-?\s*+(raw|comment)\s*+-?%\}(.*?)(?:(\{%-?\s*+end\1\s*+-?%\})|\Z)|\{%-?\s*+#[^%]*+%\}",
    re.DOTALL,
)
_BLOCKS = ("if", "unless", "for", "capture")
_MAX_STEPS = 200_000
_MAX_DEPTH = 30


@dataclass
class _Node:
    tag: Tag
    # A block's text, other pieces and blocks. Among them stand its `elsif` and `else`.
    body: list["str | _Node"] = field(default_factory=list)
    is_code: bool = False


def render(text: str, manuscript: Manuscript, scope: Scope) -> str:
    def restate(tag: Tag) -> str | None:
        # Zola's, which has arguments in brackets and closes with a bare `end`.
        if tag.name == "end" or tag.arguments.startswith("("):
            return None
        if tag.name in ("tablerow", "case", "when", "assign"):
            tag = tag._replace(arguments="")
        return widgets.restate(tag, manuscript)

    return fill_tags(_Run(manuscript, scope, count()).filled(text), LIQUID_TAG, manuscript, restate)


def as_text(text: str, manuscript: Manuscript) -> str:
    """So that no later step takes any of it for Liquid."""
    return re.sub(r"\{[{%]", lambda opening: manuscript.hold(opening[0]), text)


@dataclass
class _Run:
    manuscript: Manuscript
    scope: Scope
    steps: Iterator[int]

    def filled(self, text: str) -> str:
        prose = live_text(text, self.manuscript)
        text = _UNREAD.sub(lambda found: self._unread(found, prose), text)
        text = tags.rewrite_tags(text, LIQUID_TAG, _highlighted)
        return self._joined(self._text(_parsed(text, live_text(text, self.manuscript))))

    def _unread(self, found: re.Match[str], prose: str) -> str:
        if not found[3] and prose[found.start()] == " ":
            return found[0]
        raw = found[2] if found[1] == "raw" else ""
        if lines := re.fullmatch(r"(?s)\n(.*)\n[ \t]*", raw):
            is_indented = found.string.endswith(" ", 0, found.start())
            raw = lines[1].lstrip(" \t") if is_indented else lines[1]
        return as_text(raw, self.manuscript)

    def _joined(self, pieces: Iterator[str]) -> str:
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            if (size := size + len(piece)) > MAX_LENGTH:
                raise Unreadable("Its Liquid makes too much text.")
        return "".join(kept)

    def _text(self, body: list[str | _Node]) -> Iterator[str]:
        for node in body:
            if next(self.steps) > _MAX_STEPS:
                raise Unreadable("Its Liquid makes too much text.")
            if isinstance(node, str):
                yield node
            elif node.is_code or node.tag.name not in _BLOCKS:
                new = self._piece(node)
                yield node.tag.written if new is None else new
            elif node.tag.name == "capture":
                self.scope.variables[node.tag.arguments] = self._joined(self._text(node.body))
            else:
                yield from self._loop(node) if node.tag.name == "for" else self._choice(node)

    def _loop(self, node: _Node) -> Iterator[str]:
        name, _in, expression = node.tag.arguments.partition(" in ")
        if not isinstance(items := self.scope.value(expression), list):
            self.manuscript.report(node.tag.written)
            yield from self._text(node.body)
            return
        for number, item in enumerate(items, 1):
            is_last = str(number == len(items)).lower()
            self.scope.variables |= {name: item, "forloop": {"index": number, "last": is_last}}
            yield from self._text(_branches(node)[0].body)

    def _choice(self, node: _Node) -> Iterator[str]:
        for branch in _branches(node):
            holds = branch.tag.name == "else" or self.scope.holds(branch.tag.arguments)
            if holds is None:
                self.manuscript.report(branch.tag.written)
                yield from self._text(branch.body)
            elif holds != (branch.tag.name == "unless"):
                yield from self._text(branch.body)
                return

    def _piece(self, node: _Node) -> str | None:
        if not node.tag.name:
            text = self.scope.text(node.tag.arguments)
            return text and as_text(text, self.manuscript)
        filled = re.sub(_VALUE, lambda old: self.scope.text(old[1]) or old[0], node.tag.arguments)
        tag, first = node.tag._replace(arguments=filled), filled.partition(" ")[0].strip("\"'")
        if tag.name.startswith("include") and first:
            return self._included(tag, first)
        if tag.name in ("link", "post_url") and first and "{{" not in filled:
            top = f"/{self.manuscript.generators[0].top}" if tag.name == "link" else ""
            return (top + filled.strip("\"'").lstrip("/")).replace(" ", "%20")
        if tag.name == "assign" and not node.is_code:
            name, _sign, expression = map(str.strip, filled.partition("="))
            if (value := self.scope.value(expression)) is not None:
                self.scope.variables[name] = value
                return ""
            self.scope.variables.pop(name, None)
        return None

    def _included(self, tag: Tag, name: str) -> str:
        given = self.scope.arguments(tag.arguments)
        kind = posixpath.splitext(posixpath.basename(name))[0].lower()
        texts = {key: each.replace('"', r"\"") for key, each in given.items() if type(each) is str}
        if texts and widgets.is_known(kind):
            arguments = " ".join(f'{key}="{value}"' for key, value in texts.items())
            return widgets.restate(tag._replace(name=kind, arguments=arguments), self.manuscript)
        folder = self.manuscript.file if tag.name == "include_relative" else self.scope.includes
        if not (other := self.manuscript.include(tag.written, beside(folder, name.lstrip("/")))):
            return ""
        scope = replace(self.scope, variables=self.scope.variables | {"include": given})
        text = _Run(other, scope, self.steps).filled(other.written).rstrip()
        # To us, a blank line ends a block of HTML, and what is indented after it is code.
        is_html = name.endswith(".html") and not re.search(r"<pre|```|markdown=", text)
        return "\n".join(filter(None, map(str.strip, text.split("\n")))) if is_html else text


def _parsed(text: str, prose: str) -> list[str | _Node]:
    stack, done, trims = [_Node(Tag("", "", None, ""))], 0, False
    for found in _PIECE.finditer(text):
        name, arguments = (found[1] or "") + (found[2] or ""), found[3] or found[4] or ""
        is_code, before = prose[found.start()] == " ", text[done : found.start()]
        node = _Node(Tag(name, arguments.strip(), None, found[0]), is_code=is_code)
        before = before.lstrip() if trims else before
        stack[-1].body.append(before.rstrip() if found[0][2] == "-" and not is_code else before)
        done, trims = found.end(), found[0][-3] == "-" and not is_code
        if not is_code and stack[1:] and name == f"end{stack[-1].tag.name}":
            stack.pop()
            continue
        stack[-1].body.append(node)
        if not is_code and name in _BLOCKS:
            stack.append(node)
        if len(stack) > _MAX_DEPTH:
            raise Unreadable("Its tags are nested too deeply.")
    stack[-1].body.append(text[done:])
    return stack[0].body


def _branches(block: _Node) -> list[_Node]:
    branches = [_Node(block.tag)]
    for node in block.body:
        if isinstance(node, _Node) and not node.is_code and node.tag.name in ("elsif", "else"):
            branches.append(_Node(node.tag))
        else:
            branches[-1].body.append(node)
    return branches


def _highlighted(tag: Tag) -> str | None:
    if tag.name not in ("highlight", "mermaid") or tag.inner is None:
        return None
    language = next(iter(tag.bare), "") if tag.name == "highlight" else tag.name
    info = writing.fence_info(language, marked=tag.named.get("mark_lines", "").split())
    return writing.block(Listing(info, tag.inner).fenced())
