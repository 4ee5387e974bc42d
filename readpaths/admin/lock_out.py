"""What django-axes asks of the site. It counts failed logins by name and address together."""

import math
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from readpaths.actions.sign_in import failed_logins
from readpaths.clients import client_address

LONGEST_NAME = 255


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Cut to fit its column, since the login form takes a name of any length."""
    return str((credentials or {}).get("username") or "")[:LONGEST_NAME]


def page(request: HttpRequest, _response: HttpResponse, credentials: Any) -> HttpResponse:
    failures = failed_logins(name_tried(request, credentials))
    last = failures.filter(ip_address=client_address(request)).order_by("attempt_time").last()
    waited = timezone.now() - (last.attempt_time if last else timezone.now())
    seconds = max(1, math.ceil((settings.AXES_COOLOFF_TIME - waited).total_seconds()))
    context = {"minutes": math.ceil(seconds / 60)}
    response = render(request, "admin/locked_out.html", context, status=429)
    response["Retry-After"] = seconds
    return response
