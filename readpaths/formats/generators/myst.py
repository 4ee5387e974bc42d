"""MyST's commonest directives, roles and targets, as Sphinx and Jupyter Book read them."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote

from readpaths.formats.generators import directives, writing
from readpaths.formats.generators.base import Generator
from readpaths.formats.markdown_code import Listing, without_code
from readpaths.formats.pages import read_text
from readpaths.formats.site_layout import MARKDOWN

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

_TARGET = re.compile(r"(?m)^\(([\w:.-]+)\)=[ ]*$(?:\s*+(#{1,6} )(.*))?")
_ROLE = re.compile(r"\{([a-z][\w:-]*)\}(\x01\d+\x02)")
_OPTIONS = re.compile(r"---\n.*?\n---(?:\n|\Z)|(?::[\w-]+:[^\n]*(?:\n|\Z))*", re.DOTALL)
_CODE = {"code", "code-block", "code-cell", "sourcecode"}
_ELEMENTS = {"kbd": "kbd", "sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup"}
_AS_CODE = {"code", "command", "file", "literal", "samp"}
_AS_WORDS = {"abbr", "guilabel", "menuselection", "term"}


class Myst(Generator):
    syntax = re.compile(r"(?m)^\([\w:.-]+\)=[ ]*$|\{(ref|doc|math|term)\}  |^:::+\{[a-z][\w-]*\}")
    # R Markdown's chunks look the same, but name a language.
    fence_syntax = re.compile(
        rf"(?m)^[ ]*```+\{{({'|'.join([*writing.CALLOUTS, *_CODE])}|admonition|dropdown|eval-rst"
        r"|figure|image|include|list-table|literalinclude|math|mermaid|tab-set|toctree)\}"
    )

    def expand(self, markdown: str, manuscript: "Manuscript") -> str:
        return directives.rewrite(
            markdown, lambda block, inner: _directive(block, inner, manuscript)
        )

    def convert(self, markdown: str, manuscript: "Manuscript") -> str:
        markdown = re.sub(r"(?m)^[ >]*(%(?!%).*|\+\+\+( .*)?)$\n?", "", markdown)
        markdown = _TARGET.sub(_target, markdown)
        return _ROLE.sub(lambda role: self._role(role, manuscript), markdown)

    @cached_property
    def _targets(self) -> dict[str, tuple[str, str]]:
        """The file and the heading of each."""
        files = filter(MARKDOWN.search, self.source.names or [self.source.name])
        return {
            target[1]: (file, (target[3] or "").strip())
            for file in files
            for target in _TARGET.finditer(without_code(read_text(self.source, file) or ""))
        }

    def _role(self, role: re.Match[str], manuscript: "Manuscript") -> str:
        name, text = role[1], manuscript.shelf.restore(role[2]).strip("` ")
        words, _bracket, target = text.removesuffix(">").rpartition("<")
        if name == "math":
            return manuscript.hold(f"${text}$")
        if name in _ELEMENTS:
            return f"<{_ELEMENTS[name]}>{text}</{_ELEMENTS[name]}>"
        if name in ("doc", "download"):
            return writing.link(words, target if name == "download" else f"{target}.md")
        if name in ("ref", "numref") and target in self._targets:
            file, heading = self._targets[target]
            page = "" if file == manuscript.file else quote(f"/{file}")
            return writing.link(words or heading or target, f"{page}#{target}")
        if name in _AS_WORDS:
            return words.strip() or text
        if name not in _AS_CODE:
            manuscript.report(role[0])
        return role[2]


def _target(found: re.Match[str]) -> str:
    name, marks, heading = found.groups()
    return f"{marks}{heading} {{#{name}}}" if marks else f'<a id="{name}"></a>\n'


def _directive(
    block: Listing, rewrite: Callable[[str], str], manuscript: "Manuscript"
) -> str | None:
    if not (head := re.fullmatch(r"\{([a-z][\w:-]*)\}(.*)", block.info)):
        return None
    name, argument, body = head[1], head[2].strip(), _OPTIONS.sub("", block.code, count=1)
    written = block.code.removesuffix(body)
    options = {key: text.strip() for key, text in re.findall(r"(?m)^:?([\w-]+):(.*)", written)}
    classes, body = options.get("class", "").split(), body.strip("\n")
    fold = "-" if "dropdown" in (name, *classes) else ""
    if name in writing.CALLOUTS:
        return writing.callout(name, "", rewrite(f"{argument}\n{body}"), fold)
    if name in ("admonition", "dropdown"):
        kind = next((each for each in classes if each in writing.CALLOUTS), "note")
        return writing.callout(kind, argument, rewrite(body), fold)
    if name in ("figure", "image"):
        return writing.block(writing.image(argument, options.get("alt", ""), rewrite(body)))
    if name in _CODE:
        marked = re.findall(r"[\d-]+", options.get("emphasize-lines", ""))
        return Listing(
            writing.fence_info(argument, options.get("caption", ""), marked), body
        ).fenced()
    if name in ("math", "mermaid"):
        return Listing(name, f"{argument}\n{body}".strip()).fenced()
    if name == "tab-set":
        return writing.tabs(rewrite(body), manuscript)
    if name == "tab-item":
        return writing.tab(argument, rewrite(body), manuscript)
    manuscript.report(head[0])
    return Listing("text", f"{head[0]}\n{block.code}".rstrip()).fenced()
