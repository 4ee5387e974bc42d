"""Answers an old address where the site has no page."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from readpaths.live.answers import moved_to
from readpaths.live.redirects import destination
from readpaths.view_types import Handler
from readpaths.web.caching import IS_PUBLIC

# Found is what the front door and a retired language answer.
_UNANSWERED = (HTTPStatus.NOT_FOUND, HTTPStatus.FOUND)


def middleware(get_response: Handler) -> Handler:
    """Stands inside CommonMiddleware, so that a missing slash costs no hop of its own."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_public_read = IS_PUBLIC in request.META and request.method in ("GET", "HEAD")
        if is_public_read and response.status_code in _UNANSWERED:
            url = destination(request.get_full_path())
            return moved_to(url) if url else response
        return response

    return respond
