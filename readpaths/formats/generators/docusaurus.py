"""Docusaurus: its manuals, blogs and pages, which are MDX whatever their suffix."""

import posixpath
import re
from functools import cached_property
from typing import Any, NamedTuple

from readpaths.formats import site_layout
from readpaths.formats.article_fields import text_of
from readpaths.formats.entries import Entry
from readpaths.formats.generators import components, containers, directives, fences, mdx
from readpaths.formats.generators.base import Branch, Generator
from readpaths.formats.generators.components import Element
from readpaths.formats.generators.javascript import (
    Script,
    matches,
    read_script,
    tables_in,
    texts_in,
)
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.roots import rooted
from readpaths.formats.markdown_code import Listing
from readpaths.formats.pages import Page, read_page
from readpaths.formats.sources import beside

# Each kind of content, with its usual folder and address.
_KINDS = {"docs": ("docs", "docs"), "blog": ("blog", "blog"), "pages": ("src/pages", "")}
# But not in a date or a version, such as 2024-01-notes or 1.2-upgrade.
_NUMBER = re.compile(r"(?<![^/])\d++(?![-_.]\d)\s*[-_.]+\s*(?=[^-_.\s/])")
_DATED = re.compile(r"(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)")
_COMMENTED_ID = re.compile(r"^(#.*) <!-- ?(#[\w-]+) ?-->$", re.MULTILINE)


def _code(block: Element) -> str:
    text = block.manuscript.shelf.restore(block.inner)
    value = block.script.value(text[1:-1]) if text.startswith("{") else text
    info = f"{block.text('language') or 'text'} {block.text('metastring')}"
    return mdx.code(block, value, info) if isinstance(value, str) else components.unknown(block)


_COMPONENTS: components.Table = {
    **dict.fromkeys(("Head", "head", "TOCInline"), components.nothing),
    "Admonition": components.callout,
    "CodeBlock": _code,
    "Link": components.link,
    "Translate": components.contents,
}


class _Content(NamedTuple):
    kind: str
    # Ends in a slash, unless it is the source's top.
    folder: str
    # The same for its translations, after `i18n/LOCALE/`.
    translated: str
    route: str
    options: dict[str, Any]


