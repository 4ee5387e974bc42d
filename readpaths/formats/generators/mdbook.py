"""mdBook, with the preprocessors for admonitions, tabs and the Rust book's listings."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from readpaths.formats.article_fields import text_of
from readpaths.formats.generators import directives, excerpts, spans, tags, writing
from readpaths.formats.generators.base import Branch, Generator
from readpaths.formats.generators.menus import titles_in
from readpaths.formats.markdown_code import HELD, Listing
from readpaths.formats.markdown_source import plain
from readpaths.formats.pages import Page, read_text
from readpaths.formats.problems import NOT_INCLUDED
from readpaths.formats.sources import beside

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

_HELPER = re.compile(
    r"(\\?)\{\{\s*+#(include|rustdoc_include|playground|playpen|title)\s++([^{}\s][^{}\n]*)\}\}"
)
_ANCHOR = re.compile(r"ANCHOR(?P<end>_END)?:\s*(?P<name>[\w-]+)")
_LINES = re.compile(r"(\d{0,9})(:(\d{0,9}))?")
_TAB = re.compile(r"\{\{#(end)?(tabs?)\b([^{}\n]*)\}\}")
_ELEMENT = re.compile(r"""<(/?)(Listing|div|span)\b((?:"[^"]{0,999}"|'[^']{0,999}'|[^<>"'])*+)>""")


class MdBook(Generator):
    settings_file = re.compile(r"(?<![^/])book\.toml$")
    layout = re.compile(r"(^|/)src/SUMMARY\.md$")
    syntax = re.compile(r"\{\{\s*#(include|rustdoc_include|playground|tabs)\s")

    def _table(self, name: str) -> dict[str, Any]:
        table: Any = self._settings
        for key in name.split("."):
            table = table.get(key) if isinstance(table.get(key), dict) else {}
        return dict(table)

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return self.settings(self.found) if self.found else {}

    @cached_property
    def _summary(self) -> str:
        if not self.found:
            return next(filter(self.layout.search, self.source.names), "SUMMARY.md")
        folder = text_of(self._table("book"), "src") or "src"
        return beside(self.found, f"{folder}/SUMMARY.md") or "SUMMARY.md"

    @cached_property
    def _chapters(self) -> dict[str, str]:
        return titles_in(self.navigation() or [])

    def title(self) -> str:
        return text_of(self._table("book"), "title")

    def language(self) -> str:
        return text_of(self._table("book"), "language")

    def page_files(self, files: list[str]) -> list[str]:
        folder = self._summary.removesuffix("SUMMARY.md")
        return [file for file in files if file.startswith(folder) and file != self._summary]

    def navigation(self) -> list[Branch] | None:
        if (text := read_text(self.source, self._summary)) is None:
            return None
        branches = part = list[Branch]()
        nodes = SyntaxTreeNode(MarkdownIt("commonmark").parse(text)).children
        # The first heading names the summary itself.
        for number, node in enumerate(node for node in nodes if node.type != "html_block"):
            if node.tag == "h1" and number:
                branches.append(Branch(plain(node)))
                part = branches[-1].children
            else:
                (branches if node.type == "paragraph" else part).extend(self._branches(node))
        return branches

    def _branches(self, node: SyntaxTreeNode) -> Iterator[Branch]:
        if node.type == "link":
            link = unquote(str(node.attrs["href"]))
            page = re.sub(r"\.html$", ".md", link.partition("#")[0])
            file = page and "://" not in link and beside(self._summary, page)
            yield Branch(plain(node), file or link)
            return
        found = [branch for child in node.children for branch in self._branches(child)]
        if node.type == "list_item" and found:
            found = [Branch(found[0].title, found[0].target, found[1:])]
        yield from found

    def untitled(self, page: Page) -> str:
        return self._chapters.get(page.file, "")

    def why_hidden(self, page: Page) -> str:
        is_listed = page.file in self._chapters or not self._chapters
        return super().why_hidden(page) if is_listed else "not in SUMMARY.md"

    def addresses(self, page: Page) -> list[str]:
        file = page.file.removeprefix(self._summary.removesuffix("SUMMARY.md"))
        own = "/" + re.sub(r"(?i)(?<![^/])readme$", "index", posixpath.splitext(file)[0]) + ".html"
        folder = [own.removesuffix("index.html")] if own.endswith("/index.html") else []
        return [own, *folder, *self._redirects[own]]

    @cached_property
    def _redirects(self) -> dict[str, list[str]]:
        found = defaultdict[str, list[str]](list)
        for old, new in self._table("output.html.redirect").items():
            target = posixpath.join("/", posixpath.dirname(old), str(new).partition("#")[0])
            found[posixpath.normpath(target)] += [] if "#" in old else [old]
        return found

    def expand(self, markdown: str, manuscript: "Manuscript") -> str:
        return directives.rewrite(_with_includes(markdown, manuscript), _admonition)

    def listing(self, listing: Listing, manuscript: "Manuscript") -> Listing:
        language, *options = re.split(r"[,\s]+", listing.info)
        stated = (each.partition("=")[2] for each in options if each.startswith("hidelines="))
        prefix = next(stated, "") or text_of(self._table("output.html.code.hidelines"), language)
        lines = listing.code.split("\n")
        if prefix:
            lines = [line for line in lines if not line.lstrip().startswith(prefix)]
        elif language == "rust":
            shown = (line for line in lines if not re.match(r"\s*#( |$)", line))
            lines = [re.sub(r"^(\s*)##", r"\1#", line) for line in shown]
        is_ours = re.search(r"title=|\{", listing.info)
        return Listing(listing.info if is_ours else language, "\n".join(lines))

    def convert(self, markdown: str, manuscript: "Manuscript") -> str:
        if self._table("output.html").get("mathjax-support"):
            markdown = spans.with_formulas(markdown, manuscript, backslash="\\\\")
        markdown = tags.rewrite_tags(markdown, _TAB, lambda tag: _tab(tag, manuscript))
        return tags.rewrite_tags(markdown, _ELEMENT, lambda tag: _element(tag, manuscript))


def _with_includes(text: str, manuscript: "Manuscript") -> str:
    def restate(helper: re.Match[str]) -> str | None:
        is_escaped, kind, arguments = helper.groups()
        if is_escaped:
            return manuscript.hold(helper[0][1:])
        if kind == "title":
            return ""
        link, _colon, part = arguments.split()[0].partition(":")
        if not (file := manuscript.include(helper[0], beside(manuscript.file, link), part=part)):
            return manuscript.hold(helper[0])
        if (code := _part(file.written.removesuffix("\n"), part, kind)) is None:
            manuscript.report(helper[0], NOT_INCLUDED)
            return manuscript.hold(helper[0])
        code = _with_includes(code, file)
        return writing.block(Listing("rust", code).fenced()) if kind.startswith("play") else code

    return tags.rewrite(text, _HELPER, restate)


def _part(text: str, part: str, kind: str) -> str | None:
    if not (lines := _LINES.fullmatch(part)):
        return excerpts.section(text, part, _ANCHOR, repeats=kind == "rustdoc_include")
    first, last = lines[1], lines[3] if lines[2] else lines[1]
    return "\n".join(text.split("\n")[max(int(first or 1), 1) - 1 : int(last) if last else None])


def _admonition(block: Listing, rewrite: Callable[[str], str]) -> str | None:
    if not (head := re.fullmatch(r"admonish(?:\s+([\w-]++)(?!=)\S*)?(.*)", block.info)):
        return None
    tag = tags.Tag("", head[2].replace(", ", " "), None, "")
    title = tag.named.get("title", "".join(tag.bare[:1]))
    fold = "-" if tag.named.get("collapsible") == "true" else ""
    return writing.callout(head[1] or "note", title, rewrite(block.code), fold)


def _tab(tag: tags.Tag, manuscript: "Manuscript") -> str | None:
    if tag.inner is None:
        return None
    if tag.name == "tabs":
        return writing.tabs(tag.inner, manuscript)
    return writing.tab(tag.named.get("name", ""), tag.inner, manuscript)


def _element(tag: tags.Tag, manuscript: "Manuscript") -> str | None:
    named, body = tag.named, tag.inner
    if body is None or tag.name != "Listing":
        return "" if body and "hidden" in named.get("class", "").split() else None
    if name := named.get("file-name"):
        opening = HELD.match(body)
        fence = re.fullmatch(
            r"(`{3,})(\S*)", manuscript.shelf.restore(opening[0] if opening else "")
        )
        if opening and fence:
            titled = fence[1] + writing.fence_info(fence[2], manuscript.shelf.restore(name))
            body = manuscript.hold(titled) + body[opening.end() :]
        else:
            body = f"{name}\n\n{body}"
    number = named.get("number", "")
    anchor = number and f'<a id="listing-{number}"></a>'
    caption = ": ".join(filter(None, [number and f"Listing {number}", named.get("caption")]))
    return writing.block("\n\n".join(filter(None, [body, anchor + caption])))
