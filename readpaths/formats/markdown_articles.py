"""Reads the Markdown files of a site, whatever its generator, or of an export."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from readpaths.formats import article_fields, site_layout, site_links
from readpaths.formats.article_fields import date_of, text_of
from readpaths.formats.entries import Collection, Entry, entry_link, image_link
from readpaths.formats.files import Unreadable, decode, some
from readpaths.formats.generators import recognise
from readpaths.formats.generators.base import Generator
from readpaths.formats.generators.headings import HEADING as HEADING
from readpaths.formats.generators.headings import titled
from readpaths.formats.generators.manuscript import MAX_INCLUDES as MAX_INCLUDES
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.pages import MAX_LENGTH as MAX_LENGTH
from readpaths.formats.pages import Page as Page
from readpaths.formats.pages import WatchedFields, read_page, read_text
from readpaths.formats.problems import HIDDEN, ONE_ONLY, Problems
from readpaths.formats.problems import NO_DATE as NO_DATE
from readpaths.formats.problems import NO_IMAGE as NO_IMAGE
from readpaths.formats.problems import NO_PAGE as NO_PAGE
from readpaths.formats.problems import UNCONVERTED as UNCONVERTED
from readpaths.formats.site_layout import DATED, MARKDOWN, Place
from readpaths.formats.site_links import Routes
from readpaths.formats.sources import Source

NAMED = 100
LEFT_OUT = "Left out, as they are not articles"


def read_markdown(source: Source, languages: Sequence[str]) -> Collection:
    site = _Site(recognise(source), Routes(source.name.lower()))
    files, left_out = _article_files(source, site.generators[0])
    pages = [read_page(source, file) for file in files]
    collection = site.collection(pages, site.generators[0].places(files, languages), languages)
    if left_out:
        collection.warnings.insert(0, f"{LEFT_OUT}: {some(left_out, NAMED)}.")
    return collection


def read_pages(source: Source, files: Sequence[str], languages: Sequence[str]) -> Collection:
    """Those files and their translations. Each one's key is the name of the file among `files`."""
    site = _Site(recognise(source), Routes(source.name.lower()))
    others = site.generators[0].page_files(list(filter(MARKDOWN.search, source.names)))
    places = site.generators[0].places(list(dict.fromkeys([*files, *others])), languages)
    keys = {places[file].key: file for file in reversed(files)}
    said = {places[file] for file in files}
    translations = [f for f in others if places[f].key in keys and places[f] not in said]
    keys_by_file = {file: keys[places[file].key] for file in translations}
    pages = [read_page(source, file) for file in dict.fromkeys([*files, *translations])]
    return site.collection(pages, places, languages, keys_by_file | {file: file for file in files})


def read_entry(
    source: Source, name: str, known_files: Iterable[str], warnings: list[str] | None = None
) -> Entry:
    """One file, with its name as its key. Its links to `known_files` lead to their entries."""
    site = _Site(recognise(source), _routes_to(frozenset(known_files)))
    entry = site.entry(read_page(source, name), Place(name, ""), _path_of(name))
    entry.key = name
    if warnings is not None:
        for warning in site.problems.warnings():
            _merge(warnings, warning)
    return entry


def _merge(warnings: list[str], warning: str) -> None:
    """Files with the same problem share a warning."""
    problem, _break, files = warning.partition("\n")
    for number, earlier in enumerate(warnings):
        if earlier.startswith(problem):
            warnings[number] = f"{earlier}\n{files}"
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


