"""Makes and revokes the links that show a draft to someone with no account."""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Missing
from articles.models import Article, Publishable
from readpaths.models import ShareLink
from readpaths.models.sharing import LIFETIME


@transaction.atomic
def share(actor: Actor, item: Publishable, *, allows_comments: bool = False) -> ShareLink:
    actor.require("change", type(item))
    # A path's link shows its articles' drafts, and no one may share what they cannot see.
    actor.require_view(Article)
    item, now = lock(item), timezone.now()
    ShareLink.objects.filter(expires_at__lte=now, **{item.kind(): item}).delete()
    return ShareLink.objects.create(
        token=secrets.token_hex(16),
        maker_id=actor.user_id,
        created_by=actor.name,
        expires_at=now + LIFETIME,
        allows_comments=allows_comments,
        **{item.kind(): item},
    )


def revoke(actor: Actor, item: Publishable, link_id: int) -> None:
    actor.require("change", type(item))
    deleted, _by_model = ShareLink.of(item).filter(pk=link_id).delete()
    if not deleted:
        raise Missing(_("The link no longer works."))
