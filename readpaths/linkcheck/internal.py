"""Checks a link to this site without HTTP, by asking the view that would serve it."""

import logging
import re
from http import HTTPStatus
from urllib.parse import unquote

from django.http import HttpResponse

from articles.markdown import ids_in
from readpaths import outbound
from readpaths.linkcheck.outcomes import Outcome, judge, unknown
from readpaths.live import answers
from readpaths.live.redirects import destination
from readpaths.models import Cause, Verdict

logger = logging.getLogger(__name__)

# Fragments that need no id: the top, a text to find, a place in a path, and carried progress.
_NO_SECTION = re.compile(r"top$|:~:|at-\d+$|\w+=")


def outcome_of(url: str) -> Outcome:
    url, _mark, section = url.partition("#")
    moved_to, is_permanent = "", True
    for _ in range(outbound.MAX_REDIRECTS + 1):
        response = _answer(url)
        if response.status_code == HTTPStatus.NOT_FOUND:
            return Outcome(Verdict.GONE, Cause.NOT_LIVE)
        if response.status_code not in outbound.REDIRECTS:
            if section and _lacks(url, unquote(section), response):
                return Outcome(Verdict.GONE, Cause.NOT_LIVE, response.status_code)
            return judge(response.status_code, moved_to)
        url = response["Location"]
        is_permanent = is_permanent and response.status_code in outbound.PERMANENT
        moved_to = url if is_permanent else moved_to
        if not url.startswith("/"):
            # A redirect leads off the site. Once adopted, that address is checked like any other.
            return judge(HTTPStatus.OK, moved_to)
    return unknown(Cause.LOOP)


def _lacks(url: str, section: str, response: HttpResponse) -> bool:
    """Only a page has sections, and what answers in Markdown has a page."""
    is_page = response.get("Content-Type", "").startswith("text/markdown") and ".md" not in url
    if not is_page or _NO_SECTION.match(section):
        return False
    return section not in ids_in(_answer(url, "text/html").text)


def _answer(url: str, accept: str = "text/markdown") -> HttpResponse:
    try:
        return (
            answers.moved_to(end) if (end := destination(url)) else answers.own_answer(url, accept)
        )
    except Exception:
        # A reader would get the error page, and the other links still want checking.
        logger.exception("The link %r could not be checked.", url)
        return HttpResponse(status=HTTPStatus.INTERNAL_SERVER_ERROR)
