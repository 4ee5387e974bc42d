"""The content security policy. Public answers have one of two, so each is built once."""

from functools import cached_property

from csp.constants import HEADER, SELF
from csp.middleware import CSPMiddleware
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from readpaths.web.caching import IS_PUBLIC
from readpaths.web.pages import ReadersResponse

# What an analytics or comments widget loads.
_OPENED = ("script-src", "connect-src", "frame-src", "img-src", "style-src", "font-src")


class PolicyMiddleware(CSPMiddleware):
    @cached_property
    def strict(self) -> str:
        return build_policy()

    @cached_property
    def for_readers(self) -> str:
        if not settings.EXTRA_ORIGINS:
            return self.strict
        return build_policy(update=dict.fromkeys(_OPENED, (SELF, *settings.EXTRA_ORIGINS)))

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Being public is not enough: share links, uploads and the API's docs are public too.
        if isinstance(response, ReadersResponse):
            response.setdefault(HEADER, self.for_readers)
        elif IS_PUBLIC in request.META and response.status_code < 400:
            response.setdefault(HEADER, self.strict)
        else:
            return super().process_response(request, response)
        return response
