from contextlib import suppress

from django.utils.translation import get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header

from articles.languages import default_language


def preferred_language(accept_language: str) -> str:
    """The site's language that best fits the header. Django's own choice would read a cookie."""
    for code, quality in parse_accept_lang_header(accept_language):
        with suppress(LookupError):
            if quality > 0:
                return get_supported_language_variant(code)
    return default_language()
