"""Zola."""

import posixpath
import re
from functools import cached_property, partial

from readpaths.formats import article_fields
from readpaths.formats.article_fields import NO, YES, text_of, texts_of
from readpaths.formats.entries import Entry
from readpaths.formats.front_matter import Fields
from readpaths.formats.generators import widgets, writing
from readpaths.formats.generators.base import Generator
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.tags import Tag
from readpaths.formats.generators.templating import (
    content_folder,
    dashed,
    fill_tags,
    folders_above,
    matches,
    table,
    without_accents,
)
from readpaths.formats.markdown_code import Listing
from readpaths.formats.pages import Page, read_page

_ARGUMENTS = r"\((?:(?!\{[{%]).){0,2000}?\)"
_CALL = re.compile(rf"\{{\{{-?\s*+()(\w++)({_ARGUMENTS})\s*+-?\}}\}}", re.DOTALL)
_BLOCK = re.compile(rf"\{{%-?\s*+(?:(end)|(\w++)({_ARGUMENTS}))\s*+-?%\}}", re.DOTALL)
_ESCAPED = re.compile(r"(\{[{%])/\*((?:(?!\{[{%]/\*).){0,2000}?)\*/([%}]\})", re.DOTALL)
_COMMENT = re.compile(r"\{%\s*+comment\(\)\s*+%\}.*?(?:\{%\s*+end\s*+%\}|\Z)", re.DOTALL)
_LINK = re.compile(r"(\]\(<?|\]:[ \t]*+)@/(?=[^\s()]{1,999}\.md\b)")
_DATE = re.compile(r"^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?\s*[-_]")
_FORMULAS = ("katex", "math")


