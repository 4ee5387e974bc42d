"""Rate limits. DRF's own count in a cache, which each worker would have to itself."""

import time
from collections import Counter
from functools import lru_cache

from django.conf import settings
from django.db import connection
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from readpaths.clients import client_address
from readpaths.faults.patience import if_possible
from readpaths.models import Token

# One statement, so that workers counting at the same moment lose nothing.
COUNT = """
    INSERT INTO readpaths_usage AS used (client, minute, requests) VALUES (%s, %s, 1)
    ON CONFLICT (client) DO UPDATE SET
        requests = CASE WHEN used.minute < excluded.minute THEN 1 ELSE used.requests + 1 END,
        minute = CASE WHEN used.minute < excluded.minute THEN excluded.minute ELSE used.minute END
    RETURNING requests
"""


class PerMinute(BaseThrottle):
    """Counts by user where there is a token, so that more tokens buy no more; else by address."""

    def allow_request(self, request: Request, view: object) -> bool:
        if isinstance(request.auth, Token):
            limit, client = settings.RATE_LIMIT, f"user {request.auth.user_id}"
        elif limit := settings.PUBLIC_RATE_LIMIT:
            client = client_address(request)
        return not limit or bool(_count(client) <= limit)

    def wait(self) -> float:
        return 60 - time.time() % 60


def _count(client: str) -> int:
    """While the database takes no writes, each worker counts for itself."""
    minute = int(time.time() // 60)
    if shared := if_possible(lambda: _count_for_all(client, minute)):
        return shared
    own = _own_counts(minute)
    own[client] += 1
    return own[client]


@lru_cache(maxsize=1)
def _own_counts(minute: int) -> Counter[str]:
    return Counter()


def _count_for_all(client: str, minute: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute(COUNT, [client, minute])
        return int(cursor.fetchone()[0])
