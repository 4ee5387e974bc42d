"""The files at well-known addresses that tell crawlers and agents where the rest is."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation

from articles.languages import default_language, language_tag
from readpaths import live
from readpaths.web import twins
from readpaths.web.large_outputs import kept_if_large
from readpaths.web.pages import public

PLAIN = "text/plain; charset=utf-8"
CATALOG = 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"'


@public
def robots(request: HttpRequest) -> HttpResponse:
    # Search results and previews stay open: a crawler must fetch a page to see its `noindex`.
    closed = "" if settings.STATIC_BUILD else " /admin/"
    sitemap = live.absolute("/sitemap.xml")
    return HttpResponse(f"User-agent: *\nDisallow:{closed}\n\nSitemap: {sitemap}\n", PLAIN)


@public
@kept_if_large
def llms(request: HttpRequest, language: str = "") -> HttpResponse:
    language = language or default_language()
    with translation.override(language):
        text = twins.site_index(language)
    return HttpResponse(text, PLAIN, headers={"Content-Language": language_tag(language)})


@public
def api_catalog(request: HttpRequest) -> HttpResponse:
    """RFC 9727, which also asks for the Link header in answer to HEAD."""
    catalog, api = live.absolute("/.well-known/api-catalog"), live.absolute("/api/v1/")
    described = {
        "anchor": api,
        "service-desc": [{"href": live.absolute("/openapi.json"), "type": "application/json"}],
        "service-doc": [{"href": live.absolute("/api/docs/"), "type": "text/html"}],
    }
    linkset = [{"anchor": catalog, "item": [{"href": api}]}, described]
    link = f'<{catalog}>; rel="api-catalog"'
    return JsonResponse({"linkset": linkset}, content_type=CATALOG, headers={"Link": link})
