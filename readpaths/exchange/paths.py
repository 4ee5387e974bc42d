"""Imports a path, all or nothing."""

from dataclasses import dataclass

from django.db import transaction

from articles.actors import Actor
from articles.publishing.version import lock_site
from readpaths.actions.documents.apply import apply_document
from readpaths.actions.documents.identity import find_path
from readpaths.actions.documents.publish import publish_applied
from readpaths.actions.documents.shape import Document, checked
from readpaths.actions.documents.shared import Differences
from readpaths.models import Path


@dataclass(frozen=True)
class Imported:
    path: Path
    warnings: list[str]


@transaction.atomic
def import_document(actor: Actor, document: Document, *, publish: bool = False) -> Imported:
    lock_site()
    path = find_path(checked(document), {})
    applied = apply_document(actor, document, path, differences=Differences.WARN)
    warnings = applied.warnings + (publish_applied(actor, applied) if publish else [])
    applied.path.refresh_from_db()
    return Imported(applied.path, warnings)
