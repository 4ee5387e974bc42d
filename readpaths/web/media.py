"""Serves uploaded images, from whichever storage holds them."""

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from articles.images import Picture
from readpaths.web.pages import public

YEAR = 365 * 24 * 3600
# Allows only the styles with which a browser shows an image by itself.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


@public
def image(request: HttpRequest, name: str) -> HttpResponse:
    picture = Picture.named(name)
    if picture is None:
        raise Http404
    response = HttpResponse(_read(name), picture.content_type)
    response["Content-Security-Policy"] = POLICY
    patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response


def _read(name: str) -> bytes:
    try:
        with default_storage.open(name) as file:
            return bytes(file.read())
    except FileNotFoundError:
        raise Http404 from None
