"""How two snapshots of one path or article differ."""

from django.utils.translation import gettext as _

from articles.models import Article, Publishable, Snapshot, Status
from articles.publishing.revisions import live_content
from readpaths.history.fields import plain_changes, text_changes
from readpaths.history.phrases import Change, told
from readpaths.history.structure import structure_changes
from readpaths.models import Path

MODELS: dict[str, type[Publishable]] = {model.kind(): model for model in (Path, Article)}


def changes(kind: str, old: Snapshot, new: Snapshot) -> list[Change]:
    """`kind` is "path" or "article". The number of queries does not grow with the changes."""
    model = MODELS[kind]
    old, new = model.completed(old), model.completed(new)
    phrases = [
        *text_changes(model, old, new, _("Edited the %(field)s in %(language)s")),
        *plain_changes(model, old, new),
        *(structure_changes(old, new) if model is Path else ()),
    ]
    return told(phrases)


def unpublished_changes(item: Publishable, draft: Snapshot | None = None) -> list[Change]:
    """How the draft, which a caller may have read already, differs from what is live, if any is."""
    live = live_content(item) if item.status == Status.CHANGED else None
    return changes(item.kind(), live, draft or item.snapshot()) if live else []
