"""Decides whether a request to /mcp may come in, and whose it is."""

import math
import re

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException, Throttled
from rest_framework.request import Request

from articles.actors import Actor
from readpaths.actions.tokens import actor_of
from readpaths.api.drafts.authentication import BearerToken
from readpaths.api.drafts.parsing import TooLarge, measure_body
from readpaths.api.limits import PerMinute
from readpaths.models import Token

# JSON-RPC's codes.
_INVALID_REQUEST, _INTERNAL_ERROR = -32600, -32603
_HEADERS = {401: {"WWW-Authenticate": 'Bearer error="invalid_token"'}, 405: {"Allow": "POST"}}
_FROM_ELSEWHERE = (
    "A web page on another origin may not call /mcp. Connect from a program outside the browser, "
    "such as your client's proxy, which sends no `Origin`. Pages can use the JSON API at /api/v1/."
)


# No cookie is read, so another site's page has no login to borrow.
@csrf_exempt
@never_cache
def endpoint(request: HttpRequest) -> HttpResponse:
    with translation.override("en"):
        if _is_from_elsewhere(request):
            return _refuse_page(request)
        try:
            if request.method != "POST":
                return refusal(405, "Give this address to an MCP client. It takes only POST.")
            actor, body = _caller(request), _body(request)
        except APIException as error:
            response = refusal(error.status_code, str(error.detail))
            if wait := getattr(error, "wait", None):
                response["Retry-After"] = math.ceil(wait)
            return response
        from readpaths.mcp.protocol import answer

        return answer(actor, request.headers, body)


def refusal(status: int, message: str) -> HttpResponse:
    """Of a whole request. It has the form of JSON-RPC, so that a client can show the message."""
    error = {"code": _INVALID_REQUEST if status < 500 else _INTERNAL_ERROR, "message": message}
    body = {"jsonrpc": "2.0", "id": None, "error": error}
    return JsonResponse(body, status=status, headers=_HEADERS.get(status))


def _is_from_elsewhere(request: HttpRequest) -> bool:
    """Only a browser sends `Origin`. Django has checked the host, which stops DNS rebinding."""
    own = (None, settings.BASE_URL, f"{request.scheme}://{request.get_host()}")
    return request.headers.get("Origin") not in own


def _refuse_page(request: HttpRequest) -> HttpResponse:
    """Passes the preflight, or the browser would hide the refusal behind a network error."""
    if request.method == "OPTIONS":
        asked = request.headers.get("Access-Control-Request-Headers", "")
        names = ", ".join(re.findall(r"[A-Za-z0-9_-]+", asked))
        response = HttpResponse(status=204, headers={"Access-Control-Allow-Headers": names})
    else:
        response = refusal(403, _FROM_ELSEWHERE)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _caller(request: HttpRequest) -> Actor:
    """Whoever sends credentials means to edit, so bad ones do not pass for none."""
    has_credentials = "Authorization" in request.headers
    call = Request(request, authenticators=[BearerToken()] if has_credentials else [])
    if not (limit := PerMinute()).allow_request(call, None):
        raise Throttled(limit.wait())
    return actor_of(call.auth) if isinstance(call.auth, Token) else Actor(AnonymousUser())


def _body(request: HttpRequest) -> bytes:
    measure_body(request)
    try:
        return request.body
    except RequestDataTooBig:
        raise TooLarge from None
