"""The paginated pages: a guide's paths, articles, a category's or a tag's, and search results."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast
from urllib.parse import urlencode

from django.core.paginator import InvalidPage, Paginator
from django.core.paginator import Page as Slice
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _

from articles.errors import Invalid
from articles.languages import language_tag
from readpaths import live
from readpaths.web import twins
from readpaths.web.pages import Address, Page, ReadersResponse, frame, page_view, public
from readpaths.web.rendering import render

ARTICLES_PER_PAGE = 24
PATHS_PER_PAGE = 24
HITS_PER_PAGE = 20
# The page repeats the query, and HTML does not allow these.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@page_view
def guide(language: str, slug: str, number: int = 1) -> Page:
    guide = live.find_guide(slug, language)
    page = _slice(live.paths_in(guide), PATHS_PER_PAGE, number)
    at = partial(_numbered, Address.of(guide))
    previous = at(number - 1).url if page.has_previous() else ""
    following = at(number + 1).url if page.has_next() else ""
    context = {"guide": guide, "paths": page, "previous": previous, "next": following}
    twin = partial(twins.guide_twin, at(number), guide, list(page), previous, following)
    return Page(at(number), "site/guide.html", context, twin)


@page_view
def article_list(language: str, slug: str = "", number: int = 1) -> Page:
    category = live.find_category(slug, language) if slug else None
    articles = live.articles(language)
    if category:
        articles = articles.filter(category__slug=category.slug)
    title = category.name.value if category else _("Articles")
    filters = [(each, _list_address(language, each, 1).url) for each in live.categories(language)]
    first = _list_address(language, category, 1)
    return _articles_page(first, title, articles, number, category=category, filters=filters)


@page_view
def tagged_articles(language: str, slug: str, number: int = 1) -> Page:
    tag = live.find_tag(slug, language)
    articles = live.articles(language).filter(taggings__tag=tag.id)
    return _articles_page(Address.of(tag), tag.name.value, articles, number, tag=tag)


def _articles_page(
    first: Address, title: str, articles: live.Listing[live.Article], number: int, **extra: object
) -> Page:
    page = _slice(articles, ARTICLES_PER_PAGE, number)
    at = partial(_numbered, first)
    newer = at(number - 1).url if page.has_previous() else ""
    older = at(number + 1).url if page.has_next() else ""
    context = {"page": page, "newer": newer, "older": older, "heading": title, **extra}
    twin = partial(twins.article_list_twin, at(number), title, list(page), newer, older)
    return Page(at(number), "site/articles.html", context, twin)


@public
def all_articles(request: HttpRequest, language: str) -> HttpResponse:
    """The API's way to name a category or a tag leads to its own list."""
    if slug := request.GET.get("category"):
        category = live.find_category(slug, language)
        return redirect(_list_address(language, category, 1).url)
    if slug := request.GET.get("tag"):
        return redirect(live.find_tag(slug, language).url)
    return article_list(request, language=language)


@public
def search(request: HttpRequest, language: str) -> HttpResponse:
    query = CONTROL_CHARACTERS.sub(" ", request.GET.get("q", "")).strip()
    address = Address(language, ("search",))
    suffix = "?" + urlencode({"q": query}) if query else ""
    switcher = [(code, url + suffix) for code, url in address.switcher]
    context = frame(address) | {"query": query, "switcher": switcher, "is_search": True}
    with translation.override(language):
        try:
            hits = _paginator(live.search(query, language), HITS_PER_PAGE)
            context["page"] = hits.get_page(request.GET.get("page"))
        except Invalid as error:
            context["error"] = str(error)
        html = render("site/search.html", context)
    status = 400 if "error" in context else 200
    headers = {"Content-Language": language_tag(language)}
    return ReadersResponse(html, status=status, headers=headers)


def _slice(items: live.Listing[Any], size: int, number: int) -> "Slice[Any]":
    try:
        return _paginator(items, size).page(number)
    except InvalidPage:
        raise live.NotLive from None


def _paginator(items: object, size: int) -> "Paginator[Any]":
    # Live lists have all that Paginator uses, but not all that its stubs ask for.
    return Paginator(cast("Sequence[Any]", items), size)


def _list_address(language: str, category: live.Category | None, number: int) -> Address:
    within = ("category", category.slug) if category else ()
    return _numbered(Address(language, ("blog", *within)), number)


def _numbered(first: Address, number: int) -> Address:
    return replace(first, segments=(*first.segments, "page", str(number))) if number > 1 else first
