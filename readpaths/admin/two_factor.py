"""Two-factor sign-in: the step after the password, and each user's own switch."""

from base64 import b32encode
from textwrap import wrap
from typing import Any, cast

import segno
from django import forms, urls
from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from articles.actors import Actor
from articles.errors import Refused
from readpaths.actions import sign_in
from readpaths.admin.screens import admin_page, way_back

# In the session: the id of the authenticator that it has answered for.
ANSWERED = "two_factor_answered"
KEY_SALT = "two-factor key"
CODE_INPUT = {"autocomplete": "one-time-code", "autocapitalize": "none", "dir": "ltr"}

form_screen = require_http_methods(["GET", "HEAD", "POST"])


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        help_text=_("From your authenticator app, or one of your recovery codes."),
        widget=forms.TextInput({**CODE_INPUT, "autofocus": True}),
    )


class TurnOnForm(forms.Form):
    code = forms.CharField(
        label=_("The code that the app shows"),
        widget=forms.TextInput({**CODE_INPUT, "inputmode": "numeric"}),
    )


class TurnOffForm(forms.Form):
    proof = forms.CharField(
        label=_("Your password, or a code"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


def owes_code(request: HttpRequest) -> bool:
    """Asked at every admin request, so it holds however and whenever the session began."""
    device = sign_in.authenticator_of(_user(request)) if request.user.is_staff else None
    return device is not None and request.session.get(ANSWERED) != device.pk


@never_cache
@sensitive_post_parameters()
def ask_for_code(request: HttpRequest) -> HttpResponse:
    if "cancel" in request.POST:
        auth.logout(request)
        return redirect(request.get_full_path())
    form = CodeForm(request.POST or None)
    if form.is_valid():
        try:
            sign_in.use_code(Actor(request.user), form.cleaned_data["code"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            _note_answer(request)
            return redirect(way_back(request.GET.get("next", ""), "admin:index"))
    return _render(request, "code", form=form)


@form_screen
@sensitive_post_parameters()
def screen(request: HttpRequest) -> HttpResponse:
    return _turn_off(request) if sign_in.authenticator_of(_user(request)) else _turn_on(request)


@form_screen
def clear(request: HttpRequest, user_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("change", User)
    user = get_object_or_404(User, pk=user_id)
    if user == request.user:
        # One's own takes the password or a code.
        return redirect("admin:two_factor")
    if request.method != "POST":
        return _render(request, "clear", person=user)
    sign_in.turn_off_two_factor(actor, user)
    messages.success(request, _("Two-factor sign-in is off."))
    return redirect("admin:auth_user_change", user.pk)


def _turn_on(request: HttpRequest) -> HttpResponse:
    # The page carries the key until it is confirmed, so that looking at it stores nothing.
    key, form = _key_in(request), TurnOnForm(request.POST or None)
    if form.is_valid():
        try:
            codes = sign_in.turn_on_two_factor(Actor(request.user), key, form.cleaned_data["code"])
        except Refused as refusal:
            form.add_error("code", str(refusal))
        else:
            _note_answer(request)
            return _render(request, "recovery_codes", codes=codes)
    device = TOTPDevice(user=_user(request), key=key)
    return _render(
        request,
        "turn_on",
        form=form,
        signed_key=signing.dumps(key, salt=KEY_SALT),
        key=" ".join(wrap(b32encode(device.bin_key).decode(), 4)),
        qr_code=segno.make_qr(device.config_url).svg_data_uri(scale=4, light="#fff"),
    )


def _key_in(request: HttpRequest) -> str:
    try:
        return str(signing.loads(request.POST.get("key", ""), salt=KEY_SALT))
    except signing.BadSignature:
        return str(default_key())


def _turn_off(request: HttpRequest) -> HttpResponse:
    # The form that turns it on may be sent here from an older tab, and is no attempt at this one.
    user, form = _user(request), TurnOffForm(request.POST if "proof" in request.POST else None)
    if form.is_valid():
        if _proves_identity(request, form.cleaned_data["proof"]):
            sign_in.turn_off_two_factor(Actor(user), user)
            messages.success(request, _("Two-factor sign-in is off."))
            return redirect("admin:index")
        form.add_error("proof", _("This is neither your password nor a valid code."))
    return _render(request, "turn_off", form=form, codes_left=sign_in.recovery_codes_left(user))


def _proves_identity(request: HttpRequest, proof: str) -> bool:
    try:
        sign_in.use_code(Actor(request.user), proof)
    except Refused:
        # As a login, so that wrong passwords count towards the lock-out.
        return bool(auth.authenticate(request, username=_user(request).username, password=proof))
    return True


def _note_answer(request: HttpRequest) -> None:
    device = sign_in.authenticator_of(_user(request))
    request.session.cycle_key()
    request.session[ANSWERED] = device and device.pk


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


def _render(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    context["title"] = _("Two-factor sign-in")
    return admin_page(request, f"admin/two_factor/{name}.html", **context)


urlpatterns = [
    urls.path("two-factor/", screen, name="two_factor"),
    urls.path("two-factor/<int:user_id>/clear/", clear, name="clear_two_factor"),
]
