"""Where a user turns the emails about hand-overs and replies off, or on again."""

from typing import cast

from django import urls
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from readpaths.actions.comments import set_emails
from readpaths.admin.screens import admin_page
from readpaths.models import EmailOptOut


@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if request.method == "POST":
        set_emails(user, wanted="wanted" in request.POST)
        messages.success(request, _("Saved."))
        return redirect("admin:emails")
    is_wanted = not EmailOptOut.objects.filter(user=user).exists()
    return admin_page(request, "admin/emails.html", title=_("Emails"), is_wanted=is_wanted)


urlpatterns = [urls.path("emails/", choose, name="emails")]
