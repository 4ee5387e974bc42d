"""Rate limits. DRF's own count in a cache, which each worker would have to itself."""

import time

from django.conf import settings
from django.db import connection
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from readpaths.clients import client_address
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
    with connection.cursor() as cursor:
        cursor.execute(COUNT, [client, int(time.time() // 60)])
        return int(cursor.fetchone()[0])
