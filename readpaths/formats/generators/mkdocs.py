"""MkDocs, with Material and the plugins for blogs, redirects, languages and macros."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from pathspec import GitIgnoreSpec

from readpaths.formats import article_fields
from readpaths.formats.article_fields import NO, YES, text_of, texts_of
from readpaths.formats.entries import Entry
from readpaths.formats.files import Unreadable
from readpaths.formats.front_matter import Fields
from readpaths.formats.generators import pymdown_blocks, pymdown_spans, snippets, tags, writing
from readpaths.formats.generators.base import Branch, Generator
from readpaths.formats.generators.menus import titles_in
from readpaths.formats.generators.mkdocs_blog import Blog, date_of
from readpaths.formats.generators.mkdocs_settings import enabled, inherited, items, table
from readpaths.formats.markdown_code import Listing, without_code
from readpaths.formats.pages import Page
from readpaths.formats.site_layout import INDEX, MARKDOWN
from readpaths.formats.sources import Source, beside

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

# Those whose marks are not ordinary prose, for pages that come without their settings.
_USUAL_EXTENSIONS = ["pymdownx.critic", "pymdownx.keys", "pymdownx.mark"]
_BADGE = re.compile(r"<!-- md:(\w+)([^\n<>]{0,500}?) ?-->")


class MkDocs(Generator):
    settings_file = re.compile(r"(?<![^/])mkdocs\.ya?ml$")
    syntax = re.compile(
        rf"^[ \t>]*+(?:(?:{pymdown_blocks.HEAD})[ ]*$|-+8<-|///[ ]\w+[ ]*(?:\||$))"
        rf"|\{{>>|{pymdown_spans.ICON}",
        re.MULTILINE | re.VERBOSE,
    )
    indents_code = False
    has_emoji = True
    shows_future = True
    repeat = "_{}"

    def __init__(self, source: Source, found: str = "") -> None:
        super().__init__(source, found)
        self._file_of_settings = cache(self.settings)
        self._settings = inherited(self, found) if found else {}
        folder = beside(found, "".join(texts_of(self._settings, "docs_dir")[-1:]) or "docs")
        self._docs = "" if folder in (None, ".") else f"{folder}/"
        plugins = enabled(self._settings.get("plugins"))
        self._plugins = dict(plugins)
        self._blogs = [Blog(options) for name, options in plugins if name == "blog"]
        extensions = self._settings.get("markdown_extensions") if found else _USUAL_EXTENSIONS
        self._extensions = dict(enabled(extensions))
        languages = map(table, items(self._plugins.get("i18n", {}).get("languages")))
        self._locales = {text_of(each, "locale"): each for each in languages if "locale" in each}

    def title(self) -> str:
        return text_of(self._settings, "site_name")

    def language(self) -> str:
        default = (
            c for c, each in self._locales.items() if text_of(each, "default").lower() in YES
        )
        return next(default, "") or text_of(
            table(self._settings.get("theme")), "language", "locale"
        )

    def page_files(self, files: list[str]) -> list[str]:
        return [file for file in files if file.startswith(self._docs)]

    def navigation(self) -> list[Branch] | None:
        return self._branches(self._settings.get("nav") or self._settings.get("pages")) or None

    def _branches(self, nav: Any) -> list[Branch]:
        entries = (item if isinstance(item, dict) else {"": item} for item in items(nav))
        return [
            Branch(title, self._target(to))
            if isinstance(to, str)
            else Branch(title, "", self._branches(to))
            for entry in entries
            for title, to in entry.items()
        ]

    def _target(self, link: str) -> str:
        if not link or "://" in link:
            return link
        path, code = link.partition("#")[0].lstrip("/"), self.language()
        names = (path, f"{code}/{path}", MARKDOWN.sub("", path) + f".{code}.md")
        files = [file for name in names if (file := beside(self._docs, name))]
        return next((f for f in files if self.source.read(f) is not None), self._docs + path)

    @cached_property
    def _titles(self) -> dict[str, str]:
        return titles_in(self.navigation() or [])

    def untitled(self, page: Page) -> str:
        return self._titles.get(page.file, "")

    def _fields(self, page: Page) -> Fields:
        """With what the `.meta.yml` of each folder above it says."""
        folders = (page.file[: slash.end()] for slash in re.finditer("^|/", page.file))
        above = [self._file_of_settings(f"{folder}.meta.yml") for folder in folders]
        return {name: value for fields in (*above, page.fields) for name, value in fields.items()}

    def _blog_of(self, page: Page) -> Blog | None:
        return next((b for b in self._blogs if page.file.startswith(self._docs + b.posts)), None)

    def _localised(self, file: str) -> tuple[str, str]:
        """A page's language, if its name has one, and its path without that."""
        path = file.removeprefix(self._docs)
        folder, _slash, rest = path.partition("/")
        stem, suffix = posixpath.splitext(MARKDOWN.sub("", path))
        if folder in self._locales:
            return folder, rest
        return (suffix[1:], f"{stem}.md") if suffix[1:] in self._locales else ("", path)

    @cached_property
    def _left_out(self) -> dict[str, GitIgnoreSpec]:
        patterns = {name: text_of(self._settings, name) for name in ("exclude_docs", "draft_docs")}
        patterns["exclude_docs"] = "/templates/\n" + patterns["exclude_docs"]
        patterns["exclude"] = "\n".join(texts_of(self._plugins.get("exclude", {}), "glob"))
        try:
            return {
                name: GitIgnoreSpec.from_lines(re.sub(r"(?m) #.*", "", lines).splitlines())
                for name, lines in patterns.items()
            }
        except ValueError as error:
            raise Unreadable(f"{self.found}: {error}") from error

    def why_hidden(self, page: Page) -> str:
        path, fields = page.file.removeprefix(self._docs), self._fields(page)
        reasons = [f"in {name}" for name, spec in self._left_out.items() if spec.match_file(path)]
        if text_of(self._locales.get(self._localised(page.file)[0], {}), "build").lower() in NO:
            reasons.append("its language is not built")
        index = page.file.removesuffix("README.md") + "index.md"
        if posixpath.basename(path) == "README.md" and self.source.read(index) is not None:
            reasons.append("index.md takes its place")
        if blog := self._blog_of(page):
            reasons.append(blog.why_hidden(fields))
        reasons += [super().why_hidden(page), super().why_hidden(page._replace(fields=fields))]
        return next(filter(None, reasons), "")

    def addresses(self, page: Page) -> list[str]:
        code, path = self._localised(page.file)
        blog = self._blog_of(page)
        own = blog.served_as(path, self._fields(page), without_code(page.body)) if blog else path
        prefix = "" if code in ("", self.language()) else f"{code}/"
        return [prefix + self._address(each) for each in (own, *self._redirects[path])]

    def _address(self, path: str) -> str:
        stem = MARKDOWN.sub("", path)
        if INDEX.search(stem):
            return INDEX.sub(r"\1", stem)
        return stem + (
            ".html" if text_of(self._settings, "use_directory_urls").lower() in NO else "/"
        )

    @cached_property
    def _redirects(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for old, new in table(self._plugins.get("redirects", {}).get("redirect_maps")).items():
            found[str(new).partition("#")[0]].append(old)
        return found

    def describe(self, entry: Entry, manuscript: "Manuscript") -> None:
        fields = self._fields(manuscript.page)
        article_fields.fill(entry, fields)
        if blog := self._blog_of(manuscript.page):
            authors = self._file_of_settings(self._docs + blog.authors_file)
            author = table(authors.get("authors", authors)).get(str(entry.author))
            entry.author = text_of(table(author), "name") or entry.author
            entry.date = date_of(fields, "created")
            entry.updated_on = date_of(fields, "updated") or entry.updated_on
            if re.fullmatch("[0-9]{1,6}", minutes := text_of(manuscript.page.fields, "readtime")):
                entry.minutes = int(minutes)

    def expand(self, markdown: str, manuscript: "Manuscript") -> str:
        options = self._extensions.get("pymdownx.snippets", {})
        stated = (each.replace("$config_dir", ".") for each in texts_of(options, "base_path"))
        folders = [
            each.replace("$docs_dir", self._docs) if "$" in each else self.top + each
            for each in stated
        ]
        appended = (f'\n\n--8<-- "{name}"' for name in texts_of(options, "auto_append"))
        if "macros" in self._plugins:
            markdown = re.sub(r"\{\{ *+([\w.]+) *\}\}", self._variable, markdown)
        if any(hook.endswith("shortcodes.py") for hook in texts_of(self._settings, "hooks")):
            markdown = _BADGE.sub(_badge, markdown)
        text = "".join([pymdown_blocks.with_fences_closed(markdown), *appended])
        return snippets.expanded(text, folders or [f"{self.top}."], manuscript)

    def _variable(self, old: re.Match[str]) -> str:
        value: Any = table(self._settings.get("extra")) | {"config": self._settings}
        for name in old[1].split("."):
            value = table(value).get(name)
        return value[:1000] if isinstance(value, str) else old[0]

    def listing(self, listing: Listing, manuscript: "Manuscript") -> Listing:
        # The notes that such marks stand for are in the numbered list below.
        is_example = "```" in listing.code
        code = listing.code if is_example else re.sub(r"(?<=[ #/])(\(\d+\))!", r"\1", listing.code)
        if not re.search(r"(?:^|[{ ])\.[a-z]|hl_lines=|linenums=|^title=", listing.info):
            return Listing(listing.info, code)
        options = tags.Tag("", listing.info, None, "")
        language = next(iter(options.bare), "").removeprefix(".")
        marked = options.named.get("hl_lines", "").split()
        return Listing(writing.fence_info(language, options.named.get("title", ""), marked), code)

    def convert(self, markdown: str, manuscript: "Manuscript") -> str:
        markdown = pymdown_spans.without_remarks(markdown, manuscript)
        markdown = pymdown_blocks.with_code_held(markdown, manuscript)
        if self.found:
            markdown = re.sub(r"(?<![^\n])(?<![^\n]\n)(#{1,6}+)(?=[^\W\d])", r"\1 ", markdown)
        markdown = pymdown_spans.convert(markdown, self._extensions, manuscript)
        return pymdown_blocks.convert(markdown, manuscript)

    def heading_id(self, words: str) -> str:
        if "slugify" in self._extensions.get("toc", {}):
            return re.sub(r"[^\w -]", "", words).strip().lower().replace(" ", "-")
        letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
        return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", letters).strip().lower())


def _badge(old: re.Match[str]) -> str:
    """Material's hook `shortcodes.py`, which other sites copy, shows these comments to readers."""
    kind, words = old[1], old[2].strip()
    if kind in ("option", "setting"):
        anchor = words if kind == "setting" else f"+{words}"
        return f'<a id="{anchor}"></a>`{re.split("[.:]", words, maxsplit=1)[-1]}`'
    return f"<small>{kind.capitalize()}{words and ': '}{words}.</small>"
