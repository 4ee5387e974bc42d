"""An Obsidian vault, and the addresses that Obsidian Publish gives its notes."""

import posixpath
import re
from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt

from readpaths.formats import site_layout, site_links
from readpaths.formats.article_fields import YES, text_of, texts_of
from readpaths.formats.entries import Entry
from readpaths.formats.generators import directives, plain, spans, tags, writing
from readpaths.formats.generators.base import Generator
from readpaths.formats.markdown_code import Listing, without_code
from readpaths.formats.pages import Page, read_page
from readpaths.formats.problems import NO_PAGE, NOT_INCLUDED
from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import beside

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

_WIKILINK = re.compile(r"(?<!\\)(!?)\[\[(?!(?i:_?toc_?)\])([^\[\]\n]{1,500})\]\](?![(\[])")
_LINK = re.compile(r"(?<=\]\()(?:<[^<>\n]+>|(?:[^\s()<>]|\([^\s()]*\))++)")
_IMAGE = re.compile(r"!\[([^\[\]\n]*)\]\(([^()\s]+)\)")
_SIZE = re.compile(r"(?:^|\\?\|)\d+(?:x\d+)?$")
# Found in one pass with code, because a comment may hold a stray backtick.
_COMMENT = re.compile(
    rf"{directives.FENCE}|(?<![`\\])(?P<ticks>`++)[^\n]{{1,2000}}?(?<!`)(?P=ticks)(?!`)"
    r"|\]\([^()\s]*+|(?P<comment>%%(?s:.*?)(?:%%|(?P<unclosed>\Z)))",
    re.MULTILINE,
)
_CALLOUT = re.compile(r"(?m)^([ \t>*-]*>[ ]?)\[!([\w-]+)(?:\|[^\]\n]*)?\]([+-]?)(.*)")
_BLOCK_ID = re.compile(r"(?m)(?<!\S)\^([A-Za-z0-9-]+)[ ]*$")
_HEADING = re.compile(r"(?m)^(#{1,6})[ \t]")
_SHOWN = re.compile(r"\.(png|jpe?g|gif|webp|avif|svg|bmp|mp4|webm)$", re.IGNORECASE)
# Fences that the app or a plugin replaces with what they find.
_QUERIES = {"base", "dataview", "dataviewjs", "query", "tasks"}
# A callout's head, a footnote, or a line of a listing that was set aside.
_NOT_PROSE = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?(?:\[!|\[\^[^\]]+\]:|\x01\d+\x02$)")
_MAX_NAMESAKES = 100

_blocks = MarkdownIt("commonmark").enable("table").disable("inline")


