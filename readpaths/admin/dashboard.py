"""What the first screen shows."""

from typing import Any

from articles.actors import Actor
from articles.models import Article, Publishable, Status
from readpaths.models import Path

SHOWN = 8


def dashboard(actor: Actor) -> dict[str, Any]:
    return {
        "is_empty": not Path.objects.exists(),
        "unpublished": [
            _unpublished(m)
            for m in (Path, Article)
            if actor.may("view", m) or actor.may("change", m)
        ],
    }


def _unpublished(model: type[Publishable]) -> dict[str, Any]:
    rows = model._default_manager.filter(status__in=[Status.DRAFT, Status.CHANGED])
    recent = rows.defer(*set(model.translated_fields) - {"title"}).order_by("-updated_at", "-id")
    return {"opts": model._meta, "recent": recent[:SHOWN], "count": rows.count()}
