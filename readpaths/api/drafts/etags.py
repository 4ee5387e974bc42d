"""An ETag has two parts: the state of the item's own rows, and the whole of what was sent.

`If-Match` compares the first, so that a colleague's edit to a shared article does not fail a PUT
of the path. On a GET, Django's middleware compares both with `If-None-Match`, so that the same
edit does refresh it.
"""

import hashlib
import json
import re

from rest_framework.exceptions import APIException
from rest_framework.request import Request

from articles.models import Item


class PreconditionRequired(APIException):
    status_code = 428
    default_detail = "Send `If-Match` with the ETag of the version that you are replacing."


class PreconditionFailed(APIException):
    status_code = 412
    default_detail = "It has changed since you read it. GET it again, and redo your change."


def etag(item: Item | None, data: object) -> str:
    return f'"{_state(item) if item else ""}-{_digest(data)}"'


def require_conditions(request: Request, item: Item, *, needs_match: bool = False) -> None:
    """For a write. `item` must be locked."""
    require_match(request.headers.get("If-Match"), item, required=needs_match)
    if (unwanted := request.headers.get("If-None-Match")) and _names(unwanted, item):
        raise PreconditionFailed("It exists, in a version that your `If-None-Match` rules out.")


def require_match(header: str | None, item: Item, *, required: bool) -> None:
    """`item` must be locked. A tag that a compressing proxy has made weak counts too."""
    if header is None:
        if required:
            raise PreconditionRequired
    elif not _names(header, item):
        raise PreconditionFailed


def _names(header: str, item: Item) -> bool:
    return header.strip() == "*" or _state(item) in re.findall(r"([0-9a-f]+)-", header)


def _state(item: Item) -> str:
    return _digest([item.pk, item.snapshot()])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=str).encode()).hexdigest()[:20]
