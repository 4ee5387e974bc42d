"""Takes in the whole body of a write before any view sees it.

When a connection drops, a WSGI server gives what has arrived with no error, and half a form is
still a valid form.
"""

import shutil
from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from readpaths.admin.oversized import LARGEST_UPLOAD
from readpaths.api.drafts.base import READING
from readpaths.api.drafts.parsing import LARGEST_BODY, TooLarge
from readpaths.view_types import Handler

CUT_SHORT = "The body is shorter than its Content-Length, so nothing was changed.\n"
_UPLOADS = ("/api/v1/drafts/images/", "/api/v1/drafts/imports/")


def require_whole_body(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        # Content-Length, as Django has read it.
        declared: int = request._stream.limit  # type: ignore[attr-defined]
        if declared <= 0 or request.method in READING:
            return get_response(request)
        # So that a stranger cannot fill the disk. Each route then applies its own limit.
        largest = LARGEST_UPLOAD if request.path_info in _UPLOADS else LARGEST_BODY
        if declared > largest and not request.path_info.startswith("/admin/"):
            return HttpResponse(TooLarge.default_detail, "text/plain", status=413)
        if declared > LARGEST_UPLOAD:
            raise RequestDataTooBig(f"An upload of {declared} bytes was refused.")
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            shutil.copyfileobj(request._stream, body)
            if body.tell() < declared:
                return HttpResponse(CUT_SHORT, "text/plain", status=400)
            body.seek(0)
            request._stream = body  # type: ignore[assignment]
            return get_response(request)

    return respond
