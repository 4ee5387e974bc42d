"""Who else has a path or an article open. Its pages say "still here" every few seconds.

That is bookkeeping, not an edit: it takes no lock, and is left undone while the database is busy.
"""

import datetime

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actors import Actor
from articles.models import Publishable
from readpaths.admin.replies import parse, refusals_as_json
from readpaths.admin.screens import item_routes
from readpaths.faults.patience import if_possible
from readpaths.models import Presence
from readpaths.models.users import staff

# For a page that could not say goodbye. One in the background may speak only once a minute.
_SILENCE = datetime.timedelta(seconds=75)


@require_POST
@refusals_as_json
def presence(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor, now = Actor(request.user), timezone.now()
    actor.require_view(model)
    asked = parse(
        request.POST, page=forms.SlugField(max_length=32), left=forms.BooleanField(required=False)
    )
    if not model._default_manager.filter(pk=item_id).exists():
        return JsonResponse({"line": ""})
    own = {"kind": model.kind(), "item_id": item_id, "user_id": actor.user_id}
    if asked["left"]:
        if_possible(Presence.objects.filter(**own, page=asked["page"]).delete)
    else:
        if_possible(lambda: _store(Presence(**own, page=asked["page"], at=now)))
    here = Presence.objects.filter(kind=model.kind(), item_id=item_id, at__gt=now - _SILENCE)
    present = staff().filter(pk__in=here.values("user_id"))
    names = ", ".join(sorted(Actor(user).name for user in present if user != actor.user))
    return JsonResponse({"line": names and _("Also here: %(names)s") % {"names": names}})


def _store(row: Presence) -> None:
    Presence.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["kind", "item_id", "user_id"],
        update_fields=["page", "at"],
    )


urlpatterns = item_routes(("<int:item_id>/presence/", presence, "presence"))