class Obsidian(Generator):
    settings_file = re.compile(r"(?<![^/])\.obsidian(/|$)")
    syntax = re.compile(
        rf"{_WIKILINK.pattern}|(?<![\w%])%%"
        r"|>[ ]?\[!(?!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\])\w+\]"
    )
    is_editor = True
    shows_future = True
    aliases_redirect = False

    @cached_property
    def _published_from(self) -> str | None:
        """The folder with Obsidian Publish's stylesheet."""
        found = [name for name in self.source.names if posixpath.basename(name) == "publish.css"]
        return found[0].removesuffix("publish.css") if len(found) == 1 else None

    @cached_property
    def _picks_notes(self) -> bool:
        """Whether it is a private vault with some notes marked for readers."""
        notes = filter(MARKDOWN.search, self.source.names if self._published_from is None else ())
        return any(_is_marked(read_page(self.source, note)) for note in self.page_files([*notes]))

    @cached_property
    def _breaks_lines(self) -> bool:
        """Whether a new line shows as one, as it does in a vault that does not say otherwise."""
        settings = self.settings(f"{self.top}.obsidian/app.json") if self.found else {}
        return bool(self.found) and text_of(settings, "strictLineBreaks").lower() not in YES

    def _path(self, file: str) -> str:
        return file.removeprefix(self._published_from or self.top)

    def page_files(self, files: list[str]) -> list[str]:
        notes = (file for file in files if file.startswith(self._published_from or self.top))
        others = re.compile(rf"{site_layout.PAPERWORK.pattern}|.*\.excalidraw\.md")
        return [note for note in notes if not others.fullmatch(self._path(note))]

    def why_hidden(self, page: Page) -> str:
        if (reason := super().why_hidden(page)) or _is_marked(page):
            return reason
        if folder := re.search(r"(?i)^templates/|(?<![^/])_[^/]*/", self._path(page.file)):
            return f"in {folder[0]}"
        return "other notes say publish: true" if self._picks_notes else ""

    def addresses(self, page: Page) -> list[str]:
        # An alias is another title, unless it is a whole path.
        former = (each for each in texts_of(page.fields, "aliases", "alias") if "/" in each)
        paths = [*texts_of(page.fields, "permalink"), MARKDOWN.sub("", self._path(page.file))]
        return [path.replace(" ", "+") for path in (*paths, *former)]

    def describe(self, entry: Entry, manuscript: "Manuscript") -> None:
        if not entry.title and not entry.body.startswith("# "):
            entry.title = MARKDOWN.sub("", posixpath.basename(manuscript.file))

    def expand(self, markdown: str, manuscript: "Manuscript") -> str:
        def restate(found: re.Match[str]) -> str:
            if found["unclosed"] is not None:
                manuscript.report("%%")
            return "" if found["comment"] else found[0]

        return _COMMENT.sub(restate, markdown)

    def listing(self, listing: Listing, manuscript: "Manuscript") -> Listing:
        if listing.info in _QUERIES:
            manuscript.report(f"```{listing.info}")
        return listing

    def convert(self, markdown: str, manuscript: "Manuscript") -> str:
        markdown = _LINK.sub(lambda old: self._link(old[0], manuscript), markdown)
        markdown = _CALLOUT.sub(_callout, tags.rewrite(markdown, _IMAGE, _image))
        markdown = tags.rewrite(markdown, _WIKILINK, lambda old: self._wikilink(old, manuscript))
        markdown = _BLOCK_ID.sub(r'<a id="\1"></a>', markdown)
        markdown = _with_breaks(markdown) if self._breaks_lines else markdown
        return spans.with_footnotes(spans.tagged(markdown, spans.HIGHLIGHT, "mark"), manuscript)

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """By each ending of their paths, the shortest first."""
        files = defaultdict(list)
        for file in sorted(self.source.names, key=len):
            parts = file.lower().split("/")
            for start in range(len(parts)):
                files["/".join(parts[start:])].append(file)
        return files

    def _find(self, name: str, here: str) -> str | None:
        """A link need only give as much of a path as tells the file from others."""
        if not name:
            return here
        for ending in (f"{name}.md", name):
            for file in filter(None, (beside(here, ending), beside(self.top, ending.lstrip("/")))):
                is_alone = not self._files and self.source.read(file) is not None
                if is_alone or file in self._files.get(file.lower(), ())[:_MAX_NAMESAKES]:
                    return file
            if files := self._files.get((beside("", ending.lstrip("/")) or "").lower()):
                return max(
                    files[:_MAX_NAMESAKES], key=lambda f: len(posixpath.commonpath([f, here]))
                )
        return None

    def _link(self, target: str, manuscript: "Manuscript") -> str:
        name, _mark, part = unquote(target.strip("<>")).partition("#")
        is_local = not site_links.ELSEWHERE.match(name)
        file = self._find(name, manuscript.file) if is_local else None
        return _address(file if name else "", part) if file else target

    def _wikilink(self, found: re.Match[str], manuscript: "Manuscript") -> str | None:
        target, _bar, words = found[2].replace("\\|", "|").partition("|")
        name, _mark, part = map(str.strip, manuscript.shelf.restore(target).partition("#"))
        is_shown = found[1] and _SHOWN.search(name)
        label = _SIZE.sub("", words) if found[1] else words.strip()
        label = label or ("" if is_shown else " > ".join(filter(None, target.split("#"))))
        if not (file := self._find(name, manuscript.file)):
            if not self.found and not name[:1].isalpha():
                return None
            if is_shown:
                return writing.image(quote(name), label)
            manuscript.report(found[0], NO_PAGE)
            return label
        if is_shown:
            return writing.image(_address(file, ""), label)
        if found[1] and MARKDOWN.search(file):
            return self._embedded(found[0], file, part, manuscript) or label
        return writing.link(label, _address(file if name else "", part))

    def _embedded(self, asked: str, file: str, part: str, manuscript: "Manuscript") -> str:
        if not (note := manuscript.include(asked, file, part=part)):
            return ""
        page = read_page(self.source, file)
        is_private = self.why_hidden(page) and not self.why_hidden(manuscript.page)
        if is_private or (text := _part(self.expand(page.body, note), part)) is None:
            manuscript.report(asked, NOT_INCLUDED)
            return ""
        return writing.block(manuscript.hold(note.converted(text)))


def _is_marked(page: Page) -> bool:
    return text_of(page.fields, "publish", "dg-publish").lower() in YES


def _heading_id(heading: str) -> str:
    return re.sub(r"[^\w-]", "", plain.words_of(heading).lower().replace(" ", "-"))


def _address(file: str, part: str) -> str:
    last = part.rpartition("#")[2]
    is_note = not file or MARKDOWN.search(file)
    name = last[1:] if last.startswith("^") else _heading_id(last) if is_note else last
    return (file and quote(f"/{file}")) + (f"#{name}" if name or not file else "")


def _part(text: str, part: str) -> str | None:
    """The section under a heading, or the block with an id. None if there is no such part."""
    if not part:
        return text
    prose = without_code(text)
    if part.startswith("^"):
        mark = next((each for each in _BLOCK_ID.finditer(prose) if each[1] == part[1:]), None)
        end = len(text[: mark.start()].rstrip()) if mark else 0
        line = prose.rfind("\n", 0, end) + 1
        is_item = re.match(r"\s*([-*+]|\d+\.) ", prose[line:end])
        start = line if is_item else prose.rfind("\n\n", 0, end) + 1
        return text[start:end].strip() if mark else None
    wanted, start, level = _heading_id(part.rpartition("#")[2]), 0, 0
    for heading in _HEADING.finditer(prose):
        if len(heading[1]) <= level:
            return text[start : heading.start()]
        words = text[heading.end() : heading.end() + 500].partition("\n")[0]
        if not level and _heading_id(words) == wanted:
            start, level = heading.start(), len(heading[1])
    return text[start:] if level else None


def _callout(head: re.Match[str]) -> str:
    lead, name, fold, title = head.groups()
    return lead + writing.callout(name, title, "", fold).strip().removeprefix("> ")


def _image(old: re.Match[str]) -> str:
    if re.match(r"https://(www\.)?(youtube\.com|youtu\.be|vimeo\.com)/", old[2]):
        return writing.block(old[2])
    return f"![{_SIZE.sub('', old[1])}]({old[2]})"


def _with_breaks(markdown: str) -> str:
    lines = markdown.split("\n")
    paragraphs = (token.map for token in _blocks.parse(markdown) if token.type == "paragraph_open")
    for start, end in filter(None, paragraphs):
        for number in range(start, end - 1):
            line = lines[number]
            if not any(map(_NOT_PROSE.match, lines[number : number + 2])) and line[-1] != "\\":
                lines[number] = line.rstrip() + "  "
    return "\n".join(lines)
