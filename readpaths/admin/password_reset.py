"""Django's reset by email, in the admin's look. It exists only where mail can be sent."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import views
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import path, reverse_lazy
from django.views import View
from django.views.decorators.cache import never_cache


def _screen(view: type[View], template: str, **options: Any) -> Callable[..., HttpResponseBase]:
    stock = view.as_view(template_name=f"admin/password_reset/{template}.html", **options)

    @never_cache
    def screen(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        if not settings.EMAIL_HOST:
            raise Http404
        return stock(request, **arguments)

    return screen


class AskView(views.PasswordResetView):
    email_template_name = "admin/password_reset/email.txt"
    subject_template_name = "admin/password_reset/subject.txt"
    success_url = reverse_lazy("admin:password_reset_sent")

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        # The link must lead to this site, whatever Host header the request came with.
        self.extra_email_context = {"base_url": settings.BASE_URL}


_choose = _screen(
    views.PasswordResetConfirmView, "choose", success_url=reverse_lazy("admin:password_reset_done")
)

urlpatterns = [
    path("reset/", _screen(AskView, "ask"), name="password_reset"),
    path("reset/sent/", _screen(views.PasswordResetDoneView, "sent"), name="password_reset_sent"),
    path("reset/<uidb64>/<token>/", _choose, name="password_reset_choose"),
    path(
        "reset/done/", _screen(views.PasswordResetCompleteView, "done"), name="password_reset_done"
    ),
]
