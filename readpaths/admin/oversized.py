"""Refuses a form that is too large, before any of it is stored."""

from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from readpaths.formats.sources import MAX_BYTES

# The largest import, with room for the form around it. Each screen then applies its own limit.
LARGEST_UPLOAD = MAX_BYTES + 2**20
# A released name. `config.bodies` refuses a large upload before any handler sees it.
BoundedUploadHandler = MemoryFileUploadHandler


def too_large(request: HttpRequest) -> HttpResponse:
    why = _("An import can be at most 100 MB, an image 20 MB, and the text of a form 10 MB.")
    # Only the admin's scripts send this header.
    if "X-CSRFToken" in request.headers:
        return JsonResponse({"error": why}, status=413)
    context = {"title": _("Too large"), "explanation": why}
    return HttpResponse(render_to_string("admin/refused.html", context), status=413)
