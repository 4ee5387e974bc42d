"""Which format a request's Accept header asks for."""

from django.http.request import MediaType


def wants_markdown(accept: str) -> bool:
    """Whether Markdown beats HTML: by q-value, then by being named, then by coming first."""
    # Not request.get_preferred_type(), for which "text/markdown; charset=utf-8" is no match.
    try:
        ranges = [MediaType(each) for each in accept.lower().split(",")]
    except (LookupError, ValueError):  # A parameter in an encoding that does not exist.
        return False
    markdown = _rank(ranges, "text/markdown")
    return markdown[0] > 0 and markdown > _rank(ranges, "text/html")


def _rank(ranges: list[MediaType], media_type: str) -> tuple[float, int, int]:
    """The most specific range that covers a type is the one that speaks for it."""
    for specificity, name in ((2, media_type), (1, "text/*"), (0, "*/*")):
        for position, each in enumerate(ranges):
            if f"{each.main_type}/{each.sub_type}" == name:
                return each.quality, specificity, -position
    return 0, 0, 0
