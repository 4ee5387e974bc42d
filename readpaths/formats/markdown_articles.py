"""Reads the Markdown files of a Hugo, Jekyll, Docusaurus or Astro site, or of an export."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from readpaths.formats import article_fields, front_matter, site_layout, site_links
from readpaths.formats.article_fields import text_of
from readpaths.formats.entries import Collection, Entry, entry_link, image_link
from readpaths.formats.files import Unreadable, decode, some
from readpaths.formats.markdown_code import Shelf
from readpaths.formats.markdown_source import plain
from readpaths.formats.shortcodes import ATTRIBUTES, Conversion, unindented
from readpaths.formats.site_layout import DATED, MARKDOWN, Place
from readpaths.formats.site_links import Routes
from readpaths.formats.sources import Source

# After any badges or logo.
HEADING = re.compile(
    r"((?:[ \t]*\n|\[?!\[.*\n)*+)(?:(#{1,6})[ \t]+(\S.*)|(\S.*)\n=+[ \t]*)(?:\n|\Z)"
)
MAX_LENGTH = 2_000_000
MAX_INCLUDES = 200
NAMED = 100

UNCONVERTED = "Could not be converted, apart from any words that they carry"
NO_IMAGE = "Images, videos and PDFs that are missing keep their addresses"
NO_PAGE = "Links to what is not in the import keep their addresses"
NO_DATE = "Dates that could not be read"
LEFT_OUT = "Left out, as they are not articles"

_parser = MarkdownIt("commonmark")


class Page(NamedTuple):
    file: str
    fields: front_matter.Fields
    body: str

    @property
    def is_exported(self) -> bool:
        return self.fields.get("format") == article_fields.FORMAT


def read_markdown(source: Source, languages: Sequence[str]) -> Collection:
    pages, left_out = _article_pages(source)
    places = site_layout.places([page.file for page in pages], languages)
    site = _Site(source, Routes(source.name.lower()))
    keyed = list(_keyed(pages, places, languages))
    for page, place in keyed:
        stated = article_fields.stated_addresses(page.fields)
        site.routes.add(page.file, place.key, places[page.file].key, stated)
    entries = [site.entry(page, place, places[page.file].key) for page, place in keyed]
    # The first entry of an article names it, and that should not depend on the alphabet.
    entries.sort(key=lambda entry: (entry.key, entry.language not in ("", *languages[:1])))
    warnings = [f"{LEFT_OUT}: {some(left_out, NAMED)}."] if left_out else []
    return Collection(entries, [*warnings, *site.warnings()])


def read_entry(
    source: Source, name: str, known_files: Iterable[str], warnings: list[str] | None = None
) -> Entry:
    """One file, with its name as its key. Its links to `known_files` lead to their entries."""
    site = _Site(source, _routes_to(frozenset(known_files)))
    entry = site.entry(_page(source, name), Place(name, ""), _path_of(name))
    entry.key = name
    if warnings is not None:
        for warning in site.warnings():
            _merge(warnings, warning)
    return entry


def _merge(warnings: list[str], warning: str) -> None:
    """Files with the same problem share a warning."""
    problem, _colon, files = warning.partition(": ")
    for number, earlier in enumerate(warnings):
        if earlier.startswith(problem) and earlier.count("), ") < NAMED:
            warnings[number] = f"{earlier.removesuffix('.')}, {files}"
            return
    warnings.append(warning)


@lru_cache(maxsize=1)
def _routes_to(files: frozenset[str]) -> Routes:
    routes = Routes()
    for file in sorted(files):
        routes.add(file, file, _path_of(file))
    return routes


def _path_of(file: str) -> str:
    return site_layout.INDEX.sub("", MARKDOWN.sub("", file))


def _article_pages(source: Source) -> tuple[list[Page], list[str]]:
    if source.data is not None:
        decode(source.data)  # Refuses an empty file, which is allowed only among others.
        return [_page(source, source.name)], []
    files = list(filter(MARKDOWN.search, source.names))
    # An exported article may well be called "readme" or "license".
    marked = (f for f in files if article_fields.FORMAT.encode() in (source.read(f) or b"")[:99])
    wanted = sorted({*site_layout.article_files(files), *marked}) or files
    pages = [_page(source, file) for file in wanted]
    pages = [p for p in pages if text_of(p.fields, "headless").lower() not in article_fields.YES]
    if not pages:
        raise Unreadable("There are no Markdown articles in it.")
    return pages, sorted(set(files) - {page.file for page in pages})


def _page(source: Source, file: str) -> Page:
    is_whole = source.data is not None and file == source.name
    data = source.data if is_whole else source.read(file)
    try:
        if data is None:
            raise Unreadable("The file cannot be read.")
        text = decode(data) if data.removeprefix(b"\xef\xbb\xbf").strip() else ""
        if len(text) > MAX_LENGTH:
            raise Unreadable("A body can be at most 1 MB.")
        fields, body = front_matter.split(text)
    except Unreadable as error:
        raise Unreadable(f"{file}: {error}") from error
    return Page(file, {name.lower(): value for name, value in fields.items()}, body)


def _keyed(
    pages: Sequence[Page], places: dict[str, Place], languages: Sequence[str]
) -> Iterator[tuple[Page, Place]]:
    taken = set()
    for page in pages:
        key, language = places[page.file]
        stated = site_layout.language_code(text_of(page.fields, "lang", "language"), languages)
        place = Place(text_of(page.fields, "translationkey") or key, language or stated)
        # Such as bread.md beside bread/index.md.
        yield page, place._replace(key=page.file) if place in taken else place
        taken.add(place)


@dataclass
class _Site:
    source: Source
    routes: Routes
    # By what went wrong, and then by file.
    problems: dict[str, dict[str, list[str]]] = field(default_factory=lambda: defaultdict(dict))
    includes: int = 0

    def entry(self, page: Page, place: Place, path: str) -> Entry:
        if page.is_exported:
            return article_fields.exported_entry(*page)
        entry = Entry(place.key, page.file, place.language, slug_hint=_slug_hint(page, path))
        article_fields.fill(entry, page.fields)
        self.includes = 0
        entry.title, entry.body = _titled(entry.title, self.body(page, path))
        entry.date = article_fields.date_of(page.fields, path)
        if not entry.date and (date := text_of(page.fields, *article_fields.DATE_NAMES)):
            self.report(NO_DATE, page.file, date)
        if not entry.updated_on and (date := text_of(page.fields, *article_fields.UPDATE_NAMES)):
            self.report(NO_DATE, page.file, date)
        if cover := article_fields.cover_of(page.fields):
            file = self.first_there(site_links.image_places(page.file, cover))
            entry.cover = image_link(file) if file else cover
        is_empty = not (entry.body or entry.url)
        entry.is_draft = is_empty or article_fields.is_held_back(page.fields, page.file)
        return entry

    def body(self, page: Page, path: str, within: tuple[str, ...] = ()) -> str:
        shelf, is_mdx = Shelf(), page.file.lower().endswith(".mdx")
        is_mdx |= "from '@theme/" in page.body.replace('"', "'")

        def include(link: str) -> str | None:
            text = self.partial(page.file, link, path, (*within, page.file))
            return text and shelf.hold(text)

        conversion = Conversion(page.fields, include)
        text = shelf.put_aside(unindented(page.body) if is_mdx else page.body, is_mdx=is_mdx)
        text = conversion.convert(text, is_mdx=is_mdx)
        for name in conversion.lost:
            self.report(UNCONVERTED, page.file, name)
        text = site_links.rewrite_targets(text, lambda link: self.target(page.file, path, link))
        text = re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", text)
        return re.sub(r"\A\s*\n", "", shelf.restore(text)).rstrip()

    def partial(self, file: str, link: str, path: str, within: tuple[str, ...]) -> str | None:
        self.includes += 1
        if not MARKDOWN.search(link) or self.includes > MAX_INCLUDES or len(within) > 5:
            return None
        found = self.first_there([*site_links.image_places(file, link), f"_includes/{link}"])
        if not found or found in within:
            return None
        text = self.body(_page(self.source, found), path, within)
        if len(text) * self.includes > 10 * MAX_LENGTH:
            raise Unreadable(f"{file}: It includes too much from other files.")
        return text

    def target(self, file: str, path: str, link: str) -> str | None:
        if is_upload := site_links.UPLOAD.search(link):
            if image := self.first_there(site_links.image_places(file, link)):
                return image_link(image)
        elif key := self.routes.find(file, path, link):
            return entry_link(key)
        self.report(NO_IMAGE if is_upload else NO_PAGE, file, link)
        return None

    def first_there(self, files: Iterable[str]) -> str | None:
        return next((file for file in files if self.source.read(file) is not None), None)

    def report(self, problem: str, file: str, what: str) -> None:
        self.problems[problem].setdefault(file, []).append(what[:100])

    def warnings(self) -> Iterator[str]:
        for problem, files in self.problems.items():
            shown = 1 if problem == NO_PAGE else 5
            named = [f"{file} ({some(dict.fromkeys(each), shown)})" for file, each in files.items()]
            yield f"{problem}: {some(named, NAMED)}."


def _slug_hint(page: Page, path: str) -> str:
    stated = text_of(page.fields, "slug").strip("/")
    hint = site_links.NUMBERED.sub("", DATED.sub("", site_links.UNSERVED.sub("", path)))
    return posixpath.join(posixpath.dirname(hint), stated) if stated else hint.removesuffix("index")


def _titled(title: str, body: str) -> tuple[str, str]:
    """An opening heading leaves the body if it is the title, or there is no other."""
    if not (heading := HEADING.match(body)):
        return title, body
    written = ATTRIBUTES.sub("", heading[3] or heading[4])
    words = plain(SyntaxTreeNode(_parser.parse(f"# {written}")))
    if title and title.casefold() != words.casefold():
        return title, body
    return title or words, (heading[1] + body[heading.end() :].lstrip("\n")).rstrip()
