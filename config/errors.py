"""Answers a request that ended in an exception, in the manner of the door that it came to."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from readpaths.admin.outages import outage_screen
from readpaths.admin.oversized import too_large
from readpaths.api.problems import outage_problem
from readpaths.faults.outages import RETRY_SECONDS, Outage, outage_of
from readpaths.mcp.view import refusal
from readpaths.web.utility import server_error

UNKNOWN_HOST = "This site does not answer to that name. Its address is set by READPATHS_BASE_URL.\n"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    if isinstance(exception, DisallowedHost):
        return HttpResponse(UNKNOWN_HOST, "text/plain", status=400)
    return defaults.bad_request(request, exception)


def handle_exception(request: HttpRequest) -> HttpResponse:
    outage = outage_of(sys.exception())
    response = _explain(request, outage) if outage else server_error(request)
    add_never_cache_headers(response)
    if outage:
        response["Retry-After"] = RETRY_SECONDS
    return response


def _explain(request: HttpRequest, outage: Outage) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return outage_problem(outage)
    if request.path_info.rstrip("/") == "/mcp":
        return refusal(503, outage.message)
    if request.path_info.startswith("/admin/"):
        return outage_screen(request, outage)
    return server_error(request, status=503)
