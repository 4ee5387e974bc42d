from django.conf import settings
from django.http import HttpRequest, HttpResponse

from readpaths.web.caching import mark_public


def share(request: HttpRequest, response: HttpResponse) -> None:
    """Lets caches keep a public answer."""
    # Even when no Origin was sent, as the answer that is kept may next go to a browser.
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = ", ".join(settings.CORS_EXPOSE_HEADERS)
    mark_public(request)
