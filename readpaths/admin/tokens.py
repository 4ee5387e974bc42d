"""Everyone's own API tokens. Who may change users also sees, and can revoke, those of others."""

import datetime

from django import forms, urls
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from articles.actors import Actor
from readpaths import live
from readpaths.actions import tokens
from readpaths.admin.screens import admin_page
from readpaths.models.tokens import Scope


class TokenForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("What will use it."))
    scope = forms.ChoiceField(
        label=_("Scope"),
        choices=Scope.choices,
        help_text=_("A token can never do more than you can."),
    )
    days = forms.IntegerField(
        label=_("Days until it expires"),
        min_value=1,
        max_value=tokens.LONGEST_DAYS,
        initial=tokens.LIFETIME.days,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def screen(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    actor, form, secret = Actor(request.user), TokenForm(request.POST or None), ""
    if form.is_valid():
        data = form.cleaned_data
        lifetime = datetime.timedelta(days=data["days"])
        # Shown in this very response: a redirect would have to store the secret somewhere.
        secret = tokens.create_token(actor, request.user, data["scope"], data["name"], lifetime)
        form = TokenForm()
    context = {
        "title": _("API tokens"),
        "form": form,
        "secret": secret,
        "tokens": tokens.tokens_for(actor).select_related("user"),
        "now": timezone.now(),
        "mcp_url": live.absolute(urls.reverse("mcp")),
    }
    return admin_page(request, "admin/tokens.html", **context)


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(Actor(request.user), token_id)
    messages.success(request, _("The token no longer works."))
    return redirect("admin:tokens")


urlpatterns = [
    urls.path("tokens/", screen, name="tokens"),
    urls.path("tokens/<int:token_id>/revoke/", revoke, name="revoke_token"),
]
