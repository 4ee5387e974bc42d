"""The admin uses its editor's language and time zone. Public pages go by the URL alone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from readpaths.admin.time_zone import editor_zone

Handler = Callable[[HttpRequest], HttpResponse]


def editor_language(get_response: Handler) -> Handler:
    """Not LocaleMiddleware, which would read a cookie on public pages too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        language = translation.get_language_from_request(request)
        with translation.override(language), timezone.override(editor_zone(request)):
            return get_response(request)

    return middleware
