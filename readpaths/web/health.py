"""/healthz. It is the first middleware, because a load balancer may ask under any host name."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from articles.models import ContentVersion
from readpaths.faults.sqlite_file import require_same_file
from readpaths.view_types import Handler

logger = logging.getLogger(__name__)


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        return health(request) if request.path_info == "/healthz" else get_response(request)

    return respond


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        if connection.vendor == "sqlite":
            require_same_file()
            _read_afresh(Path(connection.settings_dict["NAME"]))
        ContentVersion.objects.exists()
    except (DatabaseError, sqlite3.Error) as error:
        logger.error("The health check failed: %s", " ".join(str(error).split()))
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def _read_afresh(file: Path) -> None:
    """An open connection goes on answering from a file that was overwritten."""
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True)) as fresh:
        fresh.execute("SELECT count(*) FROM django_migrations").fetchall()
