"""Astro, and Starlight, its theme for manuals."""

import posixpath
import re
from functools import cached_property
from typing import Any

from readpaths.formats import site_layout
from readpaths.formats.article_fields import text_of
from readpaths.formats.generators import components, fences, mdx
from readpaths.formats.generators.base import Branch, Generator
from readpaths.formats.generators.components import Element
from readpaths.formats.generators.javascript import Script, read_script
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.markdown_code import Listing
from readpaths.formats.pages import Page
from readpaths.formats.site_links import ELSEWHERE

# A collection other than Starlight's is served where the site's own code says: as a rule, by name.
_PAGE = re.compile(r"src/(?:content/docs|pages|content|data(?=/blog/))/(.*)")


def _code(code: Element) -> str:
    # An option may name lines by their numbers, or text to be marked wherever it stands.
    options = {name: str(code.props.get(name)) for name in ("mark", "ins", "del")}
    marks = (f"{k}={{{v}}}" for k, v in options.items() if re.fullmatch(r"[\d\[\]', ]+", v))
    info = " ".join([code.text("lang") or "text", code.text("meta"), *marks])
    text = code.props.get("code")
    return mdx.code(code, text, info) if isinstance(text, str) else components.unknown(code)


def _file_tree(tree: Element) -> str:
    """What follows a file's name is a comment, which only its colour would set apart."""
    name = r"(?m)^([ \t]*+[-*+] (?:\*\*[^*\n]++\*\*|\S++)) (?=[^\s#—-])"
    return re.sub(name, r"\1 — ", components.contents(tree))


_COMPONENTS: components.Table = {
    **dict.fromkeys(("Steps", "CardGrid"), components.contents),
    **dict.fromkeys(("Card", "LinkCard"), components.card),
    "Aside": components.callout,
    "Badge": components.badge,
    "Code": _code,
    "FileTree": _file_tree,
    "Icon": lambda icon: icon.text("label"),
    "LinkButton": components.link,
}


class Starlight(Generator):
    settings_file = re.compile(r"(?:^|(?<=/))astro\.config\.[cm]?[jt]s$")
    layout = re.compile(r"(^|/)src/content/docs/")
    syntax = re.compile(r"""\bfrom ["'](?:@astrojs/|astro:)""")
    indents_code = False

    @cached_property
    def config(self) -> Script:
        return read_script(self.source, *filter(None, [self.found]))

    def title(self) -> str:
        return self.config.setting("title", "")

    def language(self) -> str:
        root = text_of(self.config.setting("root", {}), "lang")
        return root or self.config.setting("defaultLocale", "").removeprefix("root")

    def language_folders(self) -> list[str]:
        locales = self.config.setting("locales", dict[str, Any]())
        return [f"{self.top}src/content/docs/{name}" for name in locales]

    def page_files(self, files: list[str]) -> list[str]:
        paths = {file: self._path(file) for file in files}
        return [f for f in files if paths[f] and site_layout.is_article(paths[f], in_site=False)]

    def _path(self, file: str) -> str:
        """Within the folder that is served. "" for a file outside it."""
        found = _PAGE.match(file, len(self.top)) if self.found else _PAGE.search(file)
        return found[1] if found and file.startswith(self.top) else ""

    def navigation(self) -> list[Branch] | None:
        pages = self.page_files(list(filter(site_layout.MARKDOWN.search, self.source.names)))
        files = {self._slug(file): file for file in pages}
        root, locales = (self.config.setting(n, dict[str, Any]()) for n in ("root", "locales"))
        locale = "" if root or not locales else self.language()

        def branch(item: Any) -> Branch:
            item = item if isinstance(item, dict) else {"slug": item}
            link, inner = text_of(item, "slug", "link"), item.get("items")
            children = list(map(branch, inner)) if isinstance(inner, list) else []
            if isinstance(folder := item.get("autogenerate"), dict):
                name = text_of(folder, "directory").strip("/")
                children = [
                    Branch("", posixpath.join(f"{self.top}src/content/docs", locale, name, ""))
                ]
            if len(children) == 1 and "label" not in item:
                return children[0]
            file = files.get(posixpath.join(locale, link.strip("/")), "") if link else ""
            return Branch(text_of(item, "label"), link if ELSEWHERE.match(link) else file, children)

        return list(map(branch, self.config.setting("sidebar", []))) or None

    def why_hidden(self, page: Page) -> str:
        private = re.search(r"(?<![^/])_[^/]*/", self._path(page.file))
        return f"in {private[0]}" if private else super().why_hidden(page)

    def addresses(self, page: Page) -> list[str]:
        slug, own = self._slug(page.file), text_of(page.fields, "slug").strip("/")
        if own and "src/pages/" not in page.file:
            is_manual = "src/content/docs/" in page.file
            slug = own if is_manual else f"{slug.partition('/')[0]}/{own}"
        return [posixpath.join(slug, ""), *self.redirects.get(slug, ())]

    @cached_property
    def redirects(self) -> dict[str, list[str]]:
        sources: dict[str, list[str]] = {}
        for old, new in self.config.setting("redirects", dict[str, Any]()).items():
            target = text_of(new if isinstance(new, dict) else {"destination": new}, "destination")
            sources.setdefault(target.strip("/"), []).append(old)
        return sources

    def _slug(self, file: str) -> str:
        path = site_layout.MARKDOWN.sub("", self._path(file))
        if "src/pages/" not in file:
            path = re.sub(r"[^\w/-]", "", path.lower().replace(" ", "-"))
        return re.sub(r"(^|/)index$", "", path)

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        hero = manuscript.page.fields.get("hero")
        if isinstance(hero, dict) and not manuscript.within:
            is_title = text_of(hero, "title") == text_of(manuscript.page.fields, "title")
            markdown = components.hero(hero, "" if is_title else "title", "tagline") + markdown
        return mdx.expand(markdown, manuscript)

    def listing(self, listing: Listing, manuscript: Manuscript) -> Listing:
        return fences.restated(listing)

    def convert(self, markdown: str, manuscript: Manuscript) -> str:
        return mdx.convert(markdown, manuscript, _COMPONENTS)
