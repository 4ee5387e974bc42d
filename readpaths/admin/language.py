"""The admin speaks its editor's language. Public pages take theirs from the URL alone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponse]


def editor_language(get_response: Handler) -> Handler:
    """Not LocaleMiddleware, which would read a cookie on public pages too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            return get_response(request)

    return middleware
