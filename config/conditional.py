import copy

from csp.constants import HEADER
from django.http import HttpRequest, HttpResponseBase
from django.middleware.http import ConditionalGetMiddleware


class ConditionalReadMiddleware(ConditionalGetMiddleware):
    """Django gives HEAD no ETag, and the page cache would pass that answer on to every GET."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # RFC 9110 has it ignored where there is no date to compare. Django would answer 412.
        if not response.has_header("Last-Modified"):
            request.META.pop("HTTP_IF_UNMODIFIED_SINCE", None)
        if request.method == "HEAD":
            request = copy.copy(request)
            request.method = "GET"
        answer = super().process_response(request, response)
        # The policy can change while a page does not, and a browser would keep the old one.
        if response.has_header(HEADER):
            answer[HEADER] = response[HEADER]
        return answer
