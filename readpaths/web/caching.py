"""Which answers are the same for everyone, and what caches are told about them."""

import gzip
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import has_vary_header, patch_cache_control, patch_vary_headers

from readpaths.view_types import Handler

# Keys of the WSGI environment, which is how the page cache hears from the views behind it.
IS_PUBLIC, MAY_STORE, READ_QUERY = "readpaths.public", "readpaths.store", "readpaths.query"
# Set for an answer that is sent from the disk, which is compressed and kept already.
IS_LARGE = "readpaths.large"

ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
IS_TEXT = re.compile(r"text/|application/([\w.]+\+)?(json|xml)")


def mark_public(request: HttpRequest) -> None:
    """Promises that the answer is made of live content, and owes nothing to who is asking."""
    request.META[IS_PUBLIC] = True


def accepts_gzip(accept_encoding: str) -> bool:
    return bool(ACCEPTS_GZIP.search(accept_encoding))


def gzipped(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6, mtime=0)


def middleware(get_response: Handler) -> Handler:
    """Only public answers are compressed: the size of one that holds a secret would betray it."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Previews, images and error pages say for themselves how long they hold.
        if IS_PUBLIC not in request.META or "max-age" in response.get("Cache-Control", ""):
            return response
        _say_how_long(response)
        patch_vary_headers(response, ["Accept-Encoding"])
        if IS_LARGE in request.META:
            return response
        _compress(request, response)
        if response.status_code == 200 and not response.cookies:
            request.META[MAY_STORE] = True
            # Django parses the query when it is first asked for.
            request.META[READ_QUERY] = "GET" in vars(request)
        return response

    return respond


def _say_how_long(response: HttpResponse) -> None:
    # Some CDNs ignore Vary, and would give everyone the first visitor's language.
    if has_vary_header(response, "Accept-Language") or "Cache-Control" in response:
        patch_cache_control(response, private=True, no_cache=True)
    elif settings.CDN_SECONDS and response.status_code in (200, 304):
        patch_cache_control(response, public=True, max_age=0, s_maxage=settings.CDN_SECONDS)
    else:
        # Redirects too: a browser would keep a 301 for good, although a slug can come back.
        patch_cache_control(response, no_cache=True)


def _compress(request: HttpRequest, response: HttpResponse) -> None:
    # Weak, because it stands for the compressed and the plain body alike.
    if etag := response.get("ETag"):
        response["ETag"] = f"W/{etag}"
    is_text = IS_TEXT.match(response.get("Content-Type", ""))
    if is_text and response.content and accepts_gzip(request.headers.get("Accept-Encoding", "")):
        response.content = gzipped(response.content)
        response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
