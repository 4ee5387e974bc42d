"""What a request's headers ask for: which format, and which language."""

from contextlib import suppress

from django.http.request import MediaType
from django.utils.translation import get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header

from articles.languages import default_language


def wants_markdown(accept: str) -> bool:
    """Whether Markdown beats HTML: by q-value, then by being named, then by coming first."""
    # Not request.get_preferred_type(), for which "text/markdown; charset=utf-8" is no match.
    try:
        ranges = [MediaType(each) for each in accept.lower().split(",")]
    except (LookupError, ValueError):  # A parameter in an encoding that does not exist.
        return False
    markdown = _rank(ranges, "text/markdown")
    return markdown[0] > 0 and markdown > _rank(ranges, "text/html")


def preferred_language(accept_language: str) -> str:
    # Not get_language_from_request(), which reads a cookie first.
    for code, quality in parse_accept_lang_header(accept_language):
        with suppress(LookupError):
            if quality > 0:
                return get_supported_language_variant(code)
    return default_language()


def _rank(ranges: list[MediaType], media_type: str) -> tuple[float, int, int]:
    """The most specific range that covers a type is the one that speaks for it."""
    for specificity, name in ((2, media_type), (1, "text/*"), (0, "*/*")):
        for position, each in enumerate(ranges):
            if f"{each.main_type}/{each.sub_type}" == name:
                return each.quality, specificity, -position
    return 0, 0, 0
