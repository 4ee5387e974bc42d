"""Hugo: its settings, what it leaves unpublished, and where it serves a page."""

import posixpath
import re
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from readpaths.formats import article_fields, site_layout
from readpaths.formats.article_fields import NO, YES, text_of, texts_of
from readpaths.formats.entries import Entry
from readpaths.formats.front_matter import Fields
from readpaths.formats.generators import hugo_text, plain
from readpaths.formats.generators.base import Generator
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.templating import (
    content_folder,
    folders_above,
    look_up,
    matches,
    table,
    tables,
)
from readpaths.formats.markdown_code import Listing
from readpaths.formats.pages import Page, read_page
from readpaths.formats.site_layout import MARKDOWN, Place

_DATE_TOKENS = {"year": "%Y", "month": "%m", "day": "%d", "monthname": "%B", "yearday": "%j"}
_DATE_TOKENS |= {"weekdayname": "%A", "2006": "%Y", "06": "%y", "01": "%m", "02": "%d"}


class _Content(NamedTuple):
    """A file, as Hugo reads its name."""

    root: str
    language: str
    # From the root, with its slash.
    folder: str
    stem: str

    @property
    def path(self) -> str:
        return (self.folder + ("" if self.stem in ("index", "_index") else self.stem)).strip("/")

    @property
    def kind(self) -> str:
        return "page" if self.stem != "_index" else "section" if self.folder else "home"


