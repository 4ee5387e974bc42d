"""An ETag has two parts: the state of the item's own rows, and the whole of what was sent.

`If-Match` compares the first, so that a colleague's edit to a shared article does not fail a PUT
of the path. On a GET, Django's middleware compares both with `If-None-Match`, so that the same
edit does refresh it. Between them, a path's has the time of the last edit to its articles, which
only a publish compares.
"""

import datetime
import hashlib
import json
import re

from django.db.models import Max
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from articles.models import Article, Item
from articles.publishing.shown import Shown, Unseen
from readpaths.actions.outline import steps_of
from readpaths.models import Path


class PreconditionRequired(APIException):
    status_code = 428
    default_detail = "Send `If-Match` with the ETag of the version that you are replacing."


class PreconditionFailed(APIException):
    status_code = 412
    default_detail = "It has changed since you read it. GET it again, and redo your change."


def etag(item: Item | None, data: object) -> str:
    articles = f"{_articles_edited(item):%Y%m%dT%H%M%S.%fZ}-" if isinstance(item, Path) else ""
    return f'"{_state(item) if item else ""}-{articles}{_digest(data)}"'


def require_articles_match(header: str | None, along: list[Article]) -> None:
    """Refuses articles that were edited after the newest of the tags in `header` was made."""
    if times := re.findall(r"-([0-9]{8}T[0-9]{6}\.[0-9]{6}Z)-", header or ""):
        try:
            Shown(datetime.datetime.fromisoformat(max(times))).require(along)
        except (Unseen, ValueError) as error:
            raise PreconditionFailed from error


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


def _articles_edited(path: Path) -> datetime.datetime:
    last = steps_of(path).aggregate(last=Max("article__updated_at"))["last"]
    return last or datetime.datetime.fromtimestamp(0, datetime.UTC)


def _state(item: Item) -> str:
    return _digest([item.pk, item.snapshot()])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=str).encode()).hexdigest()[:20]
