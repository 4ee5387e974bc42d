from django.db import transaction

from articles.actions.conflicts import Seen
from articles.actions.items import update
from articles.actions.values import Values
from articles.actors import Actor
from articles.publishing.version import lock_site
from readpaths.models import Site


@transaction.atomic
def update_site(actor: Actor, values: Values, *, seen: Seen | None = None) -> Site:
    actor.require("change", Site)
    lock_site()
    return update(actor, Site.stored(), values, seen=seen)