class Zola(Generator):
    settings_file = re.compile(r"(?:^|(?<=/))(zola|config)\.toml$")
    layout = re.compile(r"^templates/shortcodes/")
    syntax = re.compile(rf"\{{[{{%](/\*)?\s*+\w++\((\w+=|\))|{_LINK.pattern}")
    shows_future = True
    # Its aliases start at the site's top even without a slash, so `addresses` gives them.
    aliases_redirect = False

    def is_meant(self) -> bool:
        return bool(re.search(rb"(?m)^\s?base_url\b", self.source.read(self.found) or b""))

    @cached_property
    def config(self) -> Fields:
        return self.settings(self.found) if self.found else {}

    def title(self) -> str:
        return text_of(self.config, "title")

    def language(self) -> str:
        return text_of(self.config, "default_language")

    def page_files(self, files: list[str]) -> list[str]:
        return [file for file in files if file.startswith(f"{self.top}content/")]

    def why_hidden(self, page: Page) -> str:
        stem, language = self._named(page.file)
        names = (f"{folder}_index{language and '.'}{language}.md" for folder in folders_above(stem))
        sections = [self._sections.get(f"{self.top}content/{name}", {}) for name in names]
        is_page = posixpath.basename(stem) != "_index"
        parent = sections[min(stem.endswith("/index"), len(sections) - 1)]
        order = text_of(parent, "sort_by")
        has_order = text_of(page.fields, order) or (order == "date" and re.search(r"\d{4}-", stem))
        reasons = {
            "render = false": text_of(page.fields, "render").lower() in NO,
            "in a section that is a draft": any(
                text_of(each, "draft").lower() in YES for each in sections
            ),
            "hidden = true": any(
                text_of(each, "hidden").lower() in YES for each in (page.fields, *sections)
            ),
            "named by ignored_content": any(
                matches(name, texts_of(self.config, "ignored_content"))
                for name in (f"/{page.file}", page.file.removeprefix(f"{self.top}content/"))
            ),
            f"no {order}, by which its section is sorted": is_page
            and order in ("date", "weight")
            and not has_order,
        }
        found = (reason for reason, holds in reasons.items() if holds)
        return super().why_hidden(page) or next(found, "")

    def addresses(self, page: Page) -> list[str]:
        stem, language = self._named(page.file)
        folder, name = posixpath.split(stem.removesuffix("/index"))
        if text_of(table(self.config.get("slugify")), "paths_keep_dates").lower() not in YES:
            name = _DATE.sub("", name)
        slug = self._slug(text_of(page.fields, "slug") or name, "paths")
        path = posixpath.join(language, folder, "" if name in ("_index", "index") else slug)
        own = f"/{(text_of(page.fields, 'path') or path).strip('/')}/".replace("//", "/")
        return [own, *texts_of(page.fields, "aliases")]

    def describe(self, entry: Entry, manuscript: Manuscript) -> None:
        fields = manuscript.page.fields
        taxonomies, extra = table(fields.get("taxonomies")), table(fields.get("extra"))
        categories = texts_of(taxonomies, "categories", "category")
        entry.category = entry.category or next(iter(categories), "")
        entry.author = entry.author or text_of(extra | taxonomies, "authors", "author")
        entry.author = entry.author or text_of(self.config, "author")
        others = taxonomies.keys() - {"categories", "category", "authors", "author"}
        entry.tags += dict.fromkeys([*texts_of(taxonomies, *sorted(others)), *categories[1:]])
        if (cover := article_fields.cover_of(extra)) and not entry.cover and "://" not in cover:
            entry.cover = manuscript.resolve(manuscript, cover) or ""

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        markdown = _ESCAPED.sub(lambda old: manuscript.hold("".join(old.groups())), markdown)
        markdown = _COMMENT.sub("", markdown)
        for pattern in (_CALL, _BLOCK):
            markdown = fill_tags(markdown, pattern, manuscript, partial(_restated, manuscript))
        return markdown

    def listing(self, listing: Listing, manuscript: Manuscript) -> Listing:
        if not re.match(r"[\w+#-]*,|\w+=", listing.info):
            return listing
        first, *_rest = words = [word.strip() for word in listing.info.split(",")]
        options = {name: value for name, _sign, value in (word.partition("=") for word in words)}
        lines = list(enumerate(listing.code.split("\n"), 1))
        hidden, marked = (_spans(options.get(name, "")) for name in ("hide_lines", "hl_lines"))
        shown = [(old, line) for old, line in lines if not any(old in span for span in hidden)]
        numbers = [str(n) for n, (old, _) in enumerate(shown, 1) if any(old in s for s in marked)]
        info = writing.fence_info("" if "=" in first else first, options.get("name", ""), numbers)
        return Listing(info, "\n".join(line for _old, line in shown))

    def convert(self, markdown: str, manuscript: Manuscript) -> str:
        root = f"{self.top}content/" if self.found else content_folder(manuscript.file)
        return _LINK.sub(lambda link: f"{link[1]}/{root.replace(' ', '%20')}", markdown)

    def heading_id(self, words: str) -> str:
        return self._slug(words, "anchors")

    @cached_property
    def _sections(self) -> dict[str, Fields]:
        files = (file for file in self.source.names if re.search(r"/_index\.[\w.-]*md$", file))
        return {file: read_page(self.source, file).fields for file in self.page_files([*files])}

    def _named(self, file: str) -> tuple[str, str]:
        """A file's path within the content, without suffixes, and the language that one names."""
        path = posixpath.splitext(file.removeprefix(f"{self.top}content/"))[0]
        stem, suffix = posixpath.splitext(path)
        is_language = suffix[1:] in table(self.config.get("languages"))
        return (stem, suffix[1:]) if is_language else (path, "")

    def _slug(self, text: str, setting: str) -> str:
        if text_of(table(self.config.get("slugify")), setting) in ("safe", "off"):
            return re.sub(r"[<>:/|?*#\\()\[\]{}]", "", text).replace(" ", "_")
        return dashed(without_accents(text))


def _restated(manuscript: Manuscript, tag: Tag) -> str:
    arguments = re.sub(
        r"""("[^"]*"|'[^']*'|`[^`]*`)|,|\s*+(=)\s*""",
        lambda part: part[1] or part[2] or " ",
        tag.arguments[1:-1],
    )
    if tag.inner and (tag.name == "mermaid" or tag.name in _FORMULAS):
        language = "math" if tag.name in _FORMULAS else tag.name
        return writing.block(Listing(language, tag.inner).fenced())
    return widgets.restate(tag._replace(arguments=arguments), manuscript)


def _spans(text: str) -> list[range]:
    found = re.findall(r"(\d{1,9})(?:-(\d{1,9}))?", text)[:99]
    return [range(int(start), int(end or start) + 1) for start, end in found]
