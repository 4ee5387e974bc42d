"""Takes in the whole body of a write before any view sees it.

When a connection drops, a WSGI server gives what has arrived with no error, and half a form is
still a valid form. Under `serve` the front has read the body, and this only words its refusals.
"""

import shutil
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from readpaths.admin.oversized import LARGEST_UPLOAD
from readpaths.api.drafts.base import READING
from readpaths.api.drafts.parsing import LARGEST_BODY, TooLarge
from readpaths.faults.outages import RETRY_SECONDS
from readpaths.view_types import Handler
from readpaths.web.counting import LARGEST_REPORT, REPORTS_URL

CUT_SHORT = "The body is shorter than its Content-Length, so nothing was changed.\n"
_UPLOADS = ("/api/v1/drafts/images/", "/api/v1/drafts/imports/")
# Keys of the WSGI environment, by which the front speaks. A refusal may also be an exception.
IS_WHOLE, REFUSAL = "readpaths.whole", "readpaths.refusal"


class Refusal(NamedTuple):
    status: int
    why: str


def largest_body(path: str) -> int:
    """So that a stranger cannot fill the disk. Each route then applies its own limit."""
    if path == REPORTS_URL:
        return LARGEST_REPORT
    return LARGEST_UPLOAD if path in _UPLOADS or path.startswith("/admin/") else LARGEST_BODY


def require_whole_body(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        if refusal := request.META.pop(REFUSAL, None):
            return _refuse(refusal)
        # Content-Length, as Django has read it.
        declared: int = request._stream.limit  # type: ignore[attr-defined]
        if declared <= 0 or request.method in READING:
            return get_response(request)
        if declared > largest_body(request.path_info):
            if request.path_info.startswith("/admin/"):
                raise RequestDataTooBig(f"An upload of {declared} bytes was refused.")
            return HttpResponse(TooLarge.default_detail, "text/plain", status=413)
        if IS_WHOLE in request.META:
            return get_response(request)
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            shutil.copyfileobj(request._stream, body)
            if body.tell() < declared:
                return HttpResponse(CUT_SHORT, "text/plain", status=400)
            body.seek(0)
            request._stream = body  # type: ignore[assignment]
            return get_response(request)

    return respond


def _refuse(refusal: Refusal | Exception) -> HttpResponse:
    if isinstance(refusal, Exception):
        raise refusal
    headers = {"Retry-After": RETRY_SECONDS} if refusal.status == 503 else {}
    return HttpResponse(refusal.why, "text/plain", status=refusal.status, headers=headers)
