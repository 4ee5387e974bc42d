"""Makes a large output once for each version of the content, and sends it from the disk.

What is kept is a line of JSON, the body, and for a text the body again, gzipped.
"""

import hashlib
import io
import json
from collections.abc import Iterator
from functools import wraps
from typing import Any, BinaryIO, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.cache import get_conditional_response

from readpaths.view_types import View
from readpaths.web.caching import IS_LARGE, IS_TEXT, accepts_gzip, gzipped
from readpaths.web.output_store import keep_output, open_output, output_name, turn_to_make
from readpaths.web.ranges import asked_range, past_the_end, range_headers

# A smaller one is left to the page cache.
_LARGE_BYTES = 256 * 1024
_PIECE = 1024 * 1024


def kept_if_large(view: View) -> View:
    """For a public view whose answer depends on its path alone."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        # The static build and the link check call views themselves, and need a plain answer.
        if request.resolver_match is None or not settings.OUTPUT_CACHE_MB:
            return view(request, **arguments)
        name = output_name(request.path_info)
        if file := open_output(name):
            return _answer(request, file)
        with turn_to_make(name):
            if file := open_output(name):
                return _answer(request, file)
            response = view(request, **arguments)
            if response.status_code != 200 or len(response.content) < _LARGE_BYTES:
                return response
            pieces = _packed(response)
            keep_output(name, pieces)
            return _answer(request, open_output(name) or io.BytesIO(b"".join(pieces)))

    return wrapper


def _packed(response: HttpResponse) -> list[bytes]:
    body = response.content
    compressed = gzipped(body) if IS_TEXT.match(response["Content-Type"]) else b""
    # By content, so that a download can be resumed after an unrelated write, or on another server.
    digest = hashlib.sha256(body).hexdigest()[:32]
    head = [dict(response.headers), digest, len(body), len(compressed)]
    return [json.dumps(head).encode() + b"\n", body, compressed]


def _answer(request: HttpRequest, file: BinaryIO) -> HttpResponse:
    request.META[IS_LARGE] = True
    headers, digest, size, compressed_size = json.loads(file.readline())
    start, etag = file.tell(), f'"{digest}"'
    takes_gzip = accepts_gzip(request.headers.get("Accept-Encoding", ""))
    # Clients cannot unpack a part of a gzip stream.
    if compressed_size and takes_gzip and "Range" not in request.headers:
        start, size, etag = start + size, compressed_size, f'"{digest}-gzip"'
        headers["Content-Encoding"] = "gzip"
    asked = asked_range(request, etag, size)
    part = range(size) if asked is None else asked
    headers |= range_headers(asked, etag, size)
    response = HttpResponse(status=206 if asked else 200, headers=headers)
    answer = cast(HttpResponse, get_conditional_response(request, etag, response=response))
    if answer is response and part and request.method == "GET":
        file.seek(start + part.start)
        body = _Body(file, len(part))
        stream = StreamingHttpResponse(body, status=answer.status_code, headers=headers)
        return cast(HttpResponse, stream)
    file.close()
    return past_the_end(size) if answer is response and not part else answer


class _Body:
    """Not a generator, which would leave the file open if it were closed before its first piece."""

    def __init__(self, file: BinaryIO, length: int) -> None:
        self.file, self.length, self.close = file, length, file.close

    def __iter__(self) -> Iterator[bytes]:
        for done in range(0, self.length, _PIECE):
            yield self.file.read(min(_PIECE, self.length - done))
