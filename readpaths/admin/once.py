"""Carries out an editor's request once. Sent again, it gets the first answer again.

That covers a double click, a reload and a retry after a lost reply, on every screen. Two requests
are the same if they have the same session, address and fields. Django masks the CSRF token anew
for each page, so a form that was opened twice is two requests; a script sends a key instead.
"""

import base64
import hashlib
import pickle
import zlib
from typing import cast

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac

from readpaths.models import Receipt
from readpaths.models.users import staff
from readpaths.view_types import Handler


def middleware(get_response: Handler) -> Handler:
    """Stands outside the session's middleware, so that it keeps the answer's cookies too."""

    def answer(request: HttpRequest) -> HttpResponse:
        if not _can_be_recognised(request):
            return get_response(request)
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        name, cipher = _identify(request, session)
        # Strangers get no transaction. But the first request may have replaced its own session.
        receipts = Receipt.objects.filter(pk=name, user_id__in=staff().values("pk"))
        if not (SessionStore().exists(session) or receipts.exists()):
            return get_response(request)
        # One transaction: a twin waits here, and the work and its receipt stand or fall together.
        with transaction.atomic():
            receipt, is_first = Receipt.objects.get_or_create(pk=name)
            if not is_first:
                kept = zlib.decompress(cipher.decrypt(bytes(receipt.answer)))
                return cast(HttpResponse, pickle.loads(kept))
            response = get_response(request)
            if response.status_code >= 500:
                transaction.set_rollback(True)
            elif response.status_code >= 400 or response.streaming:
                receipt.delete()
            else:
                _keep(request, session, response)
        return response

    return answer


def _can_be_recognised(request: HttpRequest) -> bool:
    if request.method != "POST" or not request.path_info.startswith("/admin/"):
        return False
    # Reading a file takes too long for a transaction, and these are safe to repeat as they are.
    if request.FILES or request.path_info.startswith(reverse("admin:import_start")):
        return False
    # It saves nothing, and no lock may be held while it waits for the translation service.
    if request.path_info == reverse("admin:translate_suggest"):
        return False
    return "Idempotency-Key" in request.headers or "csrfmiddlewaretoken" in request.POST


def _identify(request: HttpRequest, session: str) -> tuple[str, Fernet]:
    """The name of its receipt, and the key to the answer, which only the request itself gives."""
    key = request.headers.get("Idempotency-Key")
    facts = ascii([session, request.get_full_path(), key, list(request.POST.lists())])
    secret = salted_hmac("receipt", facts, algorithm="sha256").digest()
    return hashlib.sha256(secret).hexdigest(), Fernet(base64.urlsafe_b64encode(secret))


def _keep(request: HttpRequest, session: str, response: HttpResponse) -> None:
    """For the session that asked, and for the one that the answer put in its place."""
    answer = zlib.compress(pickle.dumps(response))
    for each in {session, request.session.session_key or session}:
        name, cipher = _identify(request, each)
        Receipt(name, cipher.encrypt(answer), request.user.pk).save()