class Hugo(Generator):
    settings_file = re.compile(r"(?:^|(?<=/))(config/_default/)?(hugo|config)\.(toml|ya?ml|json)$")
    layout = re.compile(r"(^|/)_index\.([\w-]+\.)?md$|^content/posts?/")
    syntax = re.compile(r"\{\{[<%]")

    def is_meant(self) -> bool:
        text = (self.source.read(self.found) or b"").lower()
        is_named = re.search(r"hugo\.\w+$|_default/|\.toml$", self.found)
        return bool(is_named or b"baseurl" in text) and not re.search(rb"(?m)^base_url\b", text)

    @cached_property
    def config(self) -> Fields:
        config = _lowered(self.settings(self.found)) if self.found else {}
        for environment in ("_default", "production") if self.found else ():
            part = rf"{re.escape(self.top)}config/{environment}/(\w+)(\.[\w-]+)?\.(toml|ya?ml|json)"
            for file in filter(None, map(re.compile(part).fullmatch, self.source.names)):
                name, said = file[1].lower(), _lowered(self.settings(file[0]))
                said = {file[2][1:].lower(): said} if file[2] else said
                is_whole = name in ("hugo", "config") or said.keys() == {name}
                config |= said if is_whole else {name: table(config.get(name)) | said}
        return config

    def title(self) -> str:
        return self._setting("title", self.language())

    def language(self) -> str:
        names = ("defaultcontentlanguage", "languagecode")
        return text_of(self.config, *names[: 1 if self._languages else 2]).lower()

    def page_files(self, files: list[str]) -> list[str]:
        if not self.found:
            return super().page_files(files)
        return [file for file in files if file.startswith(tuple(self._roots))]

    def place(self, file: str) -> Place | None:
        content = self._content(file)
        is_plain = site_layout.language_code(content.root.rstrip("/").rpartition("/")[2], ())
        if is_plain or not self._roots.get(content.root):
            return None
        return Place(f"{self.top}content/{content.path}".rstrip("/"), content.language)

    def why_hidden(self, page: Page) -> str:
        content, fields = self._content(page.file), self._fields(page)
        render = text_of(table(fields.get("build") or fields.get("_build")), "render").lower()
        above = [self._indexes.get((content.root, each)) for each in folders_above(content.folder)]
        bundles = [index for index in above[content.stem == "index" : -1] if index == "index"]
        language = table(self._languages.get(content.language))
        reasons = {
            f"render: {render}": render in ("never", "link", *NO),
            "a resource of a bundle, not a page": bundles,
            "in a section that is a draft": any(
                _is_on(section.get("draft")) for section in self._sections(content)
            ),
            "named by ignoreFiles": any(
                _ignores(pattern, page.file.removeprefix(self.top))
                for pattern in texts_of(self.config, "ignorefiles")
            ),
            "its language is disabled": _is_on(language.get("disabled"))
            or content.language in texts_of(self.config, "disablelanguages"),
        }
        if own := super().why_hidden(page):
            return own
        if cascaded := article_fields.why_held_back(fields, page.file):
            return f"{cascaded}, by a cascade"
        return next((reason for reason, holds in reasons.items() if holds), "")

    def addresses(self, page: Page) -> list[str]:
        content, fields = self._content(page.file), self._fields(page)
        in_folder = _is_on(self.config.get("defaultcontentlanguageinsubdir"))
        is_default = content.language == (self.language() or "en")
        prefix = "/" if is_default and not in_folder else f"/{content.language}/"
        if (url := text_of(fields, "url")) and "://" not in url:
            url = _filled(url, content, fields)
            return [posixpath.join(prefix, url) + ("" if re.search(r"\.\w+$|/$", url) else "/")]
        if not self.found and (stated := super().addresses(page)):
            return stated
        section, slug = content.folder.partition("/")[0], text_of(fields, "slug")
        own = look_up(self._languages, f"{content.language}.permalinks")
        patterns = table(own or self.config.get("permalinks"))
        pattern = text_of(table(patterns.get(content.kind)), section.lower() or "/")
        if content.kind == "page":
            pattern = pattern or text_of(patterns, section.lower() or "/")
        is_renamed = slug and content.kind == "page"
        path = posixpath.join(posixpath.dirname(content.path), slug) if is_renamed else content.path
        path = re.sub(
            r"[^\w./+~@-]", "", (_filled(pattern, content, fields) or path).replace(" ", "-")
        )
        path = path if _is_on(self.config.get("disablepathtolower")) else path.lower()
        ugly = self.config.get("uglyurls")
        is_ugly = content.kind == "page" and _is_on(table(ugly).get(section, ugly))
        end = "" if path.endswith(".html") else ".html" if is_ugly else "/"
        return [re.sub("/+", "/", prefix + path.strip("/") + end)]

    def describe(self, entry: Entry, manuscript: Manuscript) -> None:
        fields = self._fields(manuscript.page)
        fields = table(fields.get("params")) | fields
        entry.author = entry.author or text_of(fields, "author", "authors")
        entry.category = entry.category or text_of(fields, "categories")
        entry.tags = entry.tags or [*texts_of(fields, "tags")]
        resources = {text_of(each, "name"): each for each in tables(fields.get("resources"))}
        cover = text_of(manuscript.page.fields, "featuredimage", "images")
        cover = text_of(resources.get(cover or "featured-image", {}), "src") or cover
        if cover and not entry.cover and "://" not in cover:
            entry.cover = manuscript.resolve(manuscript, cover) or ""

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        root = self._content(manuscript.page.file).root
        markdown = hugo_text.expand(markdown, manuscript, self._params(manuscript.page), root)
        if self._is_loveit:
            return re.sub(r"\{\?(\S)\}", lambda escaped: manuscript.hold(escaped[1]), markdown)
        return markdown

    def listing(self, listing: Listing, manuscript: Manuscript) -> Listing:
        return hugo_text.listing(listing)

    def convert(self, markdown: str, manuscript: Manuscript) -> str:
        param = self._params(manuscript.page)
        passes = _is_on(look_up(self.config, "markup.goldmark.extensions.passthrough.enable"))
        asked = any(_is_on(param(name)) for name in ("math", "katex", "mathjax", "math.enable"))
        if passes or asked or self._is_loveit or "katex" in manuscript.written:
            passes = passes or (asked and not self.found)
            markdown = hugo_text.with_formulas(markdown, manuscript, passes_through=passes)
        markdown = hugo_text.from_loveit(markdown) if self._is_loveit else markdown
        markdown = plain.without_attributes(markdown)
        return plain.with_emoji(markdown) if _is_on(self.config.get("enableemoji")) else markdown

    @cached_property
    def _is_loveit(self) -> bool:
        themes = f"{self.config.get('theme')} {look_up(self.config, 'module.imports')}"
        return bool(re.search(r"(?i)\b(love|fix|do)it\b", themes))

    @cached_property
    def _languages(self) -> Fields:
        return table(self.config.get("languages"))

    @cached_property
    def _roots(self) -> dict[str, str]:
        """The folders of content, the deepest first, each with its language if it has one."""
        roots = {text_of(self.config, "contentdir") or "content": ""}
        roots |= {text_of(table(own), "contentdir"): code for code, own in self._languages.items()}
        for mount in tables(look_up(self.config, "module.mounts")):
            if text_of(mount, "target") == "content":
                matrix = table(look_up(mount, "sites.matrix"))
                roots[text_of(mount, "source")] = text_of(mount | matrix, "lang", "languages")
        names = sorted(filter(None, roots), key=len, reverse=True)
        return {f"{posixpath.normpath(self.top + n)}/".removeprefix("./"): roots[n] for n in names}

    @cached_property
    def _indexes(self) -> dict[tuple[str, str], str]:
        """By root and folder: "index" for a leaf bundle, and "_index" for a section."""
        contents = map(self._content, filter(MARKDOWN.search, reversed(self.source.names)))
        return {(c.root, c.folder): c.stem for c in contents if c.stem in ("index", "_index")}

    @cached_property
    def _section_fields(self) -> dict[tuple[str, str], Fields]:
        """By language and folder."""
        files = (file for file in self.source.names if "_index." in file and MARKDOWN.search(file))
        contents = {file: self._content(file) for file in self.page_files(list(files))}
        return {
            (content.language, content.folder): _lowered(read_page(self.source, file).fields)
            for file, content in contents.items()
        }

    def _setting(self, name: str, language: str) -> str:
        return text_of(self.config | table(self._languages.get(language or "en")), name)

    def _content(self, file: str) -> _Content:
        root = next((each for each in self._roots if file.startswith(each)), content_folder(file))
        path, language = MARKDOWN.sub("", file.removeprefix(root)), self._roots.get(root, "")
        first, slash, rest = path.partition("/")
        if not self.found and slash and site_layout.language_code(first, ()):
            root, language, path = root + first + slash, first, rest
        stem, suffix = posixpath.splitext(path)
        code = suffix[1:].lower()
        is_index = posixpath.basename(stem) in ("index", "_index")
        if code in self._languages or (code and is_index) or site_layout.language_code(code, ()):
            path, language = stem, code
        folder, slash, stem = path.rpartition("/")
        return _Content(root, language or self.language() or "en", folder + slash, stem)

    def _sections(self, content: _Content) -> list[Fields]:
        """The front matter of those that it is in, the nearest first."""
        known, default = self._section_fields, self.language() or "en"
        return [
            known.get((content.language, folder)) or known.get((default, folder), {})
            for folder in folders_above(content.folder)
        ]

    def _fields(self, page: Page) -> Fields:
        """With what its sections and the settings cascade to it."""
        content, fields = self._content(page.file), _lowered(page.fields)
        for name in ("build", "_build", "cascade"):
            page.fields.get(name)
        facts = {"path": f"/{content.path.lower()}", "kind": content.kind}
        facts |= {"lang": content.language, "environment": "production"}
        language = table(self._languages.get(content.language))
        for above in (*self._sections(content), language, self.config):
            for cascade in tables(above.get("cascade")):
                target = table(cascade.get("target") or cascade.get("_target"))
                if all(matches(facts[name], [text_of(target, name) or "*"]) for name in facts):
                    fields = cascade | fields
        return table(fields)

    def _params(self, page: Page) -> Any:
        fields, language = self._fields(page), self._content(page.file).language
        site = table(self.config.get("params")) | table(
            look_up(self._languages, f"{language}.params")
        )
        known = site | table(fields.get("params")) | fields
        return lambda name: page.fields.get(name.lower()) or look_up(known, name.lower())


