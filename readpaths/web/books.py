"""A path as an EPUB 3 book: a title page, the contents, and a page for each stage and step."""

import io
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, tostring

from django.core.files.storage import default_storage
from django.utils import translation
from PIL import Image

from articles.images import ANIMATED, CONTENT_TYPES, WIDTHS, Picture
from articles.languages import direction, site_languages
from readpaths import live
from readpaths.formats import book_links, epub, xhtml
from readpaths.formats.xml_text import xml_safe
from readpaths.web.rendering import render

TITLE_PAGE = "title.xhtml"


def path_book(path: live.Path) -> bytes:
    with translation.override(path.language):
        pages = {file: xhtml.parse(html) for file, html in _pages(path)}
        images = _embed_images(pages)
        book_links.relink(pages, _homes(path))
        files = {file: _page_file(path, body) for file, body in pages.items()}
        package = _package(path, pages, list(images))
        contents, style = _render("contents.xhtml", path), _render("book.css", path)
    fixed = {epub.PACKAGE: package, "contents.xhtml": contents, "book.css": style}
    return epub.pack({**fixed, **files, **images})


def first_steps(path: live.Path) -> dict[int, live.Step]:
    """By article id. An article that stands twice is given in full only here."""
    return {step.article.id: step for step in reversed(path.steps)}


def _pages(path: live.Path) -> Iterator[tuple[str, str]]:
    bodies, firsts = live.path_bodies(path), first_steps(path)
    yield TITLE_PAGE, _render("title.html", path)
    for stage in path.stages:
        yield f"stage-{stage.number}.xhtml", _render("stage.html", path, stage=stage)
        for step in stage.steps:
            body, first = bodies.get(step.article.id), firsts[step.article.id]
            yield _file(step), _render("step.html", path, step=step, body=body, first=first)


def _file(step: live.Step) -> str:
    return f"step-{step.number}.xhtml"


def _homes(path: live.Path) -> dict[str, str]:
    """The file for each URL of a hosted article. Fallback text links in its own language."""
    return {
        live.absolute(live.location(language, *segments)): _file(step)
        for step in first_steps(path).values()
        if step.article.is_hosted
        for segments in (step.article.segments, (*path.segments, step.article.slug))
        for language in site_languages()
    }


def _embed_images(pages: dict[str, Element]) -> dict[str, bytes]:
    images: dict[str, bytes] = {}

    def file_of(url: str) -> str | None:
        if not (picture := Picture.at(url)):
            return None
        file = f"{picture.token}.{'png' if picture.extension == ANIMATED else picture.extension}"
        if file not in images:
            with suppress(FileNotFoundError):
                images[file] = _still(picture)
        return file if file in images else None

    for body in pages.values():
        book_links.embed_images(body, file_of)
    return images


def _still(picture: Picture) -> bytes:
    """An animation gives its first frame, since many readers know no WebP."""
    name = picture.files.get(max(WIDTHS), picture.files[picture.width])
    with default_storage.open(name) as file:
        if picture.extension != ANIMATED:
            return bytes(file.read())
        output = io.BytesIO()
        Image.open(file).save(output, "PNG")
        return output.getvalue()


def _page_file(path: live.Path, body: Element) -> str:
    title = "".join(next(body.iter("h1")).itertext()).strip()
    return _render("page.xhtml", path, title=title, body=tostring(body, "unicode"))


def _package(path: live.Path, pages: dict[str, Element], images: list[str]) -> str:
    return _render(
        epub.PACKAGE,
        path,
        id=live.lasting_id("book", path.language, path.id),
        title=xml_safe(path.title.value).strip() or path.slug,
        author=xml_safe(path.author.name if path.author else "").strip(),
        publisher=xml_safe(live.site(path.language).name.value).strip(),
        modified=max([path.updated_at, *(step.article.updated_at for step in path.steps)]),
        pages=list(pages),
        with_maths=[file for file, body in pages.items() if body.find(".//math") is not None],
        images=[(file, CONTENT_TYPES[file.rpartition(".")[2]]) for file in images],
    )


def _render(template: str, path: live.Path, **context: object) -> str:
    context |= {"path": path, "direction": direction(path.language)}
    return xml_safe(render(f"book/{template}", context))
