from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

# What a middleware wraps, and returns.
Handler = Callable[[HttpRequest], HttpResponse]
# It takes the request, and whatever its route captures.
View = Callable[..., HttpResponse]
