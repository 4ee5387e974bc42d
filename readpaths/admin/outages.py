"""Tells an editor of an outage, without the database and without losing what they typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string

from readpaths.faults.outages import Outage


def outage_screen(request: HttpRequest, outage: Outage) -> HttpResponse:
    if "text/html" not in request.headers.get("Accept", ""):
        # Not "error", which tells a script to give the change up.
        return JsonResponse({"outage": outage.message}, status=503)
    context = {
        "message": outage.message,
        "is_post": request.method == "POST",
        "fields": _fields_to_resend(request),
    }
    return HttpResponse(render_to_string("admin/outage.html", context), status=503)


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """With the CSRF token that came: a fresh one would vouch for a form from another site."""
    # Not request.POST, which would parse again if parsing is what failed.
    posted: QueryDict = vars(request).get("_post") or QueryDict()
    if getattr(request, "_files", None) or any("password" in name for name in posted):
        return []
    return [(name, value) for name in posted for value in posted.getlist(name)]
