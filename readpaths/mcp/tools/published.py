"""The tools that need no token. They read only what is live, and answer in Markdown."""

from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import unquote

from django.utils import translation
from pydantic import Field

from articles.actors import Actor
from articles.errors import invalid
from readpaths import live
from readpaths.formats import markdown_text as md
from readpaths.mcp.arguments import Language, Query, language_of
from readpaths.mcp.paging import PageNumber, list_page, text_page
from readpaths.web import twins
from readpaths.web.filters import plain

_FINDERS = {"path": live.find_path, "article": live.find_article}
_Slug = Annotated[str, Field(description="From a search or a list. Its URL here will do too.")]


def search(actor: Actor, query: Query, language: Language = "", page: PageNumber = 1) -> str:
    """Search the full text of the published paths and articles. The best come first, each with
    its slug for get_path or get_article, and the passage that matched."""

    def line(hit: live.Hit) -> str:
        return _line(hit.item, f"{hit.kind} `{hit.item.slug}`", hit.snippet.text.value)

    found = list_page(live.search(query, language_of(language)), page, line)
    return found or "Nothing published has all of these words. Try fewer, or another language."


def list_paths(actor: Actor, language: Language = "", page: PageNumber = 1) -> str:
    """List the published reading paths, guide by guide, each with its slug for get_path."""

    def line(path: live.PathCard) -> str:
        guide = md.escape(path.guide.title.value)
        facts = f"path `{path.slug}`, guide: {guide}, steps: {path.article_count}"
        return _line(path, facts, plain(path.teaser).value)

    return list_page(live.paths(language_of(language)), page, line) or "No path is published yet."


def get_path(actor: Actor, slug: _Slug, language: Language = "", page: PageNumber = 1) -> str:
    """Read a published path as Markdown: its stages, and each step's link and note, in order.
    Text that is not translated comes in its original language.

    For a step that links to /blog/SLUG/ on this site, get_article gives the text."""
    path = _found("path", slug, language)
    return text_page(twins.path_twin(path, path.language), page)


def get_article(actor: Actor, slug: _Slug, language: Language = "", page: PageNumber = 1) -> str:
    """Read a published article as Markdown, with the paths that it is in. For one that is read
    on another site, this gives its summary and link."""
    article = _found("article", slug, language)
    with translation.override(article.language):
        text = twins.article_twin(article, live.article_body(article), live.paths_with(article))
    return text_page(text, page)


def _found(kind: str, given: str, language: str) -> Any:
    slug, code = _slug_in(given), language_of(language)
    with suppress(live.NotLive):
        return _FINDERS[kind](slug, code)
    other = "article" if kind == "path" else "path"
    try:
        _FINDERS[other](slug, code)
    except live.NotLive:
        raise invalid("/slug", f"No published {kind} has this slug. Find it with search.") from None
    raise invalid("/slug", f"No published {kind} has this slug, but get_{other} finds it.")


def _slug_in(address: str) -> str:
    """A page's URL ends with its slug."""
    page = address.partition("#")[0].partition("?")[0].removesuffix("index.md").rstrip("/")
    return unquote(page.rpartition("/")[2])


def _line(item: live.PathCard | live.Article, facts: str, about: str) -> str:
    link = md.link(item.title.value, live.absolute(item.url))
    return f"- {link} ({facts}): {md.escape(' '.join(about.split()))}".removesuffix(": ")
