"""Refuses a form that is too large, before any of it is stored, and holds the others' files."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import MemoryFileUploadHandler, TemporaryFileUploadHandler
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from readpaths.formats.sources import MAX_BYTES

# The largest import, with room for the form around it. Each screen then applies its own limit.
LARGEST_UPLOAD = MAX_BYTES + 2**20
# A released name. `config.bodies` refuses a large upload before any handler sees it.
BoundedUploadHandler = MemoryFileUploadHandler


class UnnamedUploadHandler(TemporaryFileUploadHandler):
    """Its file is in no folder, so the system frees it even if the process is killed."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        Path(self.file.temporary_file_path()).unlink()

    def file_complete(self, file_size: int) -> UploadedFile:
        """As a plain upload, or an own app's `FileField` would try to move it by its path."""
        whole = self.file
        whole.seek(0)
        return _UnnamedUpload(whole.file, whole.name, whole.content_type, file_size, whole.charset)


class _UnnamedUpload(UploadedFile):
    def close(self) -> None:
        with suppress(FileNotFoundError):
            super().close()


def too_large(request: HttpRequest) -> HttpResponse:
    why = _(
        "An import or a video can be at most 100 MB, an image or a PDF 20 MB, "
        "and the text of a form 10 MB."
    )
    # Only the admin's scripts send this header.
    if "X-CSRFToken" in request.headers:
        return JsonResponse({"error": why}, status=413)
    context = {"title": _("Too large"), "explanation": why}
    return HttpResponse(render_to_string("admin/refused.html", context), status=413)
