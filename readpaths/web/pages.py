"""What all pages share: a language from the URL, one address, two formats, and no cookies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, Self, cast
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.functional import SimpleLazyObject
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from articles.errors import Unavailable
from articles.languages import language_tag, site_languages
from articles.markdown import with_plain_ids, with_title_id
from readpaths import live
from readpaths.live.navigation import guide_names
from readpaths.live.types import Page as Item
from readpaths.view_types import Handler, View
from readpaths.web import head
from readpaths.web.caching import mark_public
from readpaths.web.negotiation import wants_markdown
from readpaths.web.rendering import render

TWIN = "index.md"
_PUBLIC_VIEWS: set[View] = set()


class ReadersResponse(HttpResponse):
    """A page for any reader. No other answer may load from the operator's extra origins."""


@dataclass(frozen=True)
class Address:
    """Where a page is, in the reader's language and in the others."""

    language: str
    segments: tuple[str, ...] = ()
    # The languages that the page exists in. Elsewhere it stands in for its source language's.
    languages: Sequence[str] = field(default_factory=site_languages)
    source_language: str = ""
    # The languages in which it only points to another site, and is not for search engines.
    linked_in: Sequence[str] = ()

    @classmethod
    def of(cls, item: Item) -> Self:
        linked_in = item.linked_in if isinstance(item, live.Article) else ()
        return cls(item.language, item.segments, item.languages, item.source_language, linked_in)

    def url_in(self, language: str) -> str:
        return live.location(language, *self.segments)

    @property
    def url(self) -> str:
        return self.url_in(self.language)

    @property
    def exists(self) -> bool:
        return self.language in self.languages

    @property
    def canonical(self) -> str:
        # The source language may have been retired, and then has no pages.
        choices = (self.language, self.source_language, *self.languages)
        language = next((code for code in choices if code in self.languages), self.language)
        return live.absolute(self.url_in(language))

    @property
    def versions(self) -> list[tuple[str, str]]:
        """Each language that it exists in, with its absolute URL there."""
        return [(code, live.absolute(self.url_in(code))) for code in self.languages]

    @property
    def is_linked(self) -> bool:
        return self.language in self.linked_in

    @property
    def alternates(self) -> list[tuple[str, str]]:
        """For hreflang, which must be reciprocal: only indexed pages name each other."""
        indexed = {code: url for code, url in self.versions if code not in self.linked_in}
        if self.language not in indexed:
            return []
        default = next(code for code in site_languages() if code in indexed)
        return [*indexed.items(), ("x-default", indexed[default])]

    @property
    def site_index(self) -> str:
        return live.absolute(live.location(self.language) + "llms.txt")

    @property
    def switcher(self) -> list[tuple[str, str]]:
        return [(code, self.url_in(code)) for code in site_languages()]


@dataclass(frozen=True)
class Page:
    """What a view found, before a format is chosen."""

    address: Address
    template: str
    context: dict[str, Any]
    twin: Callable[[], str]
    # Set when this page shows what has its real home elsewhere.
    original: Address | None = None
    # Set when the address that was asked for may come back into use.
    stands_in: bool = False


def public(view: View) -> View:
    """Makes a view read-only, and the same for every visitor."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        forget_cookies(request)
        mark_public(request)
        try:
            return safe_view(request, **arguments)
        except Unavailable as error:
            return HttpResponse(str(error), "text/plain; charset=utf-8", status=503)

    safe_view = require_safe(view)
    _PUBLIC_VIEWS.add(exempt := csrf_exempt(wrapper))
    return exempt


def shortcut(get_response: Handler) -> Handler:
    """Spares public views the middleware after this one, which is about who is asking."""

    def respond(request: HttpRequest) -> HttpResponse:
        try:
            match = resolve(request.path_info)
        except Resolver404:
            return get_response(request)
        if match.func not in _PUBLIC_VIEWS:
            return get_response(request)
        request.resolver_match = match
        return cast(HttpResponse, match.func(request, **match.kwargs))

    return respond


def forget_cookies(request: HttpRequest) -> None:
    """Or the admin's middleware would answer a malformed cookie with `Set-Cookie` and `Vary`."""
    request.COOKIES = {}
    request.META.pop("CSRF_COOKIE_NEEDS_UPDATE", None)


def page_view(find: Callable[..., Page]) -> View:
    """Turns a function that finds a page into the view of that page and of its twin."""

    @public
    @wraps(find)
    def view(request: HttpRequest, language: str, suffix: str = "", **slugs: Any) -> HttpResponse:
        with translation.override(language):
            page = find(language, **slugs)
            if quote(request.path_info) != page.address.url + suffix:
                url = with_query(request, page.address.url + suffix)
                return redirect(url, permanent=not page.stands_in)
            response = _markdown(page) if suffix else _negotiated(request, page)
        response["Content-Language"] = language_tag(language)
        return response

    return view


def with_query(request: HttpRequest, url: str) -> str:
    return f"{url}?{request.GET.urlencode()}" if request.GET else url


def frame(address: Address) -> dict[str, Any]:
    """The context of the header and footer. Templates never get the request, and so no user."""
    return {
        "address": address,
        "site": live.site(address.language),
        "guide_names": guide_names(address.language),
        # Read only if an operator's own header asks for it.
        "menu": SimpleLazyObject(partial(live.menu, address.language)),
        "has_server": not settings.STATIC_BUILD,
    }


def _negotiated(request: HttpRequest, page: Page) -> HttpResponse:
    if wants_markdown(request.headers.get("Accept", "")):
        response = _markdown(page)
        # Some CDNs ignore Vary, and would go on to serve this to browsers.
        patch_cache_control(response, private=True)
    else:
        response = _html(page)
    patch_vary_headers(response, ["Accept"])
    return response


def _html(page: Page) -> HttpResponse:
    context = {"original": page.original or page.address, "twin_url": page.address.url + TWIN}
    everything = frame(page.address) | context | page.context
    html = render(page.template, everything | head.describe(everything))
    html = with_plain_ids(html)
    return ReadersResponse(with_title_id(html) if "article" in page.context else html)


def _markdown(page: Page) -> HttpResponse:
    original = page.original or page.address
    link = f'<{original.canonical}>; rel="canonical", <{original.site_index}>; rel="describedby"'
    headers = {"Link": link} | ({"X-Robots-Tag": "noindex"} if original.is_linked else {})
    return HttpResponse(page.twin(), "text/markdown; charset=utf-8", headers=headers)
