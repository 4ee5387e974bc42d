"""Checks Content-Type, which Django trusts as it builds a request, before any middleware runs."""

from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest

from config.bodies import REFUSAL, Refusal
from readpaths.api.drafts.base import READING

_UNREADABLE = Refusal(400, "The parameters of Content-Type cannot be read. Nothing was changed.\n")


class CheckedRequest(WSGIRequest):
    def __init__(self, environ: WSGIEnvironment) -> None:
        if environ["REQUEST_METHOD"] in READING:
            # Its charset would decide how the query is read, for a page that is kept for everyone.
            environ.pop("CONTENT_TYPE", None)
        elif not _is_readable(environ):
            environ |= {"CONTENT_TYPE": "", REFUSAL: _UNREADABLE}
        super().__init__(environ)


def _is_readable(environ: WSGIEnvironment) -> bool:
    try:
        # Django takes any of Python's codecs for a charset, even one such as "hex".
        b"a".decode(WSGIRequest(environ.copy()).encoding or "utf-8", "replace")
    except (LookupError, TypeError, ValueError):
        return False
    return True