class Docusaurus(Generator):
    settings_file = re.compile(r"(?:^|(?<=/))docusaurus\.config\.[cm]?[jt]s$")
    layout = re.compile(
        r"(^|/)(_category_\.(json|ya?ml)$|versioned_docs/|docusaurus-plugin-)|^blog/authors\.yml$"
    )
    syntax = re.compile(
        rf"""\A.*\.mdx$ | {containers.JOINED} | ^import[ ].*[ ]from[ ]["'] | </Tabs>""",
        re.MULTILINE | re.VERBOSE,
    )
    fence_syntax = re.compile(r"```mdx-code-block|// highlight-(next-line|start)\b")
    indents_code = False
    has_emoji = shows_future = True

    @cached_property
    def config(self) -> Script:
        return read_script(self.source, *filter(None, [self.found]))

    @cached_property
    def contents(self) -> list[_Content]:
        """Those of its plugins and its preset. An inner folder comes before the one around it."""
        stated: list[tuple[str, dict[str, Any]]] = []
        for plugin in self.config.setting("plugins", list[Any]()):
            name, *options = plugin if isinstance(plugin, list) and plugin else [plugin]
            if kind := re.search("content-(docs|blog|pages)$", str(name)):
                stated.append((kind[1], next(iter(tables_in(options)), {})))
        listed: list[object] = self.config.setting("presets", [])
        presets = [preset for each in listed for preset in tables_in(each)]
        for name in _KINDS:
            preset: object = next((each[name] for each in presets if name in each), {})
            if preset != "false":
                stated.append((name, preset if isinstance(preset, dict) else {}))
        return sorted((self._content(*each) for each in stated), key=lambda c: -len(c.folder))

    def _content(self, kind: str, options: dict[str, Any]) -> _Content:
        path, route = _KINDS[kind]
        folder = f"{beside(self.top, text_of(options, 'path') or path)}/".removeprefix("./")
        plugin = "-".join(filter(None, [kind, text_of(options, "id").removeprefix("default")]))
        translated = f"docusaurus-plugin-content-{plugin}/{'current/' if kind == 'docs' else ''}"
        route = str(options.get("routeBasePath", route)).strip("/")
        return _Content(kind, folder, translated, route, options)

    def _place(self, file: str) -> tuple[_Content | None, str, str]:
        """What a file belongs to, its locale if it is a translation, and its path in there."""
        inner = re.match(rf"{re.escape(self.top)}i18n/([^/]+)/(.*)", file)
        for content in self.contents:
            if inner and inner[2].startswith(content.translated):
                return content, inner[1], inner[2].removeprefix(content.translated)
            if not inner and file.startswith(content.folder):
                return content, "", file.removeprefix(content.folder)
        return None, "", file

    def title(self) -> str:
        return self.config.setting("title", "")

    def language(self) -> str:
        return self.config.setting("defaultLocale", "")

    def page_files(self, files: list[str]) -> list[str]:
        if not self.found:
            return super().page_files(files)
        return [f for f in files if self._place(f)[0] and not site_layout.NEVER_ARTICLES.search(f)]

    def navigation(self) -> list[Branch] | None:
        docs = next((each for each in reversed(self.contents) if each.kind == "docs"), None)
        if not (docs and (path := beside(self.top, text_of(docs.options, "sidebarPath")))):
            return None
        pages = self.page_files(list(filter(site_layout.MARKDOWN.search, self.source.names)))
        own = (
            read_page(self.source, file) for file in pages if self._place(file)[:2] == (docs, "")
        )
        files = {_id_of(page.file.removeprefix(docs.folder), page): page.file for page in own}

        def branches(item: Any) -> list[Branch]:
            if isinstance(item, list):
                return [branch for each in item for branch in branches(each)]
            if not isinstance(item, dict):
                return [Branch("", files[item])] if item in files else []
            if "type" not in item and "label" not in item:
                return [Branch(label, "", branches(inner)) for label, inner in item.items()]
            if name := text_of(item, "dirName"):
                return [Branch("", f"{beside(docs.folder, name)}/")]
            link = item["link"] if isinstance(item.get("link"), dict) else item
            address = text_of(item, "href") if "://" in text_of(item, "href") else ""
            target = files.get(text_of(link, "id"), address)
            return [Branch(text_of(item, "label"), target, branches(item.get("items")))]

        sidebars = read_script(self.source, path).value("default")
        return branches(list(sidebars.values()) if isinstance(sidebars, dict) else []) or None

    def place_of(self, folder: str) -> tuple[str, str]:
        files = (f"{folder}/_category_.{suffix}" for suffix in ("json", "yml", "yaml"))
        category = next(filter(None, map(self.settings, files)), dict[str, Any]())
        return text_of(category, "label"), text_of(category, "position")

    def why_hidden(self, page: Page) -> str:
        content, _locale, path = self._place(page.file)
        options = content.options if content else {}
        if private := re.search(r"(?<![^/])_[^/]*/", path):
            return f"in {private[0]}"
        if matches(path, options.get("exclude")) or not matches(
            path, options.get("include") or "*"
        ):
            return "excluded in the settings"
        is_unreleased = options.get("includeCurrentVersion") == "false"
        return "not yet in a version" if is_unreleased else super().why_hidden(page)

    def addresses(self, page: Page) -> list[str]:
        content, locale, path = self._place(page.file)
        if not content:
            return []
        slug = _slug(content.kind, path, page).lstrip("/")
        # The last version had the plain address, and the pages being written were under `next`.
        has_versions = content.kind == "docs" and self.source.read(f"{self.top}versions.json")
        versions = ("", "next") if has_versions else ("",)
        own = [posixpath.join("/", locale, content.route, each, slug) for each in versions]
        return [*own, *self.redirects.get(own[0].strip("/"), ())]

    @cached_property
    def redirects(self) -> dict[str, list[str]]:
        sources: dict[str, list[str]] = {}
        for each in tables_in(self.config.setting("redirects", [])):
            sources.setdefault(text_of(each, "to").strip("/"), []).extend(
                texts_in(each.get("from"))
            )
        return sources

    def describe(self, entry: Entry, manuscript: Manuscript) -> None:
        if content := self._place(manuscript.file)[0]:
            authors, tags = (self._terms(content.folder + name) for name in ("authors", "tags"))
            entry.author = authors.get(str(entry.author), entry.author)
            entry.tags = [tags.get(str(tag), tag) for tag in entry.tags]

    def _terms(self, stem: str) -> dict[str, str]:
        """The name that each key in a file of authors or tags stands for."""
        if stem not in self.terms:
            terms = self.settings(f"{stem}.yml").items()
            named = {k: text_of(v, "name", "label") for k, v in terms if isinstance(v, dict)}
            self.terms[stem] = {key: name for key, name in named.items() if name}
        return self.terms[stem]

    @cached_property
    def terms(self) -> dict[str, dict[str, str]]:
        return {}

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        markdown = directives.rewrite(
            markdown, lambda block, _inner: block.code if block.info == "mdx-code-block" else None
        )
        return mdx.expand(_COMMENTED_ID.sub(r"\1 {\2}", markdown), manuscript)

    def listing(self, listing: Listing, manuscript: Manuscript) -> Listing:
        return fences.restated(listing)

    def convert(self, markdown: str, manuscript: Manuscript) -> str:
        markdown = re.sub(r"(?m)^(#.*)\\(\{#[\w-]+)\\?\}$", r"\1\2}", markdown)
        markdown = mdx.convert(markdown.replace("](pathname://", "]("), manuscript, _COMPONENTS)
        content = self._place(manuscript.file)[0]
        folders = [content.folder] if content else []
        return rooted(markdown, manuscript, *folders, f"{self.top}static/", self.top)


def _id_of(path: str, page: Page) -> str:
    folder, name = posixpath.split(_NUMBER.sub("", site_layout.MARKDOWN.sub("", path)))
    return posixpath.join(folder, text_of(page.fields, "id") or name)


def _slug(kind: str, path: str, page: Page) -> str:
    own, stem = text_of(page.fields, "slug"), site_layout.MARKDOWN.sub("", path)
    if kind != "docs":
        stem = re.sub(r"(^|/)index$", "", stem)
        date = _DATED.match(stem) if kind == "blog" else None
        return own or (date.expand(r"\2/\3/\4/\1\5") if date else stem)
    folder, name = posixpath.split(_NUMBER.sub("", stem))
    if own:
        return posixpath.normpath(posixpath.join("/", folder, own))
    is_index = name.lower() in ("index", "readme", posixpath.basename(folder).lower())
    return f"{folder}/" if is_index else _id_of(path, page)
