"""Which part of a file a request asks for, and the headers that say which part it gets."""

import re

from django.http import HttpRequest, HttpResponse

# Any other header, such as one with several ranges, gets the whole file, as RFC 9110 allows.
_RANGE = re.compile(r"bytes=(?:(?P<first>\d{1,18})-(?P<last>\d{0,18})|-(?P<tail>\d{1,18}))")


def asked_range(
    request: HttpRequest, etag: str, size: int, most: int | None = None, most_if_open: int = 0
) -> range | None:
    """None for the whole file, and empty for what lies past its end.

    `most` cuts short a range that names both its ends, and `most_if_open` one that names no end.
    """
    asked = _RANGE.fullmatch(request.headers.get("Range", ""))
    if not asked or request.headers.get("If-Range", etag) != etag:
        return None
    if asked["tail"]:
        return range(max(0, size - int(asked["tail"])), size)
    first = int(asked["first"])
    if asked["last"]:
        return range(size)[first : int(asked["last"]) + 1][:most]
    return range(size)[first:][: most_if_open or size]


def range_headers(asked: range | None, etag: str, size: int) -> dict[str, str]:
    length = size if asked is None else len(asked)
    headers = {"Accept-Ranges": "bytes", "Content-Length": str(length), "ETag": etag}
    if asked:
        headers["Content-Range"] = f"bytes {asked.start}-{asked.stop - 1}/{size}"
    return headers


def past_the_end(size: int) -> HttpResponse:
    return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
