"""Takes the reports of count.js. It never asks who sent one, and never touches the database.

The front calls `take_report` by itself: through Django, a report costs as much as many pages.
"""

import re
from collections.abc import Iterator
from http import HTTPStatus
from wsgiref.types import WSGIEnvironment

import orjson
from django.http import HttpRequest, HttpResponse

from articles.languages import site_languages
from readpaths.actions.counts import Reported
from readpaths.models.counts import PATH_FACTS, STEP_FACTS, WHOLE_PATH
from readpaths.upkeep.funnel import site_day
from readpaths.view_types import Handler
from readpaths.web.tally import tally

REPORTS_URL = "/count"
# Room for the 100 facts that count.js sends at most.
LARGEST_REPORT = 5000
_FACT = re.compile(rf"({'|'.join(PATH_FACTS)})|({'|'.join(STEP_FACTS)}) ([0-9a-f-]{{36}})")


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        if is_report(request.META):
            return HttpResponse(status=take_report(request.META))
        return get_response(request)

    return respond


def is_report(environ: WSGIEnvironment) -> bool:
    return bool(environ["PATH_INFO"] == REPORTS_URL and environ["REQUEST_METHOD"] == "POST")


def take_report(environ: WSGIEnvironment) -> HTTPStatus:
    """Any report of the right form gets the same answer, whether or not it will be counted."""
    try:
        length = max(0, int(environ.get("CONTENT_LENGTH") or 0))
        if length > LARGEST_REPORT:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        facts = set(_facts_in(orjson.loads(environ["wsgi.input"].read(length))))
    except (OSError, ValueError):
        return HTTPStatus.BAD_REQUEST
    # Another site must not have its own visitors report.
    is_from_here = environ.get("HTTP_SEC_FETCH_SITE", "same-origin") == "same-origin"
    if is_from_here and "1" not in environ.get("HTTP_SEC_GPC", ""):
        tally.add(facts)
    return HTTPStatus.NO_CONTENT


def _facts_in(report: object) -> Iterator[Reported]:
    match report:
        case {"path": int(path_id), "language": str(language), "facts": list(facts)} if (
            language in site_languages() and not isinstance(path_id, bool)
        ):
            today = site_day()
            for fact in facts:
                if not (found := isinstance(fact, str) and _FACT.fullmatch(fact)):
                    raise ValueError
                of_path, of_step, step = found.groups()
                yield Reported(path_id, today, language, step or WHOLE_PATH, of_path or of_step)
        case _:
            raise ValueError
