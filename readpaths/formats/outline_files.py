"""Finds the outline in a folder or a zip, and the pages that lie beside it."""

import posixpath
import re
from collections.abc import Container
from urllib.parse import unquote

from readpaths.formats import navigation
from readpaths.formats.files import Unreadable, decode, some
from readpaths.formats.generators import recognise
from readpaths.formats.generators.menus import titles_in
from readpaths.formats.outline import read_outline
from readpaths.formats.outline_steps import Step
from readpaths.formats.outline_titles import stated_title
from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import Source, beside

USUAL_NAMES = ("summary.md", "readme.md", "llms.txt", "index.md", "_index.md")
MAX_CANDIDATES = 200
HOW_TO_CHOOSE = "Import the outline's own file, or call it SUMMARY.md."


def find_outline(source: Source) -> tuple[str, bytes]:
    """The outline's name within the source, and its content. A site's navigation is one too."""
    site = recognise(source)[0]
    if site.found and (branches := site.navigation()):
        if summary := _summary_above(source, titles_in(branches)):
            return summary, source.read(summary) or b""
        return "navigation", navigation.outline_of(site, branches).encode()
    if source.data is not None:
        if site.found:
            raise Unreadable("These settings hold no navigation. Import the site's folder instead.")
        return posixpath.basename(source.name), source.data
    name = source.names[0] if len(source.names) == 1 else _summary(source)
    if not name:
        name, pages = _usual(source), navigation.documents(site)
        # A README that lists little of the site is about the repository.
        is_listed = name and len(_steps(source, name)) >= len(pages) / 2
        if not is_listed and (site.found or navigation.is_ordered(pages)):
            return "navigation", navigation.outline_of(
                site, navigation.by_folder(site, pages)
            ).encode()
    name = name or _only(source)
    return name, source.read(name) or b""


def book_title(source: Source, outline: str) -> str:
    """mdBook keeps the title out of its outline."""
    file = beside(outline, "../book.toml") or "book.toml"
    is_book = posixpath.basename(outline) == "SUMMARY.md"
    settings = (source.read(file) or b"") if is_book else b""
    return stated_title("\n".join(settings.decode(errors="replace").splitlines()))


def find_page(source: Source, outline: str, link: str) -> str | None:
    """The Markdown file that a relative link means, even one written for the built site."""
    path = unquote(re.split(r"[?#]", link)[0])
    target = beside(outline, path.lstrip("/")) if path else None
    if target is None:
        return None
    stem = target.removesuffix(".html")
    inside = (posixpath.normpath(f"{stem}/{name}") for name in ("README.md", "index.md"))
    files = [target] if MARKDOWN.search(target) else [f"{stem}.md", f"{stem}.mdx", *inside]
    return next((file for file in files if source.read(file) is not None), None)


def _summary_above(source: Source, targets: Container[str]) -> str | None:
    """A book's own outline. Its links, as they are written, are how its pages are known again."""
    pages = [name for name in source.names if name in targets]
    summaries = (name for name in source.names if posixpath.basename(name) == "SUMMARY.md")
    folder = f"{posixpath.commonpath(pages)}/" if pages else ""
    above = (name for name in summaries if folder.startswith(name.removesuffix("SUMMARY.md")))
    return max(above, key=len, default=None)


def _summary(source: Source) -> str | None:
    # Any folder may have a README, but a book has one SUMMARY.md, however deep.
    summaries = [name for name in source.names if posixpath.basename(name) == "SUMMARY.md"]
    top = min((name.count("/") for name in summaries), default=0)
    summaries = [name for name in summaries if name.count("/") == top]
    if len(summaries) > 1:
        raise _several(summaries)
    return next(iter(summaries), None)


def _usual(source: Source) -> str | None:
    usual = (name for usual in USUAL_NAMES for name in source.names if name.lower() == usual)
    return next((name for name in usual if _steps(source, name)), None)


def _only(source: Source) -> str:
    texts = [name for name in source.names if MARKDOWN.search(name) or name.endswith(".txt")]
    nearest = sorted(texts, key=lambda name: name.count("/"))[:MAX_CANDIDATES]
    found = [name for name in nearest if _steps(source, name)]
    if not found:
        raise Unreadable(f"There is no outline in it. {HOW_TO_CHOOSE}")
    if len(found) > 1:
        raise _several(found)
    return found[0]


def _several(names: list[str]) -> Unreadable:
    return Unreadable(f"Several files could be the outline: {some(names, 5)}. {HOW_TO_CHOOSE}")


def _steps(source: Source, name: str) -> list[Step]:
    """None if it is no outline."""
    data = source.read(name) or b""
    try:
        outline = read_outline(decode(data))
    except Unreadable:
        return []
    return [] if outline.is_mostly_prose else [s for stage in outline.stages for s in stage.steps]
