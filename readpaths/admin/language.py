"""The admin uses its editor's language and time zone. Public pages go by the URL alone."""

import gettext

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from articles.languages import site_languages
from readpaths.admin.time_zone import editor_zone
from readpaths.view_types import Handler


def editor_languages() -> list[str]:
    """The site's languages that the admin speaks, by our catalogues or the operator's."""
    folders = (settings.EDITORS_LOCALE_DIR, settings.COMPILED_LOCALE_DIR)
    return [
        code
        for code in site_languages()
        if code.partition("-")[0] == "en"
        or any(gettext.find("django", each, [translation.to_locale(code)]) for each in folders)
    ]


def _language_for(request: HttpRequest) -> str:
    """Without a catalogue, a page would be English with stray words and direction of another."""
    asked, spoken = translation.get_language_from_request(request), editor_languages()
    return asked if asked in spoken or not spoken else spoken[0]


def editor_language(get_response: Handler) -> Handler:
    """Not LocaleMiddleware, which would read a cookie on public pages too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        language = _language_for(request)
        with translation.override(language), timezone.override(editor_zone(request)):
            return get_response(request)

    return middleware
