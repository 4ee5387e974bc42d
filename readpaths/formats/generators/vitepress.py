"""VitePress: containers, snippets, includes, and Vue within Markdown."""

import posixpath
import re
import textwrap
import unicodedata
from functools import cached_property
from typing import Any

from readpaths.formats import front_matter, site_layout
from readpaths.formats.article_fields import text_of
from readpaths.formats.entries import Entry
from readpaths.formats.generators import components, containers, fences, plain, spans, tags, writing
from readpaths.formats.generators.base import Branch, Generator
from readpaths.formats.generators.javascript import Script, matches, read_script, tables_in
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.roots import rooted
from readpaths.formats.markdown_code import Listing, continued, without_code
from readpaths.formats.pages import Page
from readpaths.formats.problems import NOT_INCLUDED
from readpaths.formats.site_links import ELSEWHERE
from readpaths.formats.sources import beside

_INCLUDE = re.compile(r"<!--\s*+@include:\s*+([^<>\n]{1,500}?)\s*-->")
_SNIPPET = re.compile(r"^([ \t>]*+)<<<[ \t]*+([^\s<].{0,500})", re.MULTILINE)
_TARGET = re.compile(r"(.*?)(?:#([\w.-]+))? ?(?:\{([^{}]*)\})? *(?:\[(.*)\])? *")
_REGION = re.compile(r"(?i)\W*+(?:pragma |rem )?#?(end ?)?region\b[ \t]*+([\w.-]*?)(?:-->|\W*$|\s)")
_VUE_BLOCK = re.compile(r"^<(script|style)\b[^<>]*>(.*?)(?:</\1>|\Z)", re.MULTILINE | re.DOTALL)
_FIELD = re.compile(r"\{\{\s*\$frontmatter\.(\w+)\s*\}\}")
_FENCE = re.compile(r"^ ?(`{3,}+|~{3,}+)(.*)\n(?s:.*?)(?:^ ?\1[`~]*[ \t]*$|\Z)", re.MULTILINE)
_HEADING = re.compile(r"^(#{1,6})[ \t]+(\S.*)", re.MULTILINE)
_UNNAMED = re.compile(r"<[A-Z][^<>]*>|(?<!\S):[a-z_]+:(?!\S)")
_PUNCTUATION = re.compile(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”\u2018\u2019<>,.?/]+""")
_COMPONENTS: components.Table = {
    **dict.fromkeys(("template", "ClientOnly", "VPTeamPage"), components.contents),
    **dict.fromkeys(("VPTeamPageTitle", "VPTeamPageSection"), components.contents),
    "Badge": components.badge,
    "VPTeamMembers": lambda team: components.listed(team.props.get("members")) or None,
}


class VitePress(Generator):
    settings_file = re.compile(r"(?:^|(?<=/))\.vitepress(?=/|$)")
    syntax = re.compile(
        rf"""{containers.SPACED} | ^[ \t>]*+(?::{{3,}}+[ ]*(?:code-group|v-pre|raw)\b|<<<[ ][@.])
           | ^<script[ ]setup | ^\[\[toc\]\] | <Badge[ ]type= | \{{\{{[ ]*\$frontmatter""",
        re.MULTILINE | re.VERBOSE,
    )
    fence_syntax = re.compile(r"<!-- ?@include:|\[!code |```\w+:line-numbers")
    has_emoji = shows_future = True

    @cached_property
    def config(self) -> Script:
        files = (".vitepress/config", ".vitepress/config/index", "config") if self.found else ()
        return read_script(self.source, *(self.top + name for name in files))

    @cached_property
    def root(self) -> str:
        """The folder of its pages, like `top`."""
        return f"{beside(self.top, self.config.setting('srcDir', '.')) or '.'}/".removeprefix("./")

    def title(self) -> str:
        return self.config.setting("title", "")

    def language(self) -> str:
        return text_of(self.config.setting("root", {}), "lang") or self.config.setting("lang", "")

    def language_folders(self) -> list[str]:
        return [self.root + name for name in self.config.setting("locales", dict[str, Any]())]

    def page_files(self, files: list[str]) -> list[str]:
        names = {file: file.removeprefix(self.root) for file in files if file.startswith(self.root)}
        pages = (file for file in names if site_layout.is_article(names[file], in_site=False))
        return [file for file in pages if not names[file].startswith("public/")]

    def navigation(self) -> list[Branch] | None:
        pages = self.page_files(list(filter(site_layout.MARKDOWN.search, self.source.names)))
        files = {self._served(file): file for file in pages}

        def branch(item: dict[str, Any], base: str) -> Branch:
            base, link = text_of(item, "base") or base, text_of(item, "link")
            path = re.sub(r"(/index)?(\.md|\.html|/)?(#.*)?$", "", f"{base}{link}", count=1)
            path = path.replace("//", "/").strip("/")
            file = files.get(path) or files.get(posixpath.join(path, "index"), "")
            inner = [branch(each, base) for each in tables_in(item.get("items"))]
            return Branch(
                text_of(item, "text"), link if ELSEWHERE.match(link) else link and file, inner
            )

        sidebar = next(self.config.settings("sidebar"), None)
        bars = sidebar.values() if isinstance(sidebar, dict) else [sidebar]
        tops = (branch(bar if isinstance(bar, dict) else {"items": bar}, "") for bar in bars)
        return [each for top in tops for each in top.children] or None

    def why_hidden(self, page: Page) -> str:
        if matches(page.file.removeprefix(self.root), self.excluded):
            return "in srcExclude"
        is_template = re.search(r"\[[\w.]+\]", page.file)
        return "a template for other pages" if is_template else super().why_hidden(page)

    @cached_property
    def excluded(self) -> list[object]:
        return self.config.setting("srcExclude", [])

    def addresses(self, page: Page) -> list[str]:
        path = self._served(page.file)
        if posixpath.basename(path) == "index":
            return [path.removesuffix("index")]
        # Hosts serve either, but its own links have the first.
        return [path, f"{path}.html"] if self.is_clean else [f"{path}.html", path]

    @cached_property
    def is_clean(self) -> bool:
        return self.config.setting("cleanUrls", "") == "true"

    @cached_property
    def rewrites(self) -> dict[str, str]:
        return self.config.setting("rewrites", {})

    def _served(self, file: str) -> str:
        path = file.removeprefix(self.root)
        for old, new in self.rewrites.items():
            parts = re.split(r":(\w+)(\*|\+|\(\.\*\)|)", old, maxsplit=3)
            groups = [*("(.*)" if many else "([^/]+)" for many in parts[2::3]), ""]
            pattern = "".join(map(str.__add__, map(re.escape, parts[::3]), groups))
            if isinstance(new, str) and (found := re.fullmatch(pattern, path)):
                values = dict(zip(parts[1::3], found.groups(), strict=True))
                path = re.sub(r":(\w+)[*+]?", lambda name: values.get(name[1], ""), new)  # noqa: B023
                break
        return site_layout.MARKDOWN.sub("", path)

    def describe(self, entry: Entry, manuscript: Manuscript) -> None:
        entry.title = entry.title or plain.words_of(text_of(_hero(manuscript), "name"))

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        # Without their `<`, includes are no comments, and only those within code are blanked.
        prose = without_code(_INCLUDE.sub(lambda old: "\0" * len(old[0]), markdown))

        def include(old: re.Match[str]) -> str | None:
            if prose[old.start()] != "\0":
                return None
            part, text = self._included(old, manuscript)
            return manuscript.hold(part.converted(text)) if part else ""

        return _home(manuscript) + tags.rewrite(markdown, _INCLUDE, include)

    def listing(self, listing: Listing, manuscript: Manuscript) -> Listing:
        code = _INCLUDE.sub(lambda old: self._included(old, manuscript)[1], listing.code)
        title = re.search(r"(?<![=\"'])\[(.{1,500})\]", listing.info)
        info = listing.info.replace(title[0], " ") if title else listing.info
        info = re.sub(r":(no-)?line-numbers(=\d+)?|-vue\b", "", info)
        return fences.restated(Listing(info, code), title[1] if title else "")

    def convert(self, markdown: str, manuscript: Manuscript) -> str:
        scripts = (block[2] for block in _VUE_BLOCK.finditer(markdown) if block[1] == "script")
        script = Script(manuscript.shelf.restore("\n".join(scripts)))
        markdown = re.sub(r"(?im)^\[\[toc\]\]$", "", _VUE_BLOCK.sub("", markdown))
        markdown = _HEADING.sub(lambda old: self._named(old, manuscript), markdown)
        markdown = components.convert(markdown, manuscript, script, _COMPONENTS, _literal)
        markdown = containers.convert(
            markdown, manuscript, lambda tag: self._block(tag, manuscript)
        )
        markdown = self._with_snippets(markdown, manuscript)
        fields = manuscript.page.fields
        markdown = _FIELD.sub(lambda old: text_of(fields, old[1].lower()) or old[0], markdown)
        markdown = spans.with_footnotes(markdown, manuscript)
        return rooted(plain.without_attributes(markdown), manuscript, self.root)

    def heading_id(self, words: str) -> str:
        letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", words))
        return re.sub(r"^(?=\d)", "_", _PUNCTUATION.sub("-", letters).strip("-")).lower()

    def _named(self, heading: re.Match[str], manuscript: Manuscript) -> str:
        """Badges and emoji have no part in a heading's id."""
        if not _UNNAMED.search(heading[2]) or plain.split_id(heading[2])[1]:
            return heading[0]
        return f"{heading[0]} {{#{self._id_of(manuscript.shelf.restore(heading[2]))}}}"

    def _id_of(self, heading: str) -> str:
        words, own_id = plain.split_id(heading)
        return own_id or self.heading_id(plain.words_of(_UNNAMED.sub("", words)))

    def _block(self, tag: tags.Tag, manuscript: Manuscript) -> str | None:
        inner = tag.inner or ""
        if tag.name in ("raw", "v-pre"):
            return writing.block(_as_text(inner) if tag.name == "v-pre" else inner)
        if tag.name == "code-group":
            text = manuscript.shelf.restore(self._with_snippets(inner, manuscript, is_tab=True))
            tabs = "".join(_tab(fence, manuscript) for fence in _FENCE.finditer(text))
            return writing.tabs(tabs, manuscript) + writing.block(_FENCE.sub("", text))
        # Those of vitepress-plugin-tabs.
        if tag.name == "tabs" and len(parts := re.split(r"(?m)^={2,} (.*)", inner)) > 1:
            pairs = zip(parts[1::2], parts[2::2], strict=True)
            tabs = "".join(writing.tab(label, body, manuscript) for label, body in pairs)
            return writing.block(parts[0]) + writing.tabs(tabs, manuscript)
        return None

    def _with_snippets(self, markdown: str, manuscript: Manuscript, is_tab: bool = False) -> str:
        def snippet(line: re.Match[str]) -> str:
            path, region, options, title = _target(line[2])
            part = manuscript.include(line[2], self._file(path, manuscript), part="code")
            if not part or (code := self._cut(part, region, line[2], manuscript)) is None:
                return line[1]
            marked = re.match(r"[\d, -]*", options)[0]  # type: ignore[index]
            language = options.removeprefix(marked) or posixpath.splitext(path)[1][1:] or "text"
            title = title or (posixpath.basename(path) if is_tab else "")
            info = f"{language} {{{marked}}}" + (title and f" [{title}]")
            listing = self.listing(Listing(info, textwrap.dedent(code).strip("\n")), manuscript)
            return line[1] + continued(manuscript.hold(listing.fenced()), line[1])

        return _SNIPPET.sub(snippet, markdown)

    def _file(self, path: str, manuscript: Manuscript) -> str | None:
        if path.startswith("@"):
            return beside(self.root, path[1:].lstrip("/"))
        return beside(manuscript.file, path)

    def _included(
        self, tag: re.Match[str], manuscript: Manuscript
    ) -> tuple[Manuscript | None, str]:
        asked, (path, region, lines, _title) = tag[0], _target(tag[1])
        part = manuscript.include(asked, self._file(path, manuscript), part=region + lines)
        if not part or (text := self._cut(part, region, asked, manuscript)) is None:
            return None, ""
        if span := re.fullmatch(r"(\d{0,9}),(\d{0,9})", lines):
            wanted = slice(max(int(span[1] or 1) - 1, 0), int(span[2] or len(text)))
            return part, "\n".join(text.split("\n")[wanted])
        is_page = site_layout.MARKDOWN.search(path) and not region
        return part, (front_matter.split(text)[1] if is_page else text).rstrip("\n")

    def _cut(self, part: Manuscript, name: str, asked: str, manuscript: Manuscript) -> str | None:
        """A region of the file, or the section under a heading. A missing one is reported."""
        if not name:
            return part.written
        if lines := _region(part.written, name):
            return "\n".join(lines)
        headings = list(_HEADING.finditer(without_code(part.written)))
        for number, heading in enumerate(headings):
            line = _HEADING.match(part.written, heading.start())
            if line and self._id_of(line[2]) == name:
                ends = (h.start() for h in headings[number + 1 :] if len(h[1]) <= len(line[1]))
                return part.written[line.end() + 1 : next(ends, None)]
        manuscript.report(asked, NOT_INCLUDED)
        return None


def _target(asked: str) -> tuple[str, ...]:
    """`path#region{options} [title]`"""
    found = _TARGET.fullmatch(asked.strip())
    return found.groups("") if found else (asked, "", "", "")


def _region(text: str, name: str) -> list[str]:
    lines, inside = [], list[str]()
    for line in text.split("\n"):
        if not (mark := _REGION.match(line)) or not re.match(r"\s*(?:[^\w\s]|(?i:rem ))", line):
            lines += [line] if name in inside[:50] else []
        elif mark[1]:
            del inside[-1:]
        else:
            inside.append(mark[2])
    return lines


def _tab(fence: re.Match[str], manuscript: Manuscript) -> str:
    title = re.search(r""" title=(["'])(.*)\1""", fence[2])
    code = fence[0].replace(title[0], "", 1) if title else fence[0]
    label = title[2] if title else fence[2].partition(" ")[0] or "text"
    return writing.tab(label, manuscript.hold(code), manuscript)


def _as_text(markdown: str) -> str:
    return markdown.replace("{{", r"\{\{")


def _literal(element: components.Element) -> str | None:
    return _as_text(element.inner) if "v-pre" in element.props and element.inner else None


def _hero(manuscript: Manuscript) -> dict[str, Any]:
    hero = manuscript.page.fields.get("hero")
    return hero if isinstance(hero, dict) and not manuscript.within else {}


def _home(manuscript: Manuscript) -> str:
    if manuscript.within or text_of(manuscript.page.fields, "layout") != "home":
        return ""
    hero = _hero(manuscript)
    features = components.listed(manuscript.page.fields.get("features"))
    return components.hero(hero, "text", "tagline") + features