def _article_files(source: Source, generator: Generator) -> tuple[list[str], list[str]]:
    """Those to import, and the other Markdown files."""
    if source.data is not None:
        decode(source.data)  # Refuses an empty file, which is allowed only among others.
        return [source.name], []
    if not (files := list(filter(MARKDOWN.search, source.names))):
        raise Unreadable("There are no Markdown articles in it.")
    # An exported article may well be called "readme" or "license".
    marked = (f for f in files if article_fields.FORMAT.encode() in (source.read(f) or b"")[:99])
    wanted = sorted({*generator.page_files(files), *marked}) or files
    return wanted, sorted(set(files) - set(wanted))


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
    generators: Sequence[Generator]
    routes: Routes
    problems: Problems = field(default_factory=Problems)

    def collection(
        self,
        pages: Sequence[Page],
        places: dict[str, Place],
        languages: Sequence[str],
        keys: dict[str, str] | None = None,
    ) -> Collection:
        keyed = list(_keyed(pages, places, languages))
        if keys:
            keyed = [(page, place._replace(key=keys[page.file])) for page, place in keyed]
        for page, place in keyed:
            stated = article_fields.stated_addresses(page.fields)
            self.routes.add(page.file, place.key, places[page.file].key, stated)
            self.routes.serve(page.file, place.key, self.addresses(page))
        entries = [self.entry(page, place, places[page.file].key) for page, place in keyed]
        # The first entry of an article names it, and that should not depend on the alphabet.
        ranks = {code: number for number, code in enumerate(["", *languages])}
        entries.sort(key=lambda entry: (entry.key, ranks.get(entry.language, len(ranks))))
        warnings = [*self.problems.warnings(), *_unread_fields(pages)]
        return Collection(entries, warnings, self.generators[0].language())

    def addresses(self, page: Page) -> list[str]:
        stated = article_fields.texts_of(page.fields, "aliases", "redirect_from")
        own = [] if page.is_exported else self.generators[0].addresses(page)
        return site_links.site_paths(own, stated if self.generators[0].aliases_redirect else [])

    def entry(self, page: Page, place: Place, path: str) -> Entry:
        if page.is_exported:
            return article_fields.exported_entry(*page)
        generator = self.generators[0]
        written = read_text(generator.source, page.file) or ""
        manuscript = Manuscript(
            self.generators,
            page,
            page.file,
            written,
            self.problems,
            lambda manuscript, link: self.target(manuscript, path, link),
        )
        entry = Entry(place.key, page.file, place.language, slug_hint=_slug_hint(page, path))
        entry.addresses = self.addresses(page)
        self.fill(entry, manuscript, path)
        try:
            entry.body = manuscript.converted(page.body)
        except Unreadable as error:
            raise Unreadable(f"{page.file}: {error}") from error
        generator.describe(entry, manuscript)
        entry.title, entry.body = titled(entry.title, entry.body)
        entry.title = entry.title or generator.untitled(page)
        if reason := generator.why_hidden(page):
            self.problems.add(HIDDEN, page.file, reason)
        entry.is_draft = bool(reason) or not (entry.body or entry.url)
        return entry

    def fill(self, entry: Entry, manuscript: Manuscript, path: str) -> None:
        fields = manuscript.page.fields
        article_fields.fill(entry, fields)
        entry.date = next(
            filter(None, (date_of(fields, each) for each in (path, *entry.addresses[:1]))), None
        )
        if not entry.date and (date := text_of(fields, *article_fields.DATE_NAMES)):
            manuscript.report(date, NO_DATE)
        if not entry.updated_on and (date := text_of(fields, *article_fields.UPDATE_NAMES)):
            manuscript.report(date, NO_DATE)
        for names in (("author", "authors"), ("category", "categories")):
            for other in list(dict.fromkeys(article_fields.texts_of(fields, *names)))[1:]:
                manuscript.report(other, ONE_ONLY)
        if cover := article_fields.cover_of(fields):
            file = self.upload(manuscript.file, cover)
            entry.cover = image_link(file) if file else cover

    def target(self, manuscript: Manuscript, path: str, link: str) -> str | None:
        if is_upload := site_links.UPLOAD.search(link):
            if image := self.upload(manuscript.file, link):
                return image_link(image)
        elif key := self.routes.find(manuscript.file, path, link):
            return entry_link(key)
        manuscript.report(link, NO_IMAGE if is_upload else NO_PAGE)
        return None

    def upload(self, file: str, link: str) -> str | None:
        places = [*site_links.image_places(file, link)]
        # Note-taking programs find a file by its bare name, wherever it lies.
        places += namesakes if len(namesakes := self.by_name.get(link, [])) == 1 else []
        source = self.generators[0].source
        return next((place for place in places if source.read(place) is not None), None)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for file in self.generators[0].source.names:
            files[posixpath.basename(file)].append(file)
        return files


def _unread_fields(pages: Iterable[Page]) -> Iterator[str]:
    watched = (page.fields for page in pages if not page.is_exported)
    unread = Counter(
        name for each in watched if isinstance(each, WatchedFields) for name in sorted(each.unread)
    )
    if unread:
        names = (f"{name} ({count})" for name, count in unread.most_common())
        yield f"Front matter that was left out, with its number of files: {some(names, NAMED)}."


def _slug_hint(page: Page, path: str) -> str:
    stated = text_of(page.fields, "slug").strip("/")
    hint = site_links.NUMBERED.sub("", DATED.sub("", site_links.UNSERVED.sub("", path)))
    return posixpath.join(posixpath.dirname(hint), stated) if stated else hint.removesuffix("index")
