"""Jekyll: its settings, what it leaves unpublished, and where it serves a page."""

import posixpath
import re
import textwrap
from contextlib import suppress
from functools import cached_property
from typing import Any

from readpaths.formats import article_fields, front_matter
from readpaths.formats.article_fields import NO, YES, text_of, texts_of
from readpaths.formats.entries import Entry
from readpaths.formats.files import Unreadable
from readpaths.formats.front_matter import Fields
from readpaths.formats.generators import kramdown, liquid, plain
from readpaths.formats.generators.base import Generator
from readpaths.formats.generators.liquid_values import Scope
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.templating import dashed, look_up, matches, table, tables
from readpaths.formats.pages import Page, read_text
from readpaths.formats.site_layout import DATED

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_TOKENS = {"year": "%Y", "short_year": "%y", "month": "%m", "short_month": "%b", "day": "%d"}
_DATE_TOKENS |= {"long_month": "%B", "y_day": "%j", "week": "%V", "short_day": "%a"}
_MACHINERY = re.compile(r"(_(includes|layouts|site|data|sass|plugins)|vendor)/")


class Jekyll(Generator):
    settings_file = re.compile(r"(?:^|(?<=/))_config\.(ya?ml|toml)$")
    layout = re.compile(r"(^|/)_posts/")
    syntax = re.compile(
        r"""(?<!\{)\{%-?\s*+\w++(?!\() | \{::?[ .\#\w]
          | (?<![=$])\{\{-?\s*+(?: (?:site|page)\. | ["'][^"'{}]*+["']\s*+\| )""",
        re.VERBOSE,
    )
    # Its `redirect_from` starts at the site's top even without a slash, so `addresses` gives it.
    aliases_redirect = False

    def is_meant(self) -> bool:
        # Hexo and Jupyter Book name their settings alike.
        is_hexo = b"source_dir:" in (self.source.read(self.found) or b"")
        return not is_hexo and f"{self.top}_toc.yml" not in self.source.names

    @cached_property
    def config(self) -> Fields:
        return self.settings(self.found) if self.found else {}

    def title(self) -> str:
        return text_of(self.config, "title", "name")

    def language(self) -> str:
        return text_of(self.config, "lang", "locale")

    def page_files(self, files: list[str]) -> list[str]:
        paths = {
            file.removeprefix(self._root): file for file in files if file.startswith(self._root)
        }
        usual = set(super().page_files(list(paths)))
        return [
            file
            for path, file in paths.items()
            if path in usual
            or (not _MACHINERY.match(path) and (self.source.read(file) or b"").startswith(b"---"))
        ]

    def why_hidden(self, page: Page) -> str:
        path, kind = page.file.removeprefix(self._root), self._kind(page.file)
        if reason := super().why_hidden(page):
            return reason
        if reason := article_fields.why_held_back(self._fields(page), page.file):
            return f"{reason}, by the defaults"
        included = texts_of(self.config, "include")
        private = [
            name
            for name in path.split("/")
            if name.startswith(("_", "#", "~")) and name not in (f"_{kind}", *included)
        ]
        is_output = text_of(table(self._collections.get(kind)), "output").lower() in YES
        reasons = {
            f"Jekyll skips {next(iter(private), '')}": private,
            "named by exclude": _is_named(path, texts_of(self.config, "exclude"))
            and path not in included,
            f"the collection {kind} has no output": kind not in ("pages", "posts")
            and not is_output,
            "a post without a date in its name": self.found
            and kind == "posts"
            and not DATED.match(posixpath.basename(path)),
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def addresses(self, page: Page) -> list[str]:
        fields, kind = self._fields(page), self._kind(page.file)
        whole = posixpath.splitext(page.file.removeprefix(self._root))[0]
        above, _folder, path = whole.rpartition(f"_{kind}/")
        folder, name = posixpath.split(path)
        style = text_of(self.config, "permalink") or "date"
        style = _STYLES.get(style, style)
        end = "/" if style.endswith("/") else ".html" if style.endswith(":output_ext") else ""
        usual = {
            "posts": style,
            "pages": "/:path/" + ("" if name == "index" else f":basename{end}"),
        }
        pattern = text_of(page.fields, "permalink") or text_of(fields, "permalink")
        pattern = pattern or text_of(table(self._collections.get(kind)), "permalink")
        pattern = _STYLES.get(pattern, pattern) or usual.get(kind, f"/:collection/:path{end}")
        title = text_of(fields, "slug") or DATED.sub("", name)
        above = above.removeprefix(text_of(self.config, "collections_dir"))
        categories = dict.fromkeys([*above.split("/"), *_categories(fields)])
        values = {"collection": kind, "path": folder if kind == "pages" else path, "basename": name}
        values |= {"title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", title).strip("-")}
        values |= {"slug": dashed(title), "name": dashed(name), "output_ext": ".html"}
        values |= {"categories": "/".join(categories).lower()}
        values |= {"slugified_categories": "/".join(map(dashed, categories))}
        if date := article_fields.date_of(fields, name):
            values |= {token: date.strftime(form) for token, form in _DATE_TOKENS.items()}
            values |= {"i_month": str(date.month), "i_day": str(date.day)}
        own = re.sub(r":([a-z_]*[a-z])", lambda token: values.get(token[1], ""), f"/{pattern}")
        former = texts_of(page.fields, "redirect_from", "aliases")
        return [re.sub("/+", "/", own), *(each for each in former if "://" not in each)]

    def describe(self, entry: Entry, manuscript: Manuscript) -> None:
        fields = self._fields(manuscript.page)
        author = text_of(fields, "author", "authors")
        authors = table(self._site("data.authors") or self.config.get("authors"))
        entry.author = text_of(authors, author) or author
        entry.category, *others = _categories(fields) or [""]
        entry.tags = entry.tags or [*texts_of(fields, "tags")]
        if isinstance(fields.get("categories"), str):
            entry.tags += [other for other in others if other not in entry.tags]

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        fields = self._fields(manuscript.page)
        if text_of(fields, "render_with_liquid").lower() in NO:
            return liquid.as_text(markdown, manuscript)
        includes = f"{self._root}{text_of(self.config, 'includes_dir') or '_includes'}/"
        variables = {"page": fields, "jekyll": {"environment": "production"}}
        return liquid.render(markdown, manuscript, Scope(self._site, includes, variables))

    def convert(self, markdown: str, manuscript: Manuscript) -> str:
        markdown = kramdown.convert(markdown, manuscript)
        has_emoji = "jemoji" in texts_of(self.config, "plugins", "gems")
        return plain.with_emoji(markdown) if has_emoji else markdown

    @cached_property
    def _root(self) -> str:
        folder = posixpath.normpath(self.top + text_of(self.config, "source"))
        return f"{folder}/".removeprefix("./")

    @cached_property
    def _collections(self) -> Fields:
        named = dict.fromkeys(texts_of(self.config, "collections"))
        return {"posts": None} | (table(self.config.get("collections")) or named)

    @cached_property
    def _data(self) -> Fields:
        """The files of `_data/` that have been asked for, by name."""
        return {}

    def _site(self, name: str) -> Any:
        if name in ("url", "baseurl", "github.url"):
            # Links start at the site's top.
            return ""
        if not (data := re.fullmatch(r"data\.([\w-]+)(.*)", name)):
            return look_up(self.config, name)
        if data[1] not in self._data:
            files = (f"{self._root}_data/{data[1]}.{end}" for end in ("yml", "yaml", "json"))
            text = next(filter(None, (read_text(self.source, file) for file in files)), "")
            # Put under its name, since it may be a list.
            named = f"{data[1]}:\n" + textwrap.indent(text.removeprefix("---"), " ")
            self._data[data[1]] = None
            with suppress(Unreadable):
                self._data[data[1]] = front_matter.parse(named, ".yml")[data[1]] or None
        return look_up(self._data, data[1] + data[2])

    def _kind(self, file: str) -> str:
        """Its collection, or "pages"."""
        folders = file.removeprefix(self._root).split("/")[:-1]
        names = (name[1:] for name in folders if name.startswith("_"))
        return next((name for name in names if name in self._collections), "pages")

    def _fields(self, page: Page) -> Fields:
        """With the settings' defaults for it. Those of a longer path win."""
        path, kind, fields = page.file.removeprefix(self._root), self._kind(page.file), Fields()
        inner = path.removeprefix(text_of(self.config, "collections_dir") + "/")
        defaults = [
            (table(e.get("scope")), table(e.get("values")))
            for e in tables(self.config.get("defaults"))
        ]
        for scope, values in sorted(defaults, key=lambda each: len(text_of(each[0], "path"))):
            folder = text_of(scope, "path").strip(".") or "*"
            is_within = _is_named(path, [folder]) or _is_named(inner, [folder])
            if is_within and text_of(scope, "type") in ("", kind):
                fields |= values
        return fields | page.fields


def _is_named(path: str, names: list[str]) -> bool:
    """Each is a file, a folder or a glob."""
    bare = (name.removeprefix("./").strip("/") for name in names)
    return any(matches(path, [name, f"{name}/*"]) for name in bare)


def _categories(fields: Fields) -> list[str]:
    several = fields.get("categories")
    names = (
        several.replace(",", " ").split()
        if isinstance(several, str)
        else texts_of(fields, "categories")
    )
    return [*texts_of(fields, "category"), *names]