def _lowered(value: Any) -> Any:
    """Hugo reads the names of settings in any case."""
    if isinstance(value, dict):
        return {name.lower(): _lowered(each) for name, each in value.items()}
    return [_lowered(each) for each in value] if isinstance(value, list) else value


def _is_on(value: object) -> bool:
    return str(value).lower() in YES


def _ignores(pattern: str, file: str) -> bool:
    """True also of a pattern that cannot be read, or that could take very long to match."""
    if len(re.findall(r"[*+?{(]", pattern)) <= 4 and not re.search(r"\)[*+{]", pattern):
        with suppress(re.error):
            return bool(re.search(pattern, file) or re.search(pattern, f"/{file}"))
    return True


def _filled(pattern: str, content: _Content, fields: Fields) -> str:
    name, slug = posixpath.basename(content.path), text_of(fields, "slug")
    title = text_of(fields, "title").replace("/", "-")
    sections = posixpath.dirname(content.path) if content.kind == "page" else content.path
    values = {"section": sections.partition("/")[0], "sections": sections, "title": title}
    values |= {"slug": slug or title or name, "filename": name, "contentbasename": name}
    values |= {"slugorfilename": slug or name, "slugorcontentbasename": slug or name}
    if date := article_fields.date_of(fields, name):
        values |= {token: date.strftime(form) for token, form in _DATE_TOKENS.items()}

    def value(token: re.Match[str]) -> str:
        parts = values.get(token[1], "").split("/")
        if token[2] is not None:
            start, colon, end = token[2].replace("last", "-1").partition(":")
            parts = (
                parts[int(start or 0) :][:1]
                if not colon
                else parts[int(start or 0) : int(end or 99)]
            )
        return "/".join(parts)

    return re.sub(r":(\w+)(?:\[((?:\d\d?|last)?(?::(?:\d\d?|last)?)?)\])?", value, pattern)
