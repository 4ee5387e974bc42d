"""The content security policy. Readers' pages all have the same one, so it is built once."""

from functools import cached_property

from csp.constants import HEADER
from csp.middleware import CSPMiddleware
from csp.utils import build_policy
from django.http import HttpRequest, HttpResponseBase

from readpaths.web.caching import IS_PUBLIC


class PolicyMiddleware(CSPMiddleware):
    @cached_property
    def for_readers(self) -> str:
        return build_policy()

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if IS_PUBLIC not in request.META or response.status_code >= 400:
            return super().process_response(request, response)
        response.setdefault(HEADER, self.for_readers)
        return response
