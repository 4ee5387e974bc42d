"""Serves uploads, from whichever storage holds them."""

import re
import threading
from collections.abc import Iterator
from typing import cast

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header

from articles.errors import Unavailable
from articles.images import Picture
from articles.models import Image
from readpaths.web.pages import public
from readpaths.web.ranges import asked_range, past_the_end, range_headers

YEAR = 365 * 24 * 3600
# Allows only what a file draws itself with, when it is opened by its address.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
# The page that a browser puts around a video fetches it again, which a sandbox would forbid.
_VIDEO_POLICY = "default-src 'none'; style-src 'unsafe-inline'; media-src 'self'"
_PIECE = 2 * 1024 * 1024
# Up to this much is handed to the server at once. More ties up a thread until it has been read,
# so a process sends only a few such downloads at a time.
_AT_ONCE = 20 * 1024 * 1024
_long_downloads = threading.Semaphore(2)


@public
def image(request: HttpRequest, name: str) -> HttpResponse:
    picture = Picture.named(name)
    if picture is None:
        raise Http404
    try:
        response = _whole(name) if picture.kind == "image" else _in_pieces(request, picture)
    except FileNotFoundError:
        raise Http404 from None
    if response.status_code < 400:
        response["Content-Type"] = picture.content_type
        response["Content-Security-Policy"] = _VIDEO_POLICY if picture.kind == "video" else POLICY
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response


def _whole(name: str) -> HttpResponse:
    with default_storage.open(name) as file:
        return HttpResponse(file.read())


def _in_pieces(request: HttpRequest, picture: Picture) -> HttpResponse:
    size = default_storage.size(picture.name)
    # A player asks for all the rest but reads at its leisure, and asks again when it runs out.
    most_if_open = _PIECE if picture.kind == "video" else size
    asked = asked_range(request, _etag(picture), size, _AT_ONCE, most_if_open)
    part = range(size) if asked is None else asked
    if not part:
        return past_the_end(size)
    headers = range_headers(asked, _etag(picture), size)
    if picture.kind == "pdf":
        headers["Content-Disposition"] = str(_as_download(picture))
    status = 206 if asked else 200
    if request.method == "HEAD":
        return HttpResponse(status=status, headers=headers)
    if len(part) <= _AT_ONCE:
        return HttpResponse(_read(picture.name, part), status=status, headers=headers)
    pieces = _long_download(picture.name, part)
    next(pieces)
    return cast(HttpResponse, StreamingHttpResponse(pieces, status=status, headers=headers))


def _long_download(name: str, part: range) -> Iterator[bytes]:
    """Its first, empty piece takes a turn, which ends when it is finished, closed or dropped."""
    if not _long_downloads.acquire(blocking=False):
        raise Unavailable("Too many large files are being downloaded. Try again shortly.")
    try:
        yield b""
        for start in range(0, len(part), _PIECE):
            yield _read(name, part[start : start + _PIECE])
    finally:
        _long_downloads.release()


def _etag(picture: Picture) -> str:
    return f'"{picture.token}"'


def _as_download(picture: Picture) -> str | None:
    """A PDF is stored as it came, so it is never opened as a page of this site."""
    name = Image.objects.filter(token=picture.token).values_list("name", flat=True).first()
    stem = re.sub(r"(?i)\.pdf$", "", name or picture.token)
    return content_disposition_header(True, f"{stem}.pdf")


def _read(name: str, part: range) -> bytes:
    # Opening a file in a bucket would fetch all of it.
    if hasattr(default_storage, "read_part"):
        return bytes(default_storage.read_part(name, part))
    with default_storage.open(name) as file:
        file.seek(part.start)
        return bytes(file.read(len(part)))
