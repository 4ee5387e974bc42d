"""`/sitemap.xml`: the list of pages, or an index of lists once one would be too large."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from django.http import HttpRequest, HttpResponse

from articles.languages import language_tag, site_languages
from readpaths import live
from readpaths.formats.xml_text import xml_safe
from readpaths.live import canonical
from readpaths.web.large_outputs import kept_if_large
from readpaths.web.pages import Address, public

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
# The protocol's limits. The last is its longest URL, with room for the markup around it.
MAX_URLS = 50_000
MAX_BYTES = 50_000_000
MAX_LINK_BYTES = 2_200


@public
@kept_if_large
def sitemap(request: HttpRequest, number: int | None = None) -> HttpResponse:
    pages, articles = canonical.main_pages(), canonical.hosted_articles()
    size = _part_size()
    parts = math.ceil((len(pages) + articles.count()) / size)
    if number is None and parts > 1:
        return _xml(_index(parts))
    if number is not None and not 1 <= number <= parts:
        raise live.NotLive
    start = ((number or 1) - 1) * size
    first, last = (max(0, edge - len(pages)) for edge in (start, start + size))
    return _xml(_url_set(pages[start : start + size] + articles[first:last]))


def _part_size() -> int:
    """Each entry is a URL per language, and each of those names them all and a default."""
    languages = len(site_languages())
    entry_bytes = languages * (languages + 2) * MAX_LINK_BYTES
    return max(1, min(MAX_URLS // languages, MAX_BYTES // entry_bytes))


def _index(parts: int) -> Element:
    root = Element("sitemapindex", xmlns=NAMESPACE)
    for number in range(1, parts + 1):
        url = live.absolute(f"/sitemap-{number}.xml")
        SubElement(SubElement(root, "sitemap"), "loc").text = url
    return root


def _url_set(entries: Iterable[canonical.Entry]) -> Element:
    root = Element("urlset", {"xmlns": NAMESPACE, "xmlns:xhtml": "http://www.w3.org/1999/xhtml"})
    root.extend(_url(entry, language) for entry in entries for language in entry.languages)
    return root


def _url(entry: canonical.Entry, language: str) -> Element:
    address, url = Address(language, entry.segments, entry.languages), Element("url")
    SubElement(url, "loc").text = address.canonical
    if entry.updated_at:
        SubElement(url, "lastmod").text = entry.updated_at.isoformat(timespec="seconds")
    for code, href in address.alternates:
        SubElement(url, "xhtml:link", rel="alternate", hreflang=language_tag(code), href=href)
    return url


def _xml(root: Element) -> HttpResponse:
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + xml_safe(tostring(root, "unicode"))
    return HttpResponse(text, "application/xml; charset=utf-8")
