"""Imports a folder, and finds what is wrong with each page that comes out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from articles.actors import SYSTEM
from articles.languages import default_language, site_languages
from articles.markdown import ids_in, render
from bench import faults
from readpaths.exchange.articles import import_articles, read_collection
from readpaths.exchange.options import Options
from readpaths.formats.pages import read_page
from readpaths.formats.problems import UNCONVERTED
from readpaths.formats.sources import from_disk
from readpaths.live import location
from readpaths.live.answers import own_answer

KINDS = ("raw syntax", "lost listing", "lost text", "broken image", "dead link", "not converted")


@dataclass
class Moved:
    file: str
    url: str
    # Without its front matter.
    source: str
    html: str
    is_live: bool

    @cached_property
    def page(self) -> BeautifulSoup:
        return BeautifulSoup(self.html, "html.parser")


@dataclass
class Move:
    folder: Path
    pages: list[Moved]
    warnings: list[str]

    def faults_of(self, moved: Moved) -> Iterator[tuple[str, str]]:
        yield from faults.in_text(moved.source, moved.page)
        for tag in moved.page.select("img[src], video[src], source[src]"):
            url = urlsplit(str(tag["src"]))
            is_local = not url.netloc and not url.path.startswith("/media/")
            if is_local and PurePosixPath(unquote(url.path)).name in self.file_names:
                yield "broken image", url.path
        for link in {str(tag["href"]) for tag in moved.page.select("a[href]")}:
            if not re.match(r"[a-z]+:|//|/media/", link) and self.has_died(moved, link):
                yield "dead link", unquote(link)
        for line in self.reports(moved, UNCONVERTED):
            yield "not converted", line

    def reports(self, moved: Moved, problem: str = "") -> list[str]:
        lines = (line for w in self.warnings if w.startswith(problem) for line in w.splitlines())
        return [line for line in lines if line.startswith(f"{moved.file} (")]

    def has_died(self, moved: Moved, link: str) -> bool:
        """False also for a link that was dead in the source."""
        path, _mark, section = unquote(link).partition("#")
        if path and not re.fullmatch(r"/[\w-]+/blog/[^/]+/", path):
            return _name_of(path) in self.page_names
        target = self.by_url.get(path or moved.url)
        if not section or not target or not target.is_live or section in self.ids_at(target.url):
            return False
        return faults.has_section(section, target.source, target.page)

    def ids_at(self, url: str) -> set[str]:
        if url not in self.ids:
            self.ids[url] = ids_in(own_answer(url, "text/html").text)
        return self.ids[url]

    def __post_init__(self) -> None:
        self.ids: dict[str, set[str]] = {}
        self.by_url = {moved.url: moved for moved in self.pages}
        self.file_names = {file.name for file in self.folder.rglob("*")}
        self.page_names = {_name_of(moved.file) for moved in self.pages if moved.is_live}


def _name_of(path: str) -> str:
    """The last part of a file's name or an address that says anything."""
    stem = re.sub(r"(/(_?index|README))?(\.[a-z-]+)?(\.mdx?|\.html)$|/$", "", path)
    return stem.rpartition("/")[2].lower()


def move(folder: Path) -> Move:
    source = from_disk(folder)
    result = import_articles(SYSTEM, source, Options(publish=True))
    pages = []
    for entry in read_collection(source).entries:
        article, language = result.by_key.get(entry.key), entry.language or default_language()
        if article and language in site_languages():
            article.refresh_from_db()
            title, body = (article.texts(name).get(language, "") for name in ("title", "body"))
            url, written = location(language, "blog", article.slug), read_page(source, entry.place)
            html = render(f"# {title}\n\n{body}")
            is_live = article.is_live and not entry.is_draft
            pages.append(Moved(entry.place, unquote(url), written.body, html, is_live))
    return Move(folder, pages, result.warnings)


def report(done: Move, *, by_page: bool) -> None:
    live = [moved for moved in done.pages if moved.is_live]
    kinds, faulty, flawed, silent = Counter[str](), 0, 0, 0
    for moved in live:
        found = list(dict.fromkeys(done.faults_of(moved)))
        kinds.update({kind for kind, _example in found})
        faulty += any(kind != "not converted" for kind, _example in found)
        flawed += bool(found)
        silent += bool(found) and not done.reports(moved)
        for kind, example in found[:8] if by_page else ():
            print(f"{moved.file}: {kind}: {example[:150]!r}")
    shares = (f"{(len(live) - count) / max(len(live), 1):.1%}" for count in (faulty, flawed))
    row = [done.folder.name, len(live), len(done.pages) - len(live), *shares]
    head = ["Site", "Live pages", "Drafts", "Whole", "And all converted"]
    head += [*map(str.capitalize, KINDS), "Unreported"]
    for cells in (head, ["---"] * len(head), [*row, *(kinds[kind] for kind in KINDS), silent]):
        print("|", " | ".join(map(str, cells)), "|")
