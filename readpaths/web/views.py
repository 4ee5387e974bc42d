"""One function for each page. It reads live content, and says how both formats show it."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from articles import markdown
from articles.languages import Text
from readpaths import live
from readpaths.web import twins, wording
from readpaths.web.downloads import file_stem
from readpaths.web.exports import PATH_FILES
from readpaths.web.lists import ARTICLES_PER_PAGE, PATHS_PER_PAGE
from readpaths.web.pages import Address, Page, page_view
from readpaths.web.places import place_in

ARTICLES_ON_HOME = 6
PATHS_ON_A_SHELF = 6


@page_view
def home(language: str) -> Page:
    shelves = live.shelves(language, PATHS_ON_A_SHELF)
    latest = live.articles(language)[:ARTICLES_ON_HOME]
    address = Address(language)
    twin = partial(twins.home_twin, address, shelves, latest)
    return Page(address, "site/home.html", {"shelves": shelves, "articles": latest}, twin)


@page_view
def path(language: str, guide_slug: str, slug: str) -> Page:
    path = live.find_path_at(guide_slug, slug, language)
    twin = partial(twins.path_twin, path, language)
    context = {"path": path, "guide": path.guide, "files": PATH_FILES.values()}
    context["file_stem"] = file_stem(path)
    return Page(Address.of(path), "site/path.html", context, twin)


@page_view
def article(language: str, slug: str) -> Page:
    article = live.find_article(slug, language)
    return _article_page(article, Address.of(article))


@page_view
def article_in_path(language: str, guide_slug: str, path_slug: str, slug: str) -> Page:
    path = live.find_path_at(guide_slug, path_slug, language)
    article = live.find_article(slug, language)
    if article.id not in path.article_ids:
        return replace(_article_page(article, Address.of(article)), stands_in=True)
    address = Address(language, (*path.segments, article.slug))
    return _article_page(article, address, **place_in(path, article.id))


@page_view
def about(language: str) -> Page:
    authors = list(live.authors(language))
    address = Address(language, ("about",))
    twin = partial(twins.about_twin, address, authors)
    context = {"authors": authors, "heading": _("About"), "counting": wording.what_is_counted()}
    return Page(address, "site/about.html", context, twin)


@page_view
def author(language: str, slug: str) -> Page:
    author = live.find_author(slug, language)
    paths = live.paths(language).filter(author=author.id)[:PATHS_PER_PAGE]
    articles = live.articles(language).filter(author=author.id)[:ARTICLES_PER_PAGE]
    context = {"author": author, "paths": paths, "articles": articles}
    twin = partial(twins.author_twin, author, paths, articles)
    return Page(Address.of(author), "site/author.html", context, twin)


def article_context(article: live.Article, body: Text, source: str = "") -> dict[str, Any]:
    """What an article's page shows, in a path or outside one, live or in a preview."""
    paths = live.paths_with(article)
    return {
        "article": article,
        "body": body,
        "source_body": source,
        "paths": paths,
        "related": [] if paths else live.related_articles(article),
        "headings_in": markdown.headings,
    }


def _article_page(article: live.Article, address: Address, **extra: Any) -> Page:
    context = article_context(article, *live.body_and_source(article)) | extra
    twin = partial(twins.article_twin, article, context["body"], context["paths"])
    return Page(address, "site/article.html", context, twin, original=Address.of(article))
