"""The "Ready for review" button."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actors import Actor
from articles.models import Publishable
from readpaths.actions.publish import hand_over
from readpaths.admin.addresses import editing_url
from readpaths.admin.replies import find
from readpaths.admin.screens import item_routes, showing_refusals


@require_POST
def ready(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, is_ready = Actor(request.user), request.POST.get("ready") != "no"
    actor.require("change", model)
    item = find(model, item_id)
    with showing_refusals(request):
        item = hand_over(actor, item, ready=is_ready)
        if is_ready:
            messages.success(request, _("Editors now see it on their dashboards."))
        elif item.ready_by:
            messages.success(request, _("Sent back. Writers see that on their dashboards."))
    return redirect(editing_url(item))


urlpatterns = item_routes(("<int:item_id>/ready/", ready, "ready"))
