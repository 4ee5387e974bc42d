"""Refuses a form that is too large, before any of it is stored."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from readpaths.formats.sources import MAX_BYTES

# The largest import, with room for the form around it. Each screen then applies its own limit.
LARGEST_UPLOAD = MAX_BYTES + 2**20


class BoundedUploadHandler(MemoryFileUploadHandler):
    """Django would write a file of any size to disk, even before it knows who sent it."""

    def handle_raw_input(
        self, input_data: Any, META: Any, content_length: int, boundary: str, encoding: Any = None
    ) -> None:
        if content_length > LARGEST_UPLOAD:
            raise RequestDataTooBig(f"An upload of {content_length} bytes was refused.")
        super().handle_raw_input(input_data, META, content_length, boundary, encoding)


def too_large(request: HttpRequest) -> HttpResponse:
    why = _("An import can be at most 100 MB, an image 20 MB, and the text of a form 10 MB.")
    # Only the admin's scripts send this header.
    if "X-CSRFToken" in request.headers:
        return JsonResponse({"error": why}, status=413)
    context = {"title": _("Too large"), "explanation": why}
    return HttpResponse(render_to_string("admin/refused.html", context), status=413)
