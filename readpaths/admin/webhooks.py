"""The list of webhooks, and each one's settings and delivery log."""

from collections.abc import Callable
from typing import Any

from django import forms, urls
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from articles.actors import Actor
from articles.errors import Invalid
from readpaths.actions import webhooks
from readpaths.admin.screens import admin_page, page_of, showing_refusals
from readpaths.models import Webhook
from readpaths.models.webhooks import Event

PAGE_SIZE = 25


class WebhookForm(forms.Form):
    url = forms.CharField(label=_("URL"), widget=forms.URLInput({"dir": "ltr"}))
    events = forms.MultipleChoiceField(
        label=_("Events"),
        choices=Event.choices,
        initial=Event.values,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def submit(self, action: Callable[..., Webhook], *args: Any) -> Webhook | None:
        """What `action` returns, or None with the problems beside their fields."""
        try:
            return action(*args, **self.cleaned_data) if self.is_valid() else None
        except Invalid as error:
            for pointer, detail in error.problems:
                self.add_error(pointer.removeprefix("/"), detail)
            return None


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    actor, form = _actor(request), WebhookForm(request.POST or None)
    if webhook := form.submit(webhooks.add_webhook, actor):
        return redirect("admin:webhook", webhook.pk)
    failing = Q(deliveries__failures__gt=0, deliveries__has_arrived=False)
    rows = Webhook.objects.annotate(failing=Count("deliveries", filter=failing)).order_by("pk")
    return _render(request, "index", title=_("Webhooks"), form=form, webhooks=rows)


@require_http_methods(["GET", "HEAD", "POST"])
def detail(request: HttpRequest, webhook_id: int) -> HttpResponse:
    actor, webhook = _find(request, webhook_id)
    form = WebhookForm(request.POST or None, initial={"url": webhook.url, "events": webhook.events})
    if form.submit(webhooks.change_webhook, actor, webhook):
        messages.success(request, _("Saved"))
        return redirect("admin:webhook", webhook_id)
    page = page_of(request, webhook.deliveries.prefetch_related("attempts"), PAGE_SIZE)
    return _render(request, "detail", title=_("Webhook"), form=form, webhook=webhook, page=page)


@require_POST
def switch(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhooks.set_enabled(*_find(request, webhook_id), is_enabled="enable" in request.POST)
    return redirect("admin:webhook", webhook_id)


@require_POST
def rotate(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhooks.rotate_secret(*_find(request, webhook_id))
    messages.success(request, _("There is a new secret. The old one works for 24 more hours."))
    return redirect("admin:webhook", webhook_id)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, webhook_id: int) -> HttpResponse:
    actor, webhook = _find(request, webhook_id)
    if request.method != "POST":
        return _render(request, "delete", title=_("Delete this webhook?"), webhook=webhook)
    webhooks.delete_webhook(actor, webhook)
    return redirect("admin:webhooks")


@require_POST
def send_again(request: HttpRequest, webhook_id: int, delivery_id: int) -> HttpResponse:
    actor, webhook = _find(request, webhook_id)
    with showing_refusals(request):
        webhooks.send_again(actor, get_object_or_404(webhook.deliveries, pk=delivery_id))
        messages.success(request, _("It will be sent again shortly."))
    query = {"page": request.POST.get("page", "1")}
    return redirect(urls.reverse("admin:webhook", args=[webhook_id], query=query))


def _actor(request: HttpRequest) -> Actor:
    """Looking needs the same permission as changing, because the screens show secrets."""
    actor = Actor(request.user)
    actor.require("change", Webhook)
    return actor


def _find(request: HttpRequest, webhook_id: int) -> tuple[Actor, Webhook]:
    return _actor(request), get_object_or_404(Webhook, pk=webhook_id)


def _render(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return admin_page(request, f"admin/webhooks/{name}.html", **context)


urlpatterns = [
    urls.path("webhooks/", index, name="webhooks"),
    urls.path("webhooks/<int:webhook_id>/", detail, name="webhook"),
    urls.path("webhooks/<int:webhook_id>/switch/", switch, name="webhook_switch"),
    urls.path("webhooks/<int:webhook_id>/rotate/", rotate, name="webhook_rotate"),
    urls.path("webhooks/<int:webhook_id>/delete/", delete, name="webhook_delete"),
    urls.path(
        "webhooks/<int:webhook_id>/send/<int:delivery_id>/", send_again, name="webhook_send_again"
    ),
]
