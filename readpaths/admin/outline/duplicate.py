"""Copies a path, and opens the copy."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actors import Actor
from articles.errors import Invalid
from readpaths.actions.paths import duplicate_path
from readpaths.admin.replies import find
from readpaths.models import Path


@require_POST
def duplicate(request: HttpRequest, path_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require_view(Path)
    try:
        path_id = duplicate_path(actor, find(Path, path_id)).pk
        messages.success(request, _("This is the copy. It is a draft, and uses the same articles."))
    except Invalid as error:
        messages.error(request, str(error))
    return redirect("admin:path_outline", path_id)
