"""Restates a site's navigation as an outline: that of its settings, or the order of its folders."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import inf
from urllib.parse import quote

from readpaths.formats import site_layout
from readpaths.formats.article_fields import text_of
from readpaths.formats.generators.base import Branch, Generator
from readpaths.formats.generators.headings import titled
from readpaths.formats.markdown_text import escape, link
from readpaths.formats.pages import Page, read_page
from readpaths.formats.site_links import ELSEWHERE

_POSITIONS = ("sidebar_position", "weight", "nav_order", "order")
_NUMBERED = re.compile(r"(\d{1,4})(?:[-_. ]+|$)")
_BLOG = re.compile(r"(^|/)(blog|_?posts?|news|_drafts)(/|$)")


@dataclass
class _Folder:
    """Or a page, which is a folder with nothing in it."""

    key: str
    page: Page | None = None
    inner: dict[str, "_Folder"] = field(default_factory=dict)


def outline_of(site: Generator, branches: list[Branch]) -> str:
    """A section at the top is a stage, and so is each run of pages between sections."""
    title, branches = site.title(), _with_folders(site, branches)
    while len(branches) == 1 and any(child.children for child in branches[0].children):
        (only,) = branches
        title = title or only.title
        branches = _opened(only)
    lines = [f"# {escape(title)}"] if title else []
    for is_section, run in groupby(branches, lambda branch: bool(branch.children)):
        for stage in run if is_section else [Branch(children=list(run))]:
            if steps := list(_steps(site, stage)):
                lines.append(f"\n## {escape(stage.title or steps[0].title)}\n")
                lines += (f"- {link(step.title, step.target)}" for step in steps)
    return "\n".join(lines)


def _with_folders(site: Generator, branches: list[Branch]) -> list[Branch]:
    whole = []
    for branch in branches:
        if branch.target.endswith("/") and not ELSEWHERE.match(branch.target):
            whole += by_folder(site, documents(site, branch.target))
        else:
            whole.append(replace(branch, children=_with_folders(site, branch.children)))
    return whole


def documents(site: Generator, folder: str = "") -> dict[str, Page]:
    """Its pages in its main language, by key. Those of a blog beside them have no order."""
    files = site.page_files(list(filter(site_layout.MARKDOWN.search, site.source.names)))
    places = site.places(files, ())
    counts = Counter(place.language for place in places.values())
    main = max(
        counts, key=lambda code: (code in ("", site.language() or "en"), counts[code]), default=""
    )
    keys = {place.key: file for file, place in places.items() if place.language == main}
    keys = {key: file for key, file in keys.items() if not _BLOG.search(key)} or keys
    keys = {key: file for key, file in keys.items() if "docs" in key.split("/")} or keys
    return {
        key: read_page(site.source, file) for key, file in keys.items() if file.startswith(folder)
    }


def is_ordered(pages: dict[str, Page]) -> bool:
    placed = [key for key, page in pages.items() if _position(_Folder(key, page)) < inf]
    return len(placed) > 1 and 2 * len(placed) >= len(pages)


def by_folder(site: Generator, pages: dict[str, Page]) -> list[Branch]:
    top = _Folder("")
    for key, page in pages.items():
        folder = top
        for name in key.split("/") if key != "index" else ():
            folder = folder.inner.setdefault(name, _Folder(posixpath.join(folder.key, name)))
        folder.page = page
    while len(top.inner) == 1 and not top.page:
        (top,) = top.inner.values()
    return _opened(_branch(site, top))


def _opened(section: Branch) -> list[Branch]:
    own_page = [Branch(section.title, section.target)] if section.target else []
    return [*own_page, *section.children]


def _branch(site: Generator, folder: _Folder) -> Branch:
    def order(each: _Folder) -> tuple[float, list[str]]:
        stated = site.place_of(each.key)[1] if each.inner else ""
        # So that part-2 comes before part-10.
        name = [
            part.zfill(9) if part.isdigit() else part
            for part in re.split(r"(\d+)", each.key.lower())
        ]
        return _position(each, stated), name

    page, name = folder.page, _NUMBERED.sub("", posixpath.basename(folder.key), count=1)
    title = site.place_of(folder.key)[0] if folder.inner else ""
    title = title or (_title(page) if page else "") or re.sub("[-_]+", " ", name).capitalize()
    children = [_branch(site, each) for each in sorted(folder.inner.values(), key=order)]
    # A section's page often holds its title and nothing else.
    has_text = page and (page.body.strip() or not children)
    return Branch(title, page.file if page and has_text else "", children)


def _position(folder: _Folder, stated: str = "") -> float:
    fields = folder.page.fields if folder.page else {}
    sidebar = fields.get("sidebar")
    stated = stated or text_of(fields, *_POSITIONS)
    stated = stated or text_of(sidebar if isinstance(sidebar, dict) else {}, "order")
    if re.fullmatch(r"-?\d{1,9}(\.\d+)?", stated):
        return float(stated)
    name = posixpath.basename(folder.key)
    number = None if site_layout.DATED.match(name) else _NUMBERED.match(name)
    return float(number[1]) if number else inf


def _steps(site: Generator, branch: Branch) -> Iterator[Branch]:
    if target := branch.target:
        is_page = not ELSEWHERE.match(target) and site.source.read(target) is not None
        title = branch.title or (_title(read_page(site.source, target)) if is_page else "")
        address = quote(target) if is_page else target
        yield Branch(title or site_layout.MARKDOWN.sub("", posixpath.basename(target)), address)
    for child in branch.children:
        yield from _steps(site, child)


def _title(page: Page) -> str:
    return titled(text_of(page.fields, "title"), re.sub(r"(?s)<!--.*?-->", "", page.body[:9999]))[0]
